#include "cost.h"

#include <time.h>

#include "engine.h"
#include "match.h"
#include "settings.h"

static double thread_micros(void) {
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

void cost_start(Match *match) {
	match->cost = (Cost){0};
}

void cost_charge(Match *match, CostPart part) {
	if (!match->settings.measure.integer) {
		match->cost.last = 0;
		return;
	}
	// Reading the clock twice shows what a reading takes, which is no part's cost.
	double now = thread_micros(), again = thread_micros();
	if (match->cost.last) {
		match->cost.micros[part] += now - match->cost.last - (again - now);
		match->cost.frames += part == COST_SIGHTGRID;
	}
	match->cost.last = again;
}

void cost_report(const Match *match) {
	if (!match->cost.frames) return;
	engine_print("%d frames, each with %.1f us of engine and game, and %.1f us of sightgrid", match->cost.frames,
		match->cost.micros[COST_SERVER] / match->cost.frames, match->cost.micros[COST_SIGHTGRID] / match->cost.frames);
}
