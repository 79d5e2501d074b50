// The decisions: players go to the library, and `sleep` commands to the clients.
#ifndef SLEEP_H
#define SLEEP_H

#include "level/level.h"

// Begins a match, with everyone awake.
void sleep_start(bool same_map);

// Gives a matrix's planner its options, which can take 100 ms. Any thread may call it.
void sleep_prepare(Matrix *matrix, const SleepOptions *options);

// Decides, if a decision is due.
void sleep_frame(int now);

void sleep_forget(int client);

// Prints who is awake, and why.
void sleep_report(void);

#endif
