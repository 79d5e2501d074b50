// Who can hear a player, and where each of them is told that the sound comes from.
//
// That is the middle of the player's cube, out of a fixed grid of nested cubes. A far listener gets a
// large cube and a near one a small cube, so the direction is about as good for both. Whether a listener
// is within earshot, and the point that they get, depend only on the cubes and on where the listener is.
//
// If a player changed cube as they crossed its face, that moment would place them on the face.
// So they keep their cube for some way beyond it, which is drawn at random and never sent.
#ifndef EARSHOT_H
#define EARSHOT_H

#include "abi.h"

enum { SMALLEST_CUBE = 64, CUBE_SIZES = 4 }; // each size is twice the last

typedef struct {
	float middle[3];
	float grace; // the share of the way from its faces to the sphere through its corners for which it is kept; 0 for no cube
} Cube;

typedef struct {
	uint64_t clients;                    // those whose points are set
	float points[MAX_CLIENTS][3];        // where each hears from, in this frame
	Cube cubes[MAX_CLIENTS][CUBE_SIZES]; // where each player was last heard
} Ears;

// A point, and the listeners who hear a sound from it.
typedef struct {
	float point[3];
	uint64_t listeners;
} Echo;

// Notes where these clients' ears are, for the rest of the frame.
void earshot_update(Match *match, uint64_t clients);

// Returns those of some clients who are near enough to hear a player. This goes by the
// player's exact position, so it is only for choosing whom to send the player.
uint64_t earshot_of(const Match *match, int player, uint64_t clients);

// Sorts those of some clients who may hear a player by the point that they get, and returns how many points there are.
int earshot_echoes(Match *match, int player, uint64_t clients, Echo echoes[MAX_CLIENTS]);

// Sets middle to that of the cube that holds a point.
void earshot_cube_at(const float point[3], float side, float middle[3]);

#endif
