// What the core needs from each of its two ends: the game module (../module), which
// runs on a stock engine, and the hook (../hook), which is built into one.
#ifndef END_H
#define END_H

#include <stdbool.h>
#include <stdint.h>

#include "abi.h"

// These return NULL, or why this end cannot do that on this server.
const char *end_cannot_withhold(const Match *match);
const char *end_cannot_silence(void);

// Keeps an entity out of the snapshots of some clients, until the next call or until
// the game frees the entity. A spectator who follows a player gets that player's snapshots.
void end_withhold(const Match *match, int entity, uint64_t clients);

// Whether this end can send a client its last snapshot again.
bool end_has_hindsight(void);

// Says which players a viewer's last snapshot turns out to need. If it lacks any, it is sent again with them in this frame.
void end_need(int viewer, uint64_t players);

// Sends some clients no snapshot in this frame.
void end_silence(const Match *match, uint64_t clients);

// Whether a client may get a snapshot in this frame.
bool end_is_due(int client);

// The longest time that a client may have to wait from one snapshot to the next.
int end_snapshot_ms(int client);

#endif
