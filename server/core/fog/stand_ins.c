#include "fog/stand_ins.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "end.h"
#include "engine.h"
#include "game.h"

// A client ignores an event if the same entity had one in the last 300 ms, and it moves a
// sound that is still playing to wherever the entity turns up next. So each rests between uses.
enum { REST_MS = 700 };

// Stand-ins keep this far above the game's own entities, so that the game seldom takes over one that has not rested.
enum { HEADROOM = 16 };

static struct Slot {
	bool in_use;
	int until; // the end of its use, or else of its rest
} slots[WORLD_ENTITY];

static int bottom = WORLD_ENTITY, top; // every slot in use is in this range
static int now;
static int search_from; // no slot below this is free in this frame

static void release(int number) {
	Entity *entity = game_entity(number);
	engine_unlink(entity);
	end_withhold(number, 0);
	memset(entity, 0, sizeof *entity);
	slots[number] = (struct Slot){.until = now + REST_MS};
}

void stand_ins_expire(int time) {
	now = time;
	search_from = 0;
	if (!top) return;
	for (int number = bottom; number < top; number++)
		if (slots[number].in_use && slots[number].until <= now) release(number);
	while (top && !slots[top - 1].in_use) top--;
	game_extend_entities(top);
}

// The engine decides who is sent an entity by where it is linked, which clients never learn.
static void link_at(Entity *stand_in, const Entity *player) {
	memcpy(stand_in->origin, player->origin, sizeof player->origin);
	memcpy(stand_in->low, player->low, sizeof player->low);
	memcpy(stand_in->high, player->high, sizeof player->high);
	engine_link(stand_in);
}

Entity *stand_in_create(int player, const float point[3], uint64_t listeners, int until) {
	int number = game_entity_count() + HEADROOM;
	if (number < search_from) number = search_from;
	while (number < WORLD_ENTITY && (slots[number].in_use || slots[number].until > now)) number++;
	search_from = number;
	if (number >= WORLD_ENTITY) return NULL;

	slots[number] = (struct Slot){true, until};
	if (number < bottom) bottom = number;
	if (number >= top) game_extend_entities(top = number + 1);
	Entity *entity = game_entity(number);
	entity->number = number;
	entity->type = ENTITY_INVISIBLE;
	memcpy(entity->position.base, point, sizeof entity->position.base);
	link_at(entity, game_entity(player));
	end_withhold(number, ~listeners);
	return entity;
}

void stand_in_renew(Entity *stand_in, int player, uint64_t listeners, int until) {
	slots[stand_in->number].until = until;
	end_withhold(stand_in->number, ~listeners);
	const Entity *source = game_entity(player);
	bool left_its_box = false; // linking is slow, so it waits for that
	for (int axis = 0; axis < 3; axis++) left_its_box |= fabsf(source->origin[axis] - stand_in->origin[axis]) > source->high[0] - source->low[0];
	if (left_its_box) link_at(stand_in, source);
}

void stand_ins_make_way(void) {
	if (!top) return;
	for (; bottom < game_entity_count() && bottom < top; bottom++)
		if (slots[bottom].in_use) release(bottom);
	game_extend_entities(top);
}

void stand_ins_clear(void) {
	for (int number = bottom; number < top; number++)
		if (slots[number].in_use) release(number);
	memset(slots, 0, sizeof slots);
	bottom = WORLD_ENTITY;
	top = 0;
}
