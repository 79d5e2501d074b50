// Judges a recording's sleeps by the engine's sight lines, with the measures of
// `sightgrid simulate`.
#ifndef SCORE_H
#define SCORE_H

#include "record/sight.h"

typedef struct {
	int start, end;
	bool ends_in_sight; // eye to eye, at its latest row
	bool seen;          // at any row
} ScoredSleep;

typedef struct {
	ScoredSleep latest[MAX_CLIENTS];
	int until;                                  // the end of the latest rows
	double played, slept, ended_in_sight, seen; // milliseconds, over all players
} Score;

// Takes a row of every player, which stands for the time from now until next.
void score_rows(Match *match, int now, int next, const Sight *sight);

void score_sleep(Match *match, int now, int client, int sleep_ms);

// Prints the figures, and starts afresh.
void score_finish(Match *match);

#endif
