// Recordings: a trace of the players for `sightgrid simulate`, and the sleeps
// that were ordered meanwhile. They go to traces/ and decisions/ as MAP-NUMBER.csv.
#ifndef RECORD_H
#define RECORD_H

#include "engine.h"
#include "tick.h"

typedef struct {
	bool started;
	File trace, decisions;
	int start_time;
	Tick rows;
	bool was_playing[MAX_CLIENTS];
	int last_flags[MAX_CLIENTS];
} Recording;

// Writes a row for each player if one is due. A recording starts once there are players.
void record_frame(Match *match, int now);

// Notes this frame's sleeps, if a recording is under way.
void record_sleeps(const Match *match, int now);

// Ends a recording, if one is under way.
void record_stop(Match *match);

#endif
