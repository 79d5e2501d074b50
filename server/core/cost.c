#include "cost.h"

#include <time.h>

#include "engine.h"
#include "settings.h"

static struct Cost {
	double last, micros[COST_SIGHTGRID + 1];
	int frames;
} cost;

static double thread_micros(void) {
	struct timespec now;
	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

void cost_start(void) {
	cost = (struct Cost){0};
}

void cost_charge(CostPart part) {
	if (!settings.measure.integer) {
		cost.last = 0;
		return;
	}
	// Reading the clock twice shows what a reading takes, which is no part's cost.
	double now = thread_micros(), again = thread_micros();
	if (cost.last) {
		cost.micros[part] += now - cost.last - (again - now);
		cost.frames += part == COST_SIGHTGRID;
	}
	cost.last = again;
}

void cost_report(void) {
	if (!cost.frames) return;
	engine_print("%d frames, each with %.1f us of engine and game, and %.1f us of sightgrid", cost.frames,
		cost.micros[COST_SERVER] / cost.frames, cost.micros[COST_SIGHTGRID] / cost.frames);
}
