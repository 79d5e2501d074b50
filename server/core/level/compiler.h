// Compiles the present map in the background. A thread runs the sightgrid command, so a map
// that crashes the compiler or exhausts its memory costs only that process. The command leaves
// a matrix alone if it is up to date, so a map that was played before is ready almost at once.
#ifndef COMPILER_H
#define COMPILER_H

#include "level/inputs.h"
#include "level/level.h"

// The values of --max-speed and --player-gravity. An empty one is not given.
typedef struct {
	char speed[24], gravity[24];
} Physics;

// Starts a compile, when none is under way. The inputs must last until it is collected or cancelled.
// The thread first closes a matrix that is no longer needed, unless that is 0.
void compiler_start(const Inputs *inputs, Physics physics, sightgrid_handle retired);

bool compiler_is_busy(void);

// If the compile has just ended, this gives its matrix, ready for use, or else what went wrong.
void compiler_collect(Matrix *matrix, char failure[MAX_TEXT]);

// Stops any compile, and discards its result.
void compiler_cancel(void);

#endif
