// The game's clients, in the library's terms.
#ifndef PLAYERS_H
#define PLAYERS_H

#include <sightgrid.h>

#include "abi.h"

// What the library has been told of a player.
typedef struct {
	int speed;
	bool may_teleport;
} Powers;

// Call these whenever the library may have forgotten everyone, or one client.
void players_start(Match *match);
void players_forget(Match *match, int client);

// Fills in the slots up to the last that has a player or a free camera, and returns how many
// that is. It tells the library of any change in their powers.
int players_describe(Match *match, int now, sightgrid_player players[MAX_CLIENTS]);

#endif
