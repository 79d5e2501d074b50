#include "cost.h"

#include <math.h>
#include <time.h>

#include "engine.h"
#include "match.h"
#include "settings.h"

static double micros(clockid_t clock) {
	struct timespec now;
	clock_gettime(clock, &now);
	return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

void cost_start(Match *match) {
	match->cost = (Cost){0};
}

void cost_charge(Match *match, CostPart part) {
	Cost *cost = &match->cost;
	if (!match->settings.measure.integer) {
		cost->last = 0;
		return;
	}
	// Reading the clock twice shows what a reading takes, which is no part's cost.
	double wall = micros(CLOCK_MONOTONIC), now = micros(CLOCK_THREAD_CPUTIME_ID), again = micros(CLOCK_THREAD_CPUTIME_ID);
	double spent = now - cost->last - (again - now);
	if (cost->last) cost->micros[part] += spent;
	if (cost->last && part == COST_SIGHTGRID) {
		cost->frames++;
		cost->longest = fmax(cost->longest, spent);
		cost->longest_by_the_clock = fmax(cost->longest_by_the_clock, wall - cost->last_by_the_clock);
	}
	cost->last = again;
	cost->last_by_the_clock = wall;
}

void cost_report(const Match *match) {
	const Cost *cost = &match->cost;
	if (!cost->frames) return;
	engine_print("%d frames, each with %.1f us of engine and game, and %.1f us of sightgrid", cost->frames,
		cost->micros[COST_SERVER] / cost->frames, cost->micros[COST_SIGHTGRID] / cost->frames);
	engine_print("it added at most %.2f ms to a frame, or %.2f ms by the clock", cost->longest / 1e3, cost->longest_by_the_clock / 1e3);
}
