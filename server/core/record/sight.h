// Who sees whom, by the engine's own traces.
#ifndef SIGHT_H
#define SIGHT_H

#include <stdbool.h>

#include "abi.h"

// Bit b of a client's mask stands for living client b.
typedef struct {
	uint64_t eye[MAX_CLIENTS];  // the line between their eyes is clear
	uint64_t body[MAX_CLIENTS]; // either's eye sees the other's eye, or a corner of their box
} Sight;

Sight sight_trace(const Match *match);

// Returns a bit for each player whom the stock engine would send a client, portals aside.
uint64_t sight_in_pvs(const Match *match, int client);

#endif
