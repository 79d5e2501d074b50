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

// Returns the player at whose position an event's entity lies, or -1.
static int player_at(const Match *match, const Entity *entity, int number) {
	if (event_is_copy(entity)) return entity->source;
	switch (match->mod.events[number]) {
	case EVENT_ARRIVAL:
		return entity->client;
	case EVENT_BLAST:
		return entity->source;
	case EVENT_HIT:
		return entity->event_parameter;
	default:
		return -1;
	}
}

static void note_entity(Match *match, int index, const Entity *entity) {
	int number = (entity->type - ENTITY_EVENT) & EVENT_NUMBER, player = player_at(match, entity, number);
	if (player < 0 || player >= match->game.slots) return;
	if (entity->server_flags & (SERVER_FLAG_BROADCAST | SERVER_FLAG_ONLY_ONE | SERVER_FLAG_MASKED)) return;
	match->events.telltales.list[match->events.telltales.count++] = (Telltale){index, player, number};
	if (event_is_copy(entity) || match->mod.events[number] == EVENT_ARRIVAL) add(match, player, number, entity);
}

void events_find(Match *match) {
	for (int player = 0; player < match->game.slots; player++) {
		const Entity *entity = game_entity(match, player);
		match->events.by_player[player].count = 0;
		if (entity->event != match->events.last[player]) add(match, player, entity->event & EVENT_NUMBER, entity);
		match->events.last[player] = entity->event;
	}
	match->events.telltales.count = 0;
	for (int index = MAX_CLIENTS, count = game_entity_count(match); index < count; index++) {
		const Entity *entity = game_entity(match, index);
		int type = entity->type > ENTITY_EVENT && entity->linked ? entity->type : 0;
		if (type && type != match->events.last[index]) note_entity(match, index, entity);
		match->events.last[index] = type;
	}
}

const Events *events_of(const Match *match, int player) {
	return &match->events.by_player[player];
}

const Telltales *events_new_telltales(const Match *match) {
	return &match->events.telltales;
}
