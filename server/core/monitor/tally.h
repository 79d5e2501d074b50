// Counts what fog adds to a stock server: of the living enemies whom that would send to a person, how many fog withholds.
//
// Asking the engine whom it would send is too slow to do for every pair of players in every
// frame. So each frame counts the view of one person, and they take turns.
#ifndef TALLY_H
#define TALLY_H

#include "abi.h"

typedef struct {
	uint64_t asked, withheld;
} Share;

typedef struct {
	Share share;
} ClientTally;

typedef struct {
	Share total; // which keeps the counts of those who have left
	ClientTally clients[MAX_CLIENTS];
	int turn; // the client who was counted last
} Tally;

void tally_start(Match *match);

// Call it after fog has decided.
void tally_frame(Match *match);

void tally_forget(Match *match, int client);

#endif
