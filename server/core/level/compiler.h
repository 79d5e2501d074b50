// Compiles the present map by running the sightgrid command, so a map that crashes the compiler
// or exhausts its memory costs only that process. The command leaves a matrix alone if it is
// up to date, so a map that was played before is ready almost at once.
#ifndef COMPILER_H
#define COMPILER_H

#include <stdatomic.h>

#include "level/inputs.h"

// The values of --max-speed and --player-gravity. An empty one is not given.
typedef struct {
	char speed[24], gravity[24];
} Physics;

typedef struct {
	const Inputs *inputs;
	Physics physics;
	const atomic_bool *cancelled; // another thread sets this to stop the compile

	char scratch[MAX_SYSTEM_PATH + 32]; // a folder of our own with a copy of the inputs, or empty
	char output[2 * MAX_SYSTEM_PATH];   // the matrix, after a success
	char failure[MAX_TEXT];             // or else what went wrong
} Compile;

// Returns whether there is now a matrix that is up to date.
bool compiler_run(Compile *compile);

// Removes the scratch folder. The matrix goes with it, if the cache could not be written.
void compiler_clean_up(Compile *compile);

#endif
