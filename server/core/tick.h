// A steady beat on the game's clock, whatever the server's frame rate.
#ifndef TICK_H
#define TICK_H

#include <stdbool.h>

// The time of the next beat, or zero before the first.
typedef int Tick;

// Beats fall on multiples of the interval, so ticks with one interval keep in step.
static inline bool tick_is_due(Tick *next, int now, int interval) {
	int last = now - now % interval;
	bool due = *next ? now >= *next : now == last;
	*next = last + interval;
	return due;
}

#endif
