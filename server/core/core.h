// Fog of war and sleep for a Quake III server. The two ends (see end.h) set `engine`, and
// make these calls. The core's state is in match.h.
#ifndef CORE_H
#define CORE_H

#include <stdbool.h>
#include <stdint.h>

// Call it once the game has initialised.
void core_start(int now, bool same_map);

// Call it after the game's frame, and before snapshots are built.
void core_frame(int now);

// Call it before the game shuts down.
void core_stop(void);

// Reports a call that the game has just made to the engine, with ordinary pointers.
void core_overhear(int call, intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e);

// Reports a client's move: its stamp, and the time of the newest snapshot that the client has, or UNKNOWN_TIME.
void core_client_moved(int client, int stamp, int newest_snapshot);

void core_client_left(int client);

// Runs the console command `sightgrid`.
void core_command(void);

#endif
