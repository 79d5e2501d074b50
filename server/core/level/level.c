#include "level/level.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "game.h"
#include "level/compiler.h"
#include "level/inputs.h"
#include "match.h"

// What the compiler assumes for Quake III, unless the map or sightgrid.toml says otherwise.
static const sightgrid_info usual = {.max_speed = 320, .gravity = 800};

// Asking the players takes in whatever a mod does to g_gravity. With nobody alive, the last answer stands.
static void observe(Match *match) {
	match->level.conditions.speed = match->settings.speed.value;
	bool first = true;
	for (int client = 0; client < match->game.slots; client++) {
		if (!game_is_alive(match, client) || !game_player(match, client)->speed) continue;
		int gravity = game_player(match, client)->gravity;
		if (first) match->level.conditions.gravity = gravity;
		if (first || gravity != match->level.conditions.gravity) match->level.conditions.other_gravity = gravity;
		first = false;
	}
}

static bool is_too_slow(const Match *match, sightgrid_info info) {
	return !(match->level.conditions.speed <= info.max_speed);
}

static bool fits(const Match *match, const Matrix *matrix) {
	return matrix->handle && !is_too_slow(match, matrix->info) && match->level.conditions.gravity == (int)matrix->info.gravity &&
		match->level.conditions.other_gravity == match->level.conditions.gravity;
}

static void name_level(Match *match, const char *map) {
	size_t length = 0;
	for (; map[length] && length < sizeof match->level.name - 1; length++) {
		int c = tolower((unsigned char)map[length]);
		match->level.name[length] = (char)((c < 128 && isalnum(c)) || (length && strchr("-+.", c)) ? c : '_');
	}
	match->level.name[length] = '\0';
}

// The engine finds a map in an archive whatever its capitals, but on Linux a loose file only by its exact name.
static void find_operators_matrix(const char *map, char *path, size_t size) {
	snprintf(path, size, "maps/%s.sgm", map);
	if (engine_file_exists(path)) return;
	char *names = engine_list_files("maps", ".sgm");
	for (const char *name = names; name && *name; name += strlen(name) + 1)
		if (strcasecmp(name, path + strlen("maps/")) == 0) strcpy(path + strlen("maps/"), name);
	free(names);
}

static void open_operators_matrix(Match *match, const char *map) {
	char path[MAX_CVAR + 16];
	size_t size;
	find_operators_matrix(map, path, sizeof path);
	void *sgm = engine_read_file(path, &size);
	if (!sgm) return;
	if (sightgrid_open_bytes(sgm, size, match->level.inputs.map.bytes, match->level.inputs.map.size, &match->level.operators.handle) != SIGHTGRID_OK)
		engine_print("%s is not used: %s", path, sightgrid_last_error());
	else if (sightgrid_describe(match->level.operators.handle, &match->level.operators.info) == SIGHTGRID_OK)
		engine_print("%s has %d cells and %d doors", path, match->level.operators.info.cells, match->level.operators.info.doors);
	free(sgm);
}

void level_load(Match *match) {
	compiler_cancel(&match->level.job);
	matrix_close(&match->level.operators);
	matrix_close(&match->level.compiled);
	inputs_free(&match->level.inputs);
	match->level.matrix = NULL;
	match->level.latest = (Attempt){0};
	match->level.conditions.gravity = match->level.conditions.other_gravity = match->settings.gravity.integer;

	char map[MAX_CVAR];
	engine_cvar_text("mapname", map);
	name_level(match, map);
	inputs_read(&match->level.inputs, map, match->level.name);
	open_operators_matrix(match, map);
}

// Starts a compile, unless it would be the last one again. Speed and gravity are given
// only once they are seen to be needed, because they overrule sightgrid.toml.
static void compile_to_fit(Match *match) {
	if (match->level.job.busy || match->level.conditions.other_gravity != match->level.conditions.gravity) return;
	sightgrid_info got = match->level.compiled.handle ? match->level.compiled.info : usual;
	Physics physics = match->level.latest.failure[0] ? (Physics){0} : match->level.latest.physics;
	if (is_too_slow(match, got)) snprintf(physics.speed, sizeof physics.speed, "%.9g", match->level.conditions.speed);
	if (match->level.conditions.gravity != (int)got.gravity) snprintf(physics.gravity, sizeof physics.gravity, "%d", match->level.conditions.gravity);
	if (match->level.latest.exists && strcmp(physics.speed, match->level.latest.physics.speed) == 0 && strcmp(physics.gravity, match->level.latest.physics.gravity) == 0) return;
	match->level.latest = (Attempt){.exists = true, .physics = physics};
	compiler_start(&match->level.job, &match->level.inputs, physics, &match->settings.sleep, match->level.compiled.handle); // which closes that, as it takes a while
	match->level.compiled = (Matrix){0};
}

static void explain_misfit(Match *match) {
	const Matrix *nearest = match->level.compiled.handle ? &match->level.compiled : &match->level.operators;
	char detail[160] = "";
	if (nearest->handle && is_too_slow(match, nearest->info))
		snprintf(detail, sizeof detail, "g_speed is %g, and the matrix was compiled for at most %g", match->level.conditions.speed, nearest->info.max_speed);
	else if (nearest->handle)
		snprintf(detail, sizeof detail, "gravity is %d, and the matrix was compiled for %g",
			match->level.conditions.gravity != (int)nearest->info.gravity ? match->level.conditions.gravity : match->level.conditions.other_gravity, nearest->info.gravity);
	const char *state = match->level.job.busy ? "a matrix is being compiled" : match->level.latest.failure;
	if (!detail[0] && !state[0]) state = "gravity differs from player to player";
	snprintf(match->level.misfit, sizeof match->level.misfit, "%s%s%.800s", detail, detail[0] && state[0] ? "; " : "", state);
}

bool level_update(Match *match) {
	sightgrid_handle before = match->level.matrix ? match->level.matrix->handle : 0;
	observe(match);
	compiler_collect(&match->level.job, &match->level.compiled, match->level.latest.failure);
	Matrix *fitting = fits(match, &match->level.operators) ? &match->level.operators : fits(match, &match->level.compiled) ? &match->level.compiled : NULL;
	match->level.misfit[0] = '\0';
	if (!fitting) {
		compile_to_fit(match);
		explain_misfit(match);
	}
	// One that no longer fits is kept if possible, as its planner knows who is still asleep.
	if (fitting || (match->level.matrix && !match->level.matrix->handle)) match->level.matrix = fitting;
	return match->level.matrix && match->level.matrix->handle != before;
}

const char *level_misfit(const Match *match) {
	return match->level.misfit[0] ? match->level.misfit : NULL;
}
