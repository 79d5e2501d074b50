// Keeps track of which sleeping clients are to be sent nothing.
#ifndef DOWNLINK_H
#define DOWNLINK_H

#include <stdint.h>

#include "abi.h"

typedef struct {
	uint64_t asleep;
	uint64_t restless; // those who never fell silent in their last sleep, and so are not muted in the next
	struct {
		int start, end;
		int silent_by; // if no later move has come by then
	} sleeps[MAX_CLIENTS];
} Downlink;

void downlink_start(Match *match);
void downlink_forget(Match *match, int client);

// Begins a silence after this frame's snapshot, which carries the command.
void downlink_sleep(Match *match, int client, int now, int sleep_ms);

// Ends the silence of the clients that are sending moves, and returns a bit for
// each. They have woken early, or the command was lost.
uint64_t downlink_woken(Match *match, int now);

// Returns a bit for each client that is to get no snapshot in this frame.
uint64_t downlink_silenced(const Match *match, int now);

#endif
