// What an engine and sightgrid-hook.so know of each other. The engine holds only the
// few lines of sv_sightgrid.h, so a newer library works without a new build.
#ifndef SIGHTGRID_HOOK_H
#define SIGHTGRID_HOOK_H

#include <stdint.h>

enum { HOOK_CLIENTS = 64, HOOK_ENTITIES = 1024 };

typedef struct {
	int connected;
	int snapshot_ms; // the time between snapshots that the engine has agreed to
	int waited_ms;   // the time since its last snapshot, if its rate has held one back, or else 0
} HookClient;

// The library exports one of these, named sightgrid_hook_1. A change to this file needs a new number.
typedef struct {
	// Gives the library the engine's services. They are numbered as the game's calls
	// to the engine are, but take ordinary pointers even when the game is bytecode.
	void (*attach)(intptr_t (*engine)(intptr_t call, ...));

	// Reports a call that the game has just made to the engine, with ordinary pointers.
	void (*overhear)(int call, intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e);

	void (*start)(int now, int same_map); // after the game has initialised
	void (*frame)(int now, const HookClient clients[HOOK_CLIENTS]); // before snapshots are sent
	void (*stop)(void);                   // before the game shuts down
	void (*command)(void);                // the console command

	// The answers of the latest frame, with a bit for each client.
	uint64_t withheld[HOOK_ENTITIES]; // by entity, whose snapshots must leave it out
	uint64_t silenced;                // who is asleep, and gets no snapshot
} Hook;

// The rest is the engine's side. It stays NULL if the library cannot be loaded.
extern Hook *sv_sightgrid;

void SV_SightgridStart(int same_map);
void SV_SightgridFrame(void);
void SV_SightgridStop(void);

#define SV_SightgridWithholds(entity, viewer) \
	(sv_sightgrid && (unsigned)(viewer) < HOOK_CLIENTS && sv_sightgrid->withheld[entity] >> (viewer) & 1)
#define SV_SightgridSilences(client) (sv_sightgrid && sv_sightgrid->silenced >> ((client) - svs.clients) & 1)

#endif
