#include "sleep/rounds.h"

#include <stdio.h>

#include "engine.h"
#include "level/level.h"

static int reset_at; // 0 in a game without rounds

// The game respawns everyone some seconds before a round starts.
static void expect_round(int start) {
	int seconds = engine_cvar_number("elimination_activewarmup");
	reset_at = start - 1000 * (seconds < 1 ? 1 : seconds);
}

// The game tells clients the scores and the start of each round but the first.
void rounds_overhear(const char *command) {
	int start;
	if (command[0] == 'e' && sscanf(command, "elimination %*d %*d %d", &start) == 1) expect_round(start);
}

void rounds_start(int now) {
	enum { ELIMINATION = 8, LAST_MAN_STANDING = 10 };
	int type = engine_cvar_number("g_gametype");
	reset_at = 0;
	if (type >= ELIMINATION && type <= LAST_MAN_STANDING) expect_round(now + 1000 * engine_cvar_number("elimination_warmup"));
}

void rounds_update(void) {
	if (reset_at) sightgrid_expect_reset(level.matrix->handle, reset_at);
}
