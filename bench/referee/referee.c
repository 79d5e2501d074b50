// A game module for ioquake3's dedicated server that answers segment queries with the
// engine's own point trace, then exits. The script `referee` beside this file runs it.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

// The engine's module ABI.
typedef intptr_t (*Syscall)(intptr_t, ...);
enum { CALL_INIT = 0, SYS_TRACE = 24, SOLID = 1, NO_ENTITY = 1023 };
typedef struct { int allSolid, startSolid; float fraction, end[3]; char rest[32]; } Trace;

enum { BATCH = 1 << 14 };

static Syscall engine;

static FILE *mustOpen(const char *variable, const char *mode) {
	const char *path = getenv(variable);
	FILE *f = path ? fopen(path, mode) : NULL;
	if (!f) { perror(path ? path : variable); _exit(2); }
	return f;
}

static int lineIsClear(const float *from, const float *to) {
	static const float point[3];
	Trace t;
	engine(SYS_TRACE, &t, from, point, point, to, (intptr_t)NO_ENTITY, (intptr_t)SOLID);
	return t.fraction == 1 && !t.startSolid;
}

// Works in batches, so that the time printed is the traces' alone.
static void answerLines(void) {
	static float segments[BATCH][6];
	static char answers[BATCH];
	FILE *in = mustOpen("REFEREE_IN", "rb"), *out = mustOpen("REFEREE_OUT", "wb");
	size_t total = 0;
	clock_t spent = 0;
	for (size_t n; (n = fread(segments, sizeof *segments, BATCH, in)) > 0; total += n) {
		clock_t start = clock();
		for (size_t i = 0; i < n; i++) answers[i] = lineIsClear(segments[i], segments[i] + 3);
		spent += clock() - start;
		fwrite(answers, 1, n, out);
	}
	if (ferror(in) || ferror(out) || fclose(out)) { perror("referee"); _exit(1); }
	printf("referee: %zu lines in %.6f s\n", total, (double)spent / CLOCKS_PER_SEC);
	fflush(stdout);
	_exit(0);
}

void dllEntry(Syscall syscall) { engine = syscall; }

intptr_t vmMain(int call, ...) {
	if (call == CALL_INIT) answerLines();
	return 0;
}
