#include "sleep/rounds.h"

#include <stdio.h>

#include "engine.h"
#include "level/level.h"
#include "match.h"

// The game respawns everyone some seconds before a round starts.
static void expect_round(Match *match, int start) {
	int seconds = engine_cvar_number("elimination_activewarmup");
	match->sleep.reset_at = start - 1000 * (seconds < 1 ? 1 : seconds);
}

// The game tells clients the scores and the start of each round but the first.
void rounds_overhear(Match *match, const char *command) {
	int start;
	if (command[0] == 'e' && sscanf(command, "elimination %*d %*d %d", &start) == 1) expect_round(match, start);
}

void rounds_start(Match *match, int now) {
	enum { ELIMINATION = 8, LAST_MAN_STANDING = 10 };
	int type = engine_cvar_number("g_gametype");
	match->sleep.reset_at = 0;
	if (type >= ELIMINATION && type <= LAST_MAN_STANDING) expect_round(match, now + 1000 * engine_cvar_number("elimination_warmup"));
}

void rounds_update(const Match *match) {
	if (match->sleep.reset_at) sightgrid_expect_reset(match->level.matrix->handle, match->sleep.reset_at);
}
