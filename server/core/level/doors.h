// Tells the library which of the map's movers stand where the mapper drew them.
// For a door, that is closed. The library knows which of them are doors.
#ifndef DOORS_H
#define DOORS_H

#include <sightgrid.h>

#include "abi.h"

typedef struct {
	const Entity *entity;
	int model;
	bool closed;
} Mover;

typedef struct {
	Mover movers[MAX_MODELS];
	int mover_count;
	sightgrid_handle told; // the matrix that knows the movers' present state, if any does
	uint64_t closed_bits;
} Doors;

// Finds the movers, once the game has spawned the map.
void doors_start(Match *match);

// Passes on any change, and returns the closed doors as a trace has them.
uint64_t doors_update(Match *match);

#endif
