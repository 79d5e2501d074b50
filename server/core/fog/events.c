#include "fog/events.h"

#include <string.h>

#include "game.h"
#include "mod.h"

static Events events[MAX_CLIENTS];
static Telltales telltales;

// As of the last frame: a player's event, or the type of another entity if it was an event.
// The game rests a freed entity for a second, so a new event always shows as a change.
static int last[MAX_ENTITIES];

void events_start(void) {
	memset(last, 0, sizeof last);
}

static void add(int player, int number, const Entity *entity) {
	Events *own = &events[player];
	if (number && own->count < (int)COUNT(own->list)) own->list[own->count++] = (Event){number, entity->event_parameter, entity->weapon};
}

// Returns the player at whose position an event's entity lies, or -1.
static int player_at(const Entity *entity, int number) {
	if (event_is_copy(entity)) return entity->source;
	switch (mod.events[number]) {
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

static void note_entity(int index, const Entity *entity) {
	int number = (entity->type - ENTITY_EVENT) & EVENT_NUMBER, player = player_at(entity, number);
	if (player < 0 || player >= game_slots) return;
	if (entity->server_flags & (SERVER_FLAG_BROADCAST | SERVER_FLAG_ONLY_ONE | SERVER_FLAG_MASKED)) return;
	telltales.list[telltales.count++] = (Telltale){index, player, number};
	if (event_is_copy(entity) || mod.events[number] == EVENT_ARRIVAL) add(player, number, entity);
}

void events_find(void) {
	for (int player = 0; player < game_slots; player++) {
		const Entity *entity = game_entity(player);
		events[player].count = 0;
		if (entity->event != last[player]) add(player, entity->event & EVENT_NUMBER, entity);
		last[player] = entity->event;
	}
	telltales.count = 0;
	for (int index = MAX_CLIENTS, count = game_entity_count(); index < count; index++) {
		const Entity *entity = game_entity(index);
		int type = entity->type > ENTITY_EVENT && entity->linked ? entity->type : 0;
		if (type && type != last[index]) note_entity(index, entity);
		last[index] = type;
	}
}

const Events *events_of(int player) {
	return &events[player];
}

const Telltales *events_new_telltales(void) {
	return &telltales;
}
