// What an engine and sightgrid-hook.so know of each other. The engine holds only the lines of
// sv_sightgrid.h and sv_sightgrid_snapshots.h, so a newer library works without a new build.
#ifndef SIGHTGRID_HOOK_H
#define SIGHTGRID_HOOK_H

#include <stdint.h>

enum { HOOK_CLIENTS = 64, HOOK_ENTITIES = 1024 };

typedef struct {
	int connected;
	int snapshot_ms; // the time between snapshots that the engine has agreed to
	int due;         // it gets a snapshot in this frame, unless it is silenced
} HookClient;

// The library exports one of these, named sightgrid_hook_2. A change to this file needs a new number.
typedef struct {
	// Gives the library the engine's services. They are numbered as the game's calls
	// to the engine are, but take ordinary pointers even when the game is bytecode.
	void (*attach)(intptr_t (*engine)(intptr_t call, ...));

	// Reports a call that the game has just made to the engine, with ordinary pointers.
	void (*overhear)(int call, intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e);

	// Reports a client's move: its stamp, and the time of the newest snapshot that the client has.
	void (*moved)(int client, int stamp, int newest_snapshot);

	void (*start)(int now, int same_map); // after the game has initialised
	void (*frame)(int now, const HookClient clients[HOOK_CLIENTS]); // before snapshots are sent
	void (*stop)(void);                   // before the game shuts down
	void (*command)(void);                // the console command

	// The answers of the latest frame, with a bit for each client.
	uint64_t withheld[HOOK_ENTITIES]; // by entity, whose snapshots must leave it out
	uint64_t needed[HOOK_CLIENTS];    // by viewer, the players whom their last snapshot turns out to need
	uint64_t silenced;                // who is asleep, and gets no snapshot
} Hook;

// The rest is the engine's side. It stays NULL if the library cannot be loaded.
extern Hook *sv_sightgrid;

void SV_SightgridStart(int same_map);
void SV_SightgridStop(void);
void SV_SightgridMove(int client, int stamp);
void SV_SightgridFrame(void);
void SV_SightgridForgetSnapshots(void);

#endif
