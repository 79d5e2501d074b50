#include "level/process.h"

#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// This runs in the child, which borrows the server's memory until it executes the program.
__attribute__((noreturn)) static void become(const char *const arguments[], const char *folder, int output) {
	enum { NICENESS = 5 };
	prctl(PR_SET_PDEATHSIG, SIGKILL);
	setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
	dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
	dup2(output, STDOUT_FILENO);
	dup2(output, STDERR_FILENO);
	closefrom(STDERR_FILENO + 1);
	if (chdir(folder) == 0) execv(arguments[0], (char *const *)arguments);
	_exit(127);
}

// Whatever started the server may have left SIGCHLD ignored, and the system then discards a child's exit status.
static void keep_exit_statuses(void) {
	struct sigaction action;
	if (sigaction(SIGCHLD, NULL, &action) == 0 && action.sa_handler == SIG_IGN) signal(SIGCHLD, SIG_DFL);
}

// fork would stall the server while it copied the page tables, and posix_spawn cannot tie the child's life to ours.
static pid_t spawn(const char *const arguments[], const char *folder, int output) {
	keep_exit_statuses();
	pid_t child = vfork();
	if (child == 0) become(arguments, folder, output);
	return child;
}

static void kill_first_when_memory_runs_out(pid_t child) {
	char path[64];
	snprintf(path, sizeof path, "/proc/%d/oom_score_adj", child);
	FILE *file = fopen(path, "we");
	if (!file) return;
	fputs("1000", file);
	fclose(file);
}

// Reads until the child closes its output, and keeps what fits.
static void listen_to(pid_t child, int output, const atomic_bool *cancelled, char *said, size_t size) {
	enum { PATIENCE_MS = 10 };
	for (size_t kept = 0;;) {
		if (*cancelled) kill(child, SIGKILL);
		if (poll(&(struct pollfd){.fd = output, .events = POLLIN}, 1, PATIENCE_MS) <= 0) continue;
		char text[1024];
		ssize_t length = read(output, text, sizeof text);
		if (length <= 0) return;
		snprintf(said + kept, size - kept, "%.*s", (int)length, text);
		kept = strlen(said);
	}
}

bool process_run(const char *const arguments[], const char *folder, const atomic_bool *cancelled, char *said, size_t size) {
	int ends[2] = {-1, -1}, status = -1;
	pid_t child = access(arguments[0], X_OK) == 0 && pipe2(ends, O_CLOEXEC) == 0 ? spawn(arguments, folder, ends[1]) : -1;
	if (child < 0) snprintf(said, size, "cannot run %s: %m", arguments[0]);
	close(ends[1]);
	if (child > 0) {
		said[0] = '\0';
		kill_first_when_memory_runs_out(child);
		listen_to(child, ends[0], cancelled, said, size);
		waitpid(child, &status, 0);
		for (size_t length = strlen(said); length && said[length - 1] == '\n';) said[--length] = '\0';
		if (WIFSIGNALED(status))
			snprintf(said, size, "%s ended with signal %d", arguments[0], WTERMSIG(status));
		else if (!said[0])
			snprintf(said, size, "%s ended with status %d", arguments[0], WEXITSTATUS(status));
	}
	close(ends[0]);
	return status == 0;
}
