// A stand-in is an invisible entity that makes a withheld player's sound. Every game has room
// for 1,024 entities and uses the first few hundred, so stand-ins borrow some of the rest.
#ifndef STAND_INS_H
#define STAND_INS_H

#include <stdbool.h>

#include "abi.h"

typedef struct {
	bool in_use;
	int until; // the end of its use, or else of its rest
} StandInSlot;

typedef struct {
	StandInSlot slots[WORLD_ENTITY];
	int bottom, top; // every slot in use is in this range
	int now;
	int search_from; // no slot below this is free in this frame
} StandIns;

// Removes the stand-ins whose time is up. Call it first in each frame.
void stand_ins_expire(Match *match, int now);

// Returns a blank stand-in, which clients will place at a point, or NULL if there is no room.
// It is sent until a time, to those of the listeners who have the player, or a place beside them, in their PVS.
Entity *stand_in_create(Match *match, int player, const float point[3], uint64_t listeners, int until);

// Keeps a stand-in for longer, as its player moves on.
void stand_in_renew(Match *match, Entity *stand_in, int player, uint64_t listeners, int until);

// Gives back any entity that the game has just grown to use.
void stand_ins_make_way(Match *match);

void stand_ins_clear(Match *match);

#endif
