// Finds the events that the game has made since the last frame.
#ifndef EVENTS_H
#define EVENTS_H

#include "abi.h"

typedef struct {
	int number, parameter;
	int weapon; // in the player's hand
} Event;

typedef struct {
	Event list[16];
	int count;
} Events;

// An entity that is only an event, and lies at a player's position.
typedef struct {
	int entity, player;
	int number; // of the event
} Telltale;

typedef struct {
	Telltale list[MAX_ENTITIES];
	int count;
} Telltales;

typedef struct {
	Events by_player[MAX_CLIENTS];
	Telltales telltales;

	// As of the last frame: a player's event, or the type of another entity if it was an event.
	// The game rests a freed entity for a second, so a new event always shows as a change.
	int last[MAX_ENTITIES];
} FrameEvents;

void events_start(Match *match);

// Call it once in each frame. The functions below then answer for that frame.
void events_find(Match *match);

// Returns the steps, shots and other things that a player has just done.
const Events *events_of(const Match *match, int player);

const Telltales *events_new_telltales(const Match *match);

// When a player has two events at once, the game sends the second in a copy of their entity.
static inline int event_is_copy(const Entity *entity) {
	return entity->flags & FLAG_PLAYER_EVENT;
}

#endif
