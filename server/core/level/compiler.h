// Compiles the present map in the background. A thread runs the sightgrid command, so a map
// that crashes the compiler or exhausts its memory costs only that process. The command leaves
// a matrix alone if it is up to date, so a map that was played before is ready almost at once.
#ifndef COMPILER_H
#define COMPILER_H

#include <pthread.h>
#include <stdatomic.h>

#include "level/inputs.h"
#include "level/matrix.h"

// The values of --max-speed and --player-gravity. An empty one is not given.
typedef struct {
	char speed[24], gravity[24];
} Physics;

// The main thread touches a job only before its thread starts and after it is done, but for the two flags.
typedef struct {
	bool busy, has_thread;
	pthread_t thread;
	atomic_bool cancelled, done;

	const Inputs *inputs;
	Physics physics;
	SleepOptions sleep;
	sightgrid_handle retired;

	Matrix matrix;
	char failure[MAX_TEXT];
} Job;

// Starts a compile, when none is under way. The inputs must last until it is collected or cancelled.
// The thread first closes a matrix that is no longer needed, unless that is 0.
void compiler_start(Job *job, const Inputs *inputs, Physics physics, const SleepOptions *sleep, sightgrid_handle retired);

// If the compile has just ended, this gives its matrix, ready for use, or else what went wrong.
void compiler_collect(Job *job, Matrix *matrix, char failure[MAX_TEXT]);

// Stops any compile, and discards its result.
void compiler_cancel(Job *job);

// Cancels any compile as the server exits, without waiting for more than a second.
void compiler_abandon(Job *job);

#endif
