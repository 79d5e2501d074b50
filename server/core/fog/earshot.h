// Who can hear a player, and where each of them is told that the sound comes from.
//
// That is the middle of the cube that the player is in, out of a fixed grid of nested cubes. A far
// listener gets a large cube and a near one a small cube, so the direction is about as good for
// both. The point depends only on the cube and on where the listener is. So however long a cheater
// listens, and wherever they go at that distance, they learn the cube and nothing more.
#ifndef EARSHOT_H
#define EARSHOT_H

#include "abi.h"

// Where clients hear from, in this frame.
typedef struct {
	uint64_t clients; // those whose points are set
	float points[MAX_CLIENTS][3];
} Ears;

// A point, and the listeners who hear a sound from it.
typedef struct {
	float point[3];
	uint64_t listeners;
} Echo;

// Notes where these clients' ears are, for the rest of the frame.
void earshot_update(Match *match, uint64_t clients);

// Returns those of some clients who are near enough to hear a player.
uint64_t earshot_of(const Match *match, int player, uint64_t clients);

// Sorts a player's listeners by the point that they get, and returns how many points there are.
int earshot_echoes(const Match *match, int player, uint64_t listeners, Echo echoes[MAX_CLIENTS]);

#endif
