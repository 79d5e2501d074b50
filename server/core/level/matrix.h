// An open matrix.
#ifndef MATRIX_H
#define MATRIX_H

#include <sightgrid.h>

#include "engine.h"
#include "settings.h"

typedef struct {
	sightgrid_handle handle; // 0 for none
	sightgrid_info info;
	SleepOptions sleep;           // what its planner was last given
	char sleep_refusal[MAX_TEXT]; // what the library had against that, if anything
} Matrix;

// Gives its planner the options for sleep, which can take 100 ms. Any thread may call it.
void matrix_prepare_sleep(Matrix *matrix, const SleepOptions *options);

void matrix_close(Matrix *matrix);

#endif
