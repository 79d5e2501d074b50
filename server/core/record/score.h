// Judges a recording's sleeps by the engine's sight lines, with the measures of
// `sightgrid simulate`.
#ifndef SCORE_H
#define SCORE_H

#include "record/sight.h"

// Takes a row of every player, which stands for the time from now until next.
void score_rows(int now, int next, const Sight *sight);

void score_sleep(int now, int client, int sleep_ms);

// Prints the figures, and starts afresh.
void score_finish(void);

#endif
