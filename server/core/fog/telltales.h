// Some events have an entity of their own, at a player's exact position. Each is withheld
// from the clients that are not sent the player, unless they may see what it draws.
#ifndef TELLTALES_H
#define TELLTALES_H

#include "abi.h"

void telltales_start(void);

// withheld_from has, for each player, a bit for each client that is not sent them in this frame.
// watching has a bit for each client that has a view.
void telltales_frame(const uint64_t withheld_from[MAX_CLIENTS], uint64_t watching, int now);

#endif
