// How far each client's screen is from what the server knows, and how much of that fog believes.
//
// A client stamps each move with the time on its screen. So the age of its last move says how far it has
// run its own player ahead. A stamp that is later than the client's newest snapshot says that the screen
// has run past that snapshot, which is called an overrun. More lag means less fog, and a cheater can
// write any stamp. So a client gets only the lag that its ping explains, but for short spikes.
#ifndef LAG_H
#define LAG_H

#include <sightgrid.h>

#include "abi.h"
#include "peak.h"

typedef struct {
	int stamp;      // of its last move
	Peak move_ms;   // from one stamp to the next
	Peak overrun_ms;
	Peak freshness; // by how much its stamp is younger than the oldest that the game accepts
	int rest_ms;    // until its whole allowance for spikes is back

	// The rest is about its view, which a spectator who follows it shares.
	int follower_wait_ms;       // the longest that any of those waits between snapshots, or 0 if there is none
	int decided_at;             // the last frame in which the view was due
	int claimed_ms, allowed_ms; // how far its stamps and its rate say that fog must look ahead, and how far fog does
} ClientLag;

typedef struct {
	int now, elapsed_ms; // the latest frame, and the time since the one before
	uint64_t moving;     // the clients that have made a move
	uint64_t due;        // the views that go into a snapshot in this frame
	ClientLag clients[MAX_CLIENTS];
} Lag;

// Takes note of a move, as core_client_moved describes it.
void lag_note_move(Match *match, int client, int stamp, int newest_snapshot);

void lag_forget(Match *match, int client);

// Gives back the allowance for spikes to clients that are silent because the server told them to sleep.
void lag_excuse(Match *match, uint64_t clients);

// Call it first in each frame.
void lag_frame(Match *match, int now);

// Whether a client's last snapshot is sent again when it turns out to lack a player.
bool lag_has_hindsight(const Match *match);

// Returns the times of a client's connection, and sets the age of its player. Call it once in each frame.
sightgrid_client lag_describe(Match *match, int client, int32_t *age_ms);

#endif
