#include "rounds.h"

#include <stdio.h>
#include <stdlib.h>

#include "engine.h"
#include "game.h"
#include "level.h"

static int reset_at; // 0 in a game without rounds

static int cvar_number(const char *name) {
	char text[MAX_CVAR];
	engine_cvar_text(name, text);
	return atoi(text);
}

// The game respawns everyone some seconds before a round starts.
static void expect_round(int start) {
	int seconds = cvar_number("elimination_activewarmup");
	reset_at = start - 1000 * (seconds < 1 ? 1 : seconds);
}

// The game tells clients the scores and the start of each round but the first.
static void overhear(const char *command) {
	int start;
	if (command[0] == 'e' && sscanf(command, "elimination %*d %*d %d", &start) == 1) expect_round(start);
}

void rounds_start(int now) {
	enum { ELIMINATION = 8, LAST_MAN_STANDING = 10 };
	int type = cvar_number("g_gametype");
	reset_at = 0;
	if (type >= ELIMINATION && type <= LAST_MAN_STANDING) expect_round(now + 1000 * cvar_number("elimination_warmup"));
	game_on_command = overhear;
}

void rounds_update(void) {
	if (reset_at) sightgrid_expect_reset(level.matrix, reset_at);
}
