// Gets a matrix ready on a thread of its own, since compiling it, opening it and its first use are all too slow for a frame.
#ifndef JOB_H
#define JOB_H

#include <pthread.h>
#include <stdatomic.h>

#include "level/compiler.h"
#include "level/matrix.h"

typedef struct {
	const Inputs *inputs; // which must last until the job is collected or cancelled
	char *sgm;            // the operator's matrix, for the job to open and free, or NULL to compile one
	size_t sgm_size;
	Physics physics;      // to compile for
	size_t memory;        // the most bytes that opening may take
	SleepOptions sleep;
	sightgrid_handle retired; // a matrix that is no longer needed, or 0. Closing it takes a while too.
} Order;

// The server's thread touches a job only before its thread starts and after it is done, but for the two flags.
typedef struct {
	bool busy, has_thread;
	pthread_t thread;
	atomic_bool cancelled, done;

	Order order;
	Matrix matrix;
	char failure[MAX_TEXT];
} Job;

// The job must not be busy.
void job_start(Job *job, const Order *order);

// Waits for a busy job to be done, and gives its matrix, ready for use, or else what went wrong.
void job_collect(Job *job, Matrix *matrix, char failure[MAX_TEXT]);

// Stops a job if it is busy, and discards its result.
void job_cancel(Job *job);

// Cancels a job as the server exits, without waiting for more than a second.
void job_abandon(Job *job);

#endif
