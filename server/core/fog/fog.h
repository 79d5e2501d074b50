// Fog of war: keeps each player out of the snapshots of clients that cannot see them.
#ifndef FOG_H
#define FOG_H

#include <sightgrid.h>

#include "fog/earshot.h"
#include "fog/lag.h"
#include "fog/sounds.h"
#include "fog/stand_ins.h"
#include "fog/telltales.h"

typedef struct {
	bool on;
	uint64_t watching;                   // a bit for each client that has a view of its own
	uint64_t hidden_from[MAX_CLIENTS];   // by player, a bit for each slot that could not see them when fog last decided for it
	uint64_t withheld_from[MAX_CLIENTS]; // the same, but for those who must be sent the player all the same
	bool told_movement;                  // the library has been given the mod's own

	Lag lag;
	Ears ears;
	SoundSource sources[MAX_CLIENTS];
	StandIns stand_ins;
	HeldTelltales telltales;
} Fog;

void fog_start(Match *match);

// Decides whom this frame's snapshots may hold. Returns NULL, or why there is no fog.
const char *fog_frame(Match *match, int now);

// Returns a bit for each other player whom fog lets through to a client.
uint64_t fog_sent_to(const Match *match, int client);

#endif
