// What a match's frames cost, in processor time on the server's thread. Reading
// that clock is a system call, so it is done only under sightgrid_measure.
#ifndef COST_H
#define COST_H

#include "abi.h"

typedef enum { COST_SERVER, COST_SIGHTGRID } CostPart;

typedef struct {
	double last, micros[COST_SIGHTGRID + 1];
	int frames;

	// sightgrid's part of its worst frame. The clock on the wall also counts any time that the thread spent waiting.
	double longest, longest_by_the_clock, last_by_the_clock;
} Cost;

void cost_start(Match *match);

// Charges the time since the last call to one part.
void cost_charge(Match *match, CostPart part);

void cost_report(const Match *match);

#endif
