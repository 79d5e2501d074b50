// Some events have an entity of their own, at a player's exact position. Each is withheld from the clients that
// are not sent the player, unless they may see what it draws. It is not sent to them later, since they have heard it.
#ifndef TELLTALES_H
#define TELLTALES_H

#include "fog/events.h"

// A telltale that is still in the world. The game keeps each for 300 ms.
typedef struct {
	Telltale telltale;
	int event;     // as events_in gives it, to tell when the game has freed the entity
	uint64_t from; // whom it is withheld from
	int played_by; // when the others have had it, and need it no longer
} Held;

typedef struct {
	Held held[MAX_ENTITIES];
	int count;
} HeldTelltales;

// Call it once fog has settled whom each player is withheld from in this frame.
void telltales_frame(Match *match, int now);

#endif
