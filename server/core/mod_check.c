#include "mod_check.h"

#include "game.h"
#include "match.h"
#include "mod.h"
#include "mod_table.h"

void mod_check_start(Match *match) {
	match->mod_check = (ModCheck){0};
}

static void reject(Match *match, const char *what, int found) {
	if (mod_limited(match)) return;
	mod_limit(match, "the mod does not have the numbers of [%s]: %s %d. Describe it in " OPERATORS_TABLE, match->mod.name, what, found);
}

// Whether an entity could be the flash of a player's spawn: an event beside them, which has their number and nothing else.
static bool looks_like_flash(const Match *match, const Entity *entity, int player) {
	const float one_frames_run = 48;
	return entity->linked && entity->type > ENTITY_EVENT && entity->client == player &&
		!(entity->flags | entity->event_parameter | entity->source | entity->weapon) &&
		distance_squared(entity->position.base, game_player(match, player)->origin) < one_frames_run * one_frames_run;
}

// The first player to enter the match makes a flash, before any sound needs a stand-in. Its
// type shows whether the mod has added a type of entity, or an event before that one.
static void check_flash(Match *match, int player) {
	const Mod *mod = &match->mod;
	int other = 0;
	for (int number = MAX_CLIENTS; number < game_entity_count(match); number++) {
		const Entity *entity = game_entity(match, number);
		if (!looks_like_flash(match, entity, player)) continue;
		other = entity->type;
		match->mod_check.flash_is_right |= mod->events[(entity->type - mod->event_type) & EVENT_NUMBER] == EVENT_ARRIVAL;
	}
	if (other && !match->mod_check.flash_is_right) reject(match, "the flash of a spawn is an entity of type", other);
}

// A copy of a player's event has that event in its type and in a field of its own, so the two give the mod's
// event_type. They differ by over 127 only if the player had more events than the game could keep.
static void check_type(Match *match) {
	for (int number = MAX_CLIENTS; number < game_entity_count(match); number++) {
		const Entity *entity = game_entity(match, number);
		int type = entity->type - entity->event;
		if (!entity_is_event_copy(entity) || !entity->event || type < 0 || type > HIGHEST_EVENT_TYPE) continue;
		match->mod_check.type_is_right = true;
		if (type != match->mod.event_type) reject(match, "its event-type is", type);
	}
}

// The game counts a blow as it makes the player cry out. That cry is numbered after most events that
// fog knows. When the server runs two frames at once, another event can replace it, so one miss is let pass.
static void check_pain(Match *match, int player) {
	ModCheck *check = &match->mod_check;
	int event = game_entity(match, player)->event & EVENT_NUMBER;
	if (match->mod.events[event] == EVENT_PAIN)
		check->pain_is_right = true;
	else if (++check->wrong_pains > 1)
		reject(match, "a cry of pain is event", event);
}

void mod_check_frame(Match *match) {
	if (mod_limited(match)) return;
	ModCheck *check = &match->mod_check;
	uint64_t were_playing = check->playing;
	check->playing = 0;
	for (int player = 0; player < match->game.slots; player++) {
		if (!game_is_playing(match, player)) continue;
		int blows = game_player(match, player)->blows;
		bool entered = !(were_playing & BIT(player)), hurt = !entered && blows > check->blows[player] && game_is_alive(match, player);
		if (entered && !check->flash_is_right && mod_event(&match->mod, EVENT_ARRIVAL)) check_flash(match, player);
		if (hurt && !check->pain_is_right && mod_event(&match->mod, EVENT_PAIN)) check_pain(match, player);
		check->playing |= BIT(player);
		check->blows[player] = blows;
	}
	if (!check->type_is_right) check_type(match);
}
