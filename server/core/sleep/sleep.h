// The decisions: players go to the library, and `sleep` commands to the clients.
#ifndef SLEEP_H
#define SLEEP_H

#include "engine.h"
#include "sleep/downlink.h"
#include "tick.h"

typedef struct {
	Tick decisions;
	char halted[MAX_TEXT];       // why nobody sleeps; empty while they may
	int ordered_ms[MAX_CLIENTS]; // the sleep that each client was given in this frame, or 0
	int reset_at;                // when the game next respawns the living; 0 in a game without rounds
	Downlink downlink;
} Sleep;

// Begins a match, with everyone awake.
void sleep_start(Match *match, bool same_map);

// Decides, if a decision is due.
void sleep_frame(Match *match, int now);

void sleep_forget(Match *match, int client);

// Prints who is awake, and why.
void sleep_report(const Match *match);

#endif
