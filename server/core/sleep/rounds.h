// OpenArena's round-based game types respawn the living before each round.
#ifndef ROUNDS_H
#define ROUNDS_H

#include "abi.h"

void rounds_start(Match *match, int now);

// Takes note of a command that the game sends a client.
void rounds_overhear(Match *match, const char *command);

// Tells the library when that is next due.
void rounds_update(const Match *match);

#endif
