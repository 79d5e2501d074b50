// Some events have an entity of their own, at a player's exact position. Each is withheld
// from the clients that are not sent the player, unless they may see what it draws.
#ifndef TELLTALES_H
#define TELLTALES_H

#include "fog/events.h"

// A telltale that is still in the world. The game keeps each for 300 ms.
typedef struct {
	Telltale telltale;
	int type;      // of its entity, to tell when the game has freed that
	uint64_t from; // whom it is withheld from
	int played_by; // when the others have had it, and need it no longer
} Held;

typedef struct {
	Held held[MAX_ENTITIES];
	int count;
} HeldTelltales;

// withheld_from has, for each player, a bit for each client that is not sent them in this frame.
// watching has a bit for each client that has a view.
void telltales_frame(Match *match, const uint64_t withheld_from[MAX_CLIENTS], uint64_t watching, int now);

#endif
