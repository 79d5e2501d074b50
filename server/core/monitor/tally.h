// Counts what fog adds to a stock server: of the living enemies whom that would send to a person, how many fog withholds.
//
// Asking the engine whom it would send is too slow to do for every pair of players in every
// frame. So each frame counts the view of one person, and they take turns.
//
// It also keeps track of each person's lag, since that decides how much can be withheld from them.
#ifndef TALLY_H
#define TALLY_H

#include "abi.h"

typedef struct {
	uint64_t asked, withheld;
} Share;

typedef struct {
	Share share;
	// Its lag in each frame is added up, to give the mean.
	int64_t frames, allowed_ms, claimed_ms;
	int64_t uncovered_ms; // the time for which it has claimed more lag than fog allowed for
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

// Returns a bit for each client that has made a move in this match, is still connected, and is no bot.
uint64_t tally_people(const Match *match);

#endif
