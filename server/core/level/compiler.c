#include "level/compiler.h"

#include <dlfcn.h>
#include <errno.h>
#include <ftw.h>
#include <limits.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "level/process.h"

static char command[PATH_MAX + 16];

// The sightgrid command lies beside this library.
__attribute__((constructor)) static void find_command(void) {
	Dl_info library;
	if (!dladdr(command, &library)) return;
	char *folder = strdup(library.dli_fname), *slash = folder ? strrchr(folder, '/') : NULL;
	if (slash) *slash = '\0';
	if (slash && realpath(folder, command)) strcat(command, "/sightgrid");
	free(folder);
}

static bool fail(Job *job, const char *doing, const char *path) {
	snprintf(job->failure, sizeof job->failure, "cannot %s %.800s: %m", doing, path);
	return false;
}

static bool write_input(Job *job, const char *folder, const InputFile *input) {
	char path[2 * MAX_SYSTEM_PATH];
	snprintf(path, sizeof path, "%s/%s", folder, input->path);
	char *slash = strrchr(path, '/');
	*slash = '\0';
	mkdir(path, 0700);
	*slash = '/';
	FILE *file = fopen(path, "wbe");
	bool written = file && fwrite(input->bytes, 1, input->size, file) == input->size;
	return (file && fclose(file) == 0 && written) || fail(job, "write", path);
}

static bool write_inputs(Job *job, const char *folder) {
	for (size_t i = 0; i < job->inputs->script_count; i++)
		if (!write_input(job, folder, &job->inputs->scripts[i])) return false;
	return write_input(job, folder, &job->inputs->map);
}

static int remove_file(const char *path, __attribute__((unused)) const struct stat *status, __attribute__((unused)) int kind,
	__attribute__((unused)) struct FTW *walk) {
	return remove(path);
}

// The command runs in the folder of inputs, so that its errors name the map as the game does.
static bool run_command(Job *job, const char *folder, const char *output) {
	const char *arguments[16] = {command, "compile", "maps", "--quiet", "--beside=false", "-o", output}, **next = arguments + 7;
	const char *flags[][2] = {{"--config", job->inputs->config}, {"--max-speed", job->physics.speed}, {"--player-gravity", job->physics.gravity}};
	for (size_t i = 0; i < COUNT(flags); i++) {
		if (!flags[i][1][0]) continue;
		*next++ = flags[i][0];
		*next++ = flags[i][1];
	}
	char said[MAX_TEXT - 64];
	if (process_run(arguments, folder, &job->cancelled, said, sizeof said)) return true;
	snprintf(job->failure, sizeof job->failure, "the map could not be compiled: %s", said);
	return false;
}

// A matrix for an unusual speed or gravity has them in its name, so a server that switches keeps each.
static bool compile(Job *job, const char *folder, char *output, size_t size) {
	const char *cache = job->inputs->cache;
	mkdir(cache, 0777);
	if (access(cache, W_OK) != 0) cache = folder;
	const Physics *p = &job->physics;
	snprintf(output, size, "%s/%s%s%s%s%s.sgm", cache, job->inputs->name, p->speed[0] ? "@speed" : "", p->speed,
		p->gravity[0] ? "@gravity" : "", p->gravity);
	// The command refuses to replace a file that is not this map's matrix, but this folder is ours alone.
	return run_command(job, folder, output) || (!job->cancelled && remove(output) == 0 && run_command(job, folder, output));
}

// Opening a matrix and its first use are too slow for a frame.
static void open_matrix(Job *job, const char *path) {
	Matrix *matrix = &job->matrix;
	if (sightgrid_open(path, job->inputs->map.bytes, job->inputs->map.size, &matrix->handle) != SIGHTGRID_OK) {
		snprintf(job->failure, sizeof job->failure, "%s", sightgrid_last_error());
		return;
	}
	job->failure[0] = '\0';
	sightgrid_describe(matrix->handle, &matrix->info);
	static const sightgrid_player nobody[MAX_CLIENTS];
	static const sightgrid_client unconnected[MAX_CLIENTS];
	bool send[MAX_CLIENTS * MAX_CLIENTS];
	sightgrid_fog(matrix->handle, nobody, unconnected, MAX_CLIENTS, 0, 1, send);
	matrix_prepare_sleep(matrix, &job->sleep);
}

static void *work(void *argument) {
	Job *job = argument;
	if (job->retired) sightgrid_close(job->retired);
	char folder[MAX_SYSTEM_PATH], output[2 * MAX_SYSTEM_PATH];
	const char *temporary = getenv("TMPDIR");
	snprintf(folder, sizeof folder, "%s/sightgrid-XXXXXX", temporary && temporary[0] == '/' ? temporary : "/tmp");
	if (mkdtemp(folder)) {
		if (write_inputs(job, folder) && compile(job, folder, output, sizeof output) && !job->cancelled) open_matrix(job, output);
		nftw(folder, remove_file, 4, FTW_DEPTH | FTW_PHYS);
	} else {
		fail(job, "make", folder);
	}
	job->done = true;
	return NULL;
}

void compiler_start(Job *job, const Inputs *inputs, Physics physics, const SleepOptions *sleep, sightgrid_handle retired) {
	*job = (Job){.busy = true, .inputs = inputs, .physics = physics, .retired = retired};
	memcpy(&job->sleep, sleep, sizeof job->sleep);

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
	errno = error;
	fail(job, "start", "a thread");
	if (retired) sightgrid_close(retired);
	job->done = true;
}

static void finish(Job *job) {
	if (job->has_thread) pthread_join(job->thread, NULL);
	job->busy = false;
}

void compiler_collect(Job *job, Matrix *matrix, char failure[MAX_TEXT]) {
	if (!job->busy || !job->done) return;
	finish(job);
	*matrix = job->matrix;
	strcpy(failure, job->failure);
}

void compiler_cancel(Job *job) {
	if (!job->busy) return;
	job->cancelled = true;
	finish(job);
	if (job->matrix.handle) sightgrid_close(job->matrix.handle);
}

// This gives the thread a moment to remove its files. It cannot wait for good, because the
// engine may be leaving from a signal handler, with a lock held that the thread needs.
void compiler_abandon(Job *job) {
	job->cancelled = true;
	for (int ms = 0; job->busy && !job->done && ms < 1000; ms++) usleep(1000);
}
