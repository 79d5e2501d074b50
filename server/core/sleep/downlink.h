// Keeps track of which sleeping clients are to be sent nothing.
#ifndef DOWNLINK_H
#define DOWNLINK_H

#include <stdint.h>

void downlink_start(void);
void downlink_forget(int client);

// Begins a silence after this frame's snapshot, which carries the command.
void downlink_sleep(int client, int now, int sleep_ms);

// Ends the silence of the clients that are sending moves, and returns a bit for
// each. They have woken early, or the command was lost.
uint64_t downlink_woken(int now);

// Returns a bit for each client that is to get no snapshot in this frame.
uint64_t downlink_silenced(int now);

#endif
