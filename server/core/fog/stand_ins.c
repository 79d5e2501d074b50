#include "fog/stand_ins.h"

#include <stdbool.h>
#include <string.h>

#include "end.h"
#include "engine.h"
#include "fog/earshot.h"
#include "game.h"
#include "match.h"

// A client ignores an event if the same entity had one in the last 300 ms, and it moves a
// sound that is still playing to wherever the entity turns up next. So each rests between uses.
enum { REST_MS = 700 };

// Stand-ins keep this far above the game's own entities, so that the game seldom takes over one that has not rested.
enum { HEADROOM = 16 };

static void release(Match *match, int number) {
	StandIns *stand_ins = &match->fog.stand_ins;
	Entity *entity = game_entity(match, number);
	engine_unlink(entity);
	end_withhold(match, number, 0);
	memset(entity, 0, sizeof *entity);
	stand_ins->slots[number] = (StandInSlot){.until = stand_ins->now + REST_MS};
}

void stand_ins_expire(Match *match, int time) {
	StandIns *stand_ins = &match->fog.stand_ins;
	stand_ins->now = time;
	stand_ins->search_from = 0;
	if (!stand_ins->top) return;
	for (int number = stand_ins->bottom; number < stand_ins->top; number++)
		if (stand_ins->slots[number].in_use && stand_ins->slots[number].until <= stand_ins->now) release(match, number);
	while (stand_ins->top && !stand_ins->slots[stand_ins->top - 1].in_use) stand_ins->top--;
	game_extend_entities(match, stand_ins->top);
}

// The engine sends an entity to the clients whose PVS has any of its box. Were that box the player's, the moment at which a sound
// starts or stops would place them exactly. So it holds every player in one of the smallest cubes. Clients never learn the box itself.
static void link_round(Entity *stand_in, const Entity *player) {
	float middle[3];
	earshot_cube_at(player->origin, SMALLEST_CUBE, middle);
	if (stand_in->linked && memcmp(middle, stand_in->origin, sizeof middle) == 0) return;
	for (int axis = 0; axis < 3; axis++) {
		stand_in->origin[axis] = middle[axis];
		stand_in->low[axis] = player->low[axis] - SMALLEST_CUBE / 2;
		stand_in->high[axis] = player->high[axis] + SMALLEST_CUBE / 2;
	}
	engine_link(stand_in);
}

Entity *stand_in_create(Match *match, int player, const float point[3], uint64_t listeners, int until) {
	StandIns *stand_ins = &match->fog.stand_ins;
	int number = game_entity_count(match) + HEADROOM;
	if (number < stand_ins->search_from) number = stand_ins->search_from;
	while (number < WORLD_ENTITY && (stand_ins->slots[number].in_use || stand_ins->slots[number].until > stand_ins->now)) number++;
	stand_ins->search_from = number;
	if (number >= WORLD_ENTITY) return NULL;

	stand_ins->slots[number] = (StandInSlot){true, until};
	if (!stand_ins->top || number < stand_ins->bottom) stand_ins->bottom = number;
	if (number >= stand_ins->top) game_extend_entities(match, stand_ins->top = number + 1);
	Entity *entity = game_entity(match, number);
	entity->number = number;
	entity->type = ENTITY_INVISIBLE;
	memcpy(entity->position.base, point, sizeof entity->position.base);
	link_round(entity, game_entity(match, player));
	end_withhold(match, number, ~listeners);
	return entity;
}

void stand_in_renew(Match *match, Entity *stand_in, int player, uint64_t listeners, int until) {
	StandIns *stand_ins = &match->fog.stand_ins;
	stand_ins->slots[stand_in->number].until = until;
	end_withhold(match, stand_in->number, ~listeners);
	link_round(stand_in, game_entity(match, player));
}

void stand_ins_make_way(Match *match) {
	StandIns *stand_ins = &match->fog.stand_ins;
	if (!stand_ins->top) return;
	for (; stand_ins->bottom < game_entity_count(match) && stand_ins->bottom < stand_ins->top; stand_ins->bottom++)
		if (stand_ins->slots[stand_ins->bottom].in_use) release(match, stand_ins->bottom);
	game_extend_entities(match, stand_ins->top);
}

void stand_ins_clear(Match *match) {
	StandIns *stand_ins = &match->fog.stand_ins;
	for (int number = stand_ins->bottom; number < stand_ins->top; number++)
		if (stand_ins->slots[number].in_use) release(match, number);
	*stand_ins = (StandIns){0};
}
