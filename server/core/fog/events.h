// Finds the events that the game has made since the last frame.
#ifndef EVENTS_H
#define EVENTS_H

#include <stdbool.h>

#include "abi.h"

typedef struct {
	int number, parameter;
	int weapon; // in the player's hand
} Event;

typedef struct {
	Event list[16];
	int count;
	bool first_is_carried; // by the player's own entity. The rest have entities of their own.
} Events;

// An entity that has an event, and lies at a player's position.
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
	int last[MAX_ENTITIES]; // what events_in gave for each entity in the last frame
} FrameEvents;

void events_start(Match *match);

// Call it once in each frame. The two functions below then answer for that frame.
void events_find(Match *match);

// Returns the steps, shots and other things that a player has just done.
const Events *events_of(const Match *match, int player);

const Telltales *events_new_telltales(const Match *match);

// Returns the event that an entity is or has, with the bits that tell it from the last one, or 0.
// The game rests a freed entity for a second, so a new event always shows as a change.
int events_in(const Match *match, int entity);

#endif
