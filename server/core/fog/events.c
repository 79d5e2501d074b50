#include "fog/events.h"

#include <string.h>

#include "game.h"
#include "match.h"
#include "mod.h"

void events_start(Match *match) {
	memset(match->events.last, 0, sizeof match->events.last);
}

static void add(Match *match, int player, int number, const Entity *entity) {
	Events *own = &match->events.by_player[player];
	if (number && own->count < (int)COUNT(own->list)) own->list[own->count++] = (Event){number, entity->event_parameter, entity->weapon};
}

// A sound that the game makes for a player, as when a trigger pushes or hurts them, does not say whose it is. They have
// moved on since, for a frame at most. A sound that is wrongly put down to a player is still heard, from a rough position.
static int player_beside(const Match *match, const Entity *sound) {
	const float furthest = 128;
	float least = furthest * furthest;
	int nearest = -1;
	for (int player = 0; player < match->game.slots; player++) {
		float apart = distance_squared(sound->position.base, game_player(match, player)->origin);
		if (!game_is_playing(match, player) || apart >= least) continue;
		least = apart;
		nearest = player;
	}
	return nearest;
}

// Returns the player at whose position an event's entity lies, or -1.
static int player_at(const Match *match, const Entity *entity, EventKind kind) {
	// A missile that hits a player carries the event itself. Other entities, such as doors, carry events that are no player's.
	if (entity_is_event_copy(entity) || kind == EVENT_WOUND) return entity->source;
	if (entity->type <= match->mod.event_type) return -1;
	switch (kind) {
	case EVENT_ARRIVAL:
		return entity->client;
	case EVENT_BLAST:
		return entity->source;
	case EVENT_HIT:
		return entity->event_parameter;
	case EVENT_SOUND:
		return player_beside(match, entity);
	default:
		return -1;
	}
}

static void note_entity(Match *match, int index, int number) {
	const Entity *entity = game_entity(match, index);
	EventKind kind = match->mod.events[number];
	int player = player_at(match, entity, kind);
	if (player < 0 || player >= match->game.slots) return;
	if (entity->server_flags & (SERVER_FLAG_BROADCAST | SERVER_FLAG_ONLY_ONE | SERVER_FLAG_MASKED)) return;
	Telltales *telltales = &match->events.telltales;
	telltales->list[telltales->count++] = (Telltale){index, player, number};
	if (entity_is_event_copy(entity) || kind == EVENT_ARRIVAL) add(match, player, number, entity);
}

int events_in(const Match *match, int number) {
	const Entity *entity = game_entity(match, number);
	if (!entity->linked && number >= MAX_CLIENTS) return 0;
	return entity->type > match->mod.event_type ? entity->type - match->mod.event_type : entity->event;
}

// Returns the number of an entity's event if that is new in this frame, or else 0.
static int new_event(Match *match, int entity) {
	int event = events_in(match, entity), last = match->events.last[entity];
	match->events.last[entity] = event;
	return event != last ? event & EVENT_NUMBER : 0;
}

void events_find(Match *match) {
	for (int player = 0; player < match->game.slots; player++) {
		Events *own = &match->events.by_player[player];
		own->count = 0;
		add(match, player, new_event(match, player), game_entity(match, player));
		own->first_is_carried = own->count;
	}
	match->events.telltales.count = 0;
	for (int index = MAX_CLIENTS, count = game_entity_count(match); index < count; index++) {
		int number = new_event(match, index);
		if (number) note_entity(match, index, number);
	}
}

const Events *events_of(const Match *match, int player) {
	return &match->events.by_player[player];
}

const Telltales *events_new_telltales(const Match *match) {
	return &match->events.telltales;
}
