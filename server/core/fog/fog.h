// Fog of war: keeps each player out of the snapshots of clients that cannot see them.
#ifndef FOG_H
#define FOG_H

#include <stdint.h>

// Counts for the match. Each frame with fog asks about every other player, for each client that has a view.
typedef struct {
	uint64_t asked, withheld;
} FogTotals;

extern FogTotals fog_totals;

void fog_start(void);

// Decides whom this frame's snapshots may hold. Returns NULL, or why there is no fog.
const char *fog_frame(int now);

// Returns a bit for each other player whom fog lets through to a client.
uint64_t fog_sent_to(int client);

#endif
