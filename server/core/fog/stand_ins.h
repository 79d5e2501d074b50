// A stand-in is an invisible entity that makes a withheld player's sound. Every game has room
// for 1,024 entities and uses the first few hundred, so stand-ins borrow some of the rest.
#ifndef STAND_INS_H
#define STAND_INS_H

#include "abi.h"

// Removes the stand-ins whose time is up. Call it first in each frame.
void stand_ins_expire(int now);

// Returns a blank stand-in, which clients will place at a point, or NULL if there is no room.
// It is sent until a time, to those of the listeners whom a stock server would send the player.
Entity *stand_in_create(int player, const float point[3], uint64_t listeners, int until);

// Keeps a stand-in for longer, as its player moves on.
void stand_in_renew(Entity *stand_in, int player, uint64_t listeners, int until);

// Gives back any entity that the game has just grown to use.
void stand_ins_make_way(void);

void stand_ins_clear(void);

#endif
