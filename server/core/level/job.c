#include "level/job.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// Opens the file at a path, or the operator's matrix if that is NULL.
static void open_matrix(Job *job, const char *path) {
	const InputFile *map = &job->order.inputs->map;
	Matrix *matrix = &job->matrix;
	sightgrid_set_memory_limit(job->order.memory);
	sightgrid_status status = path ? sightgrid_open(path, map->bytes, map->size, &matrix->handle)
								   : sightgrid_open_bytes(job->order.sgm, job->order.sgm_size, map->bytes, map->size, &matrix->handle);
	if (status != SIGHTGRID_OK) {
		snprintf(job->failure, sizeof job->failure, "%s", sightgrid_last_error());
		return;
	}
	sightgrid_describe(matrix->handle, &matrix->info);
	static const sightgrid_player nobody[MAX_CLIENTS];
	static const sightgrid_client unconnected[MAX_CLIENTS];
	bool send[MAX_CLIENTS * MAX_CLIENTS];
	sightgrid_fog(matrix->handle, nobody, unconnected, MAX_CLIENTS, 0, 1, send);
	matrix_prepare_sleep(matrix, &job->order.sleep);
}

static void compile_and_open(Job *job) {
	Compile compile = {.inputs = job->order.inputs, .physics = job->order.physics, .cancelled = &job->cancelled};
	if (!compiler_run(&compile))
		strcpy(job->failure, compile.failure);
	else if (!job->cancelled)
		open_matrix(job, compile.output);
	compiler_clean_up(&compile);
}

static void *work(void *argument) {
	Job *job = argument;
	if (job->order.retired) sightgrid_close(job->order.retired);
	if (job->order.sgm)
		open_matrix(job, NULL);
	else
		compile_and_open(job);
	free(job->order.sgm); // which takes milliseconds, for a large file
	job->done = true;
	return NULL;
}

void job_start(Job *job, const Order *order) {
	*job = (Job){.busy = true};
	memcpy(&job->order, order, sizeof *order);

	// The thread inherits this mask. The engine's handlers must run on its own thread.
	sigset_t outside, before;
	sigemptyset(&outside);
	const int signals[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};
	for (size_t i = 0; i < COUNT(signals); i++) sigaddset(&outside, signals[i]);
	pthread_sigmask(SIG_BLOCK, &outside, &before);
	int error = pthread_create(&job->thread, NULL, work, job);
	pthread_sigmask(SIG_SETMASK, &before, NULL);

	job->has_thread = !error;
	if (!error) return;
	snprintf(job->failure, sizeof job->failure, "cannot start a thread: %s", strerror(error));
	if (order->retired) sightgrid_close(order->retired);
	free(order->sgm);
	job->done = true;
}

static void finish(Job *job) {
	if (job->has_thread) pthread_join(job->thread, NULL);
	job->busy = false;
}

void job_collect(Job *job, Matrix *matrix, char failure[MAX_TEXT]) {
	finish(job);
	memcpy(matrix, &job->matrix, sizeof *matrix);
	strcpy(failure, job->failure);
}

void job_cancel(Job *job) {
	if (!job->busy) return;
	job->cancelled = true;
	finish(job);
	matrix_close(&job->matrix);
}

// This gives the thread a moment to remove its files. It cannot wait for good, because the
// engine may be leaving from a signal handler, with a lock held that the thread needs.
void job_abandon(Job *job) {
	job->cancelled = true;
	for (int ms = 0; job->busy && !job->done && ms < 1000; ms++) usleep(1000);
}
