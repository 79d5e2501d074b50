// Fog of war: keeps each player out of the snapshots of clients that cannot see them.
#ifndef FOG_H
#define FOG_H

#include <stdint.h>

void fog_start(void);

// Decides whom this frame's snapshots may hold.
void fog_frame(int now);

// Returns a bit for each other player whom fog lets through to a client.
uint64_t fog_sent_to(int client);

// Prints whether there is fog, or why not.
void fog_report(void);

#endif
