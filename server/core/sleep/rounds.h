// OpenArena's round-based game types respawn the living before each round.
#ifndef ROUNDS_H
#define ROUNDS_H

void rounds_start(int now);

// Takes note of a command that the game sends a client.
void rounds_overhear(const char *command);

// Tells the library when that is next due.
void rounds_update(void);

#endif
