// A player's sounds travel in their entity, and so are withheld with it. Each
// player therefore has a stand-in: an invisible entity that plays those sounds to
// the same clients, from a rough position.
#ifndef SOUNDS_H
#define SOUNDS_H

#include <stdint.h>

void sounds_start(void);

// Queues an event that is not in the player's own entity.
void sounds_add(int player, int event, int parameter);

// Brings a player's stand-in up to date, for the clients that are not sent the player.
void sounds_frame(int player, uint32_t listeners, int now);

#endif
