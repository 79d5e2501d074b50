#include "level/level.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "game.h"
#include "level/compiler.h"
#include "level/inputs.h"

Level level;

// What the compiler assumes for Quake III, unless the map or sightgrid.toml says otherwise.
static const sightgrid_info usual = {.max_speed = 320, .gravity = 800};

static Matrix operators, compiled;
static Inputs inputs;
static char misfit[MAX_TEXT];

static struct Latest {
	bool exists;
	Physics physics;
	char failure[MAX_TEXT];
} latest; // compile

// The game as it is now.
typedef struct {
	float speed;
	int gravity;
	int other_gravity; // of a player who differs from the first, or else the same
} Conditions;

// Asking the players takes in whatever a mod does to g_gravity. With nobody alive, the last answer stands.
static Conditions conditions;

static void observe(void) {
	conditions.speed = settings.speed.value;
	bool first = true;
	for (int client = 0; client < game_slots; client++) {
		if (!game_is_alive(client) || !game_player(client)->speed) continue;
		int gravity = game_player(client)->gravity;
		if (first) conditions.gravity = gravity;
		if (first || gravity != conditions.gravity) conditions.other_gravity = gravity;
		first = false;
	}
}

static bool is_too_slow(sightgrid_info info) {
	return !(conditions.speed <= info.max_speed);
}

static bool fits(const Matrix *matrix) {
	return matrix->handle && !is_too_slow(matrix->info) && conditions.gravity == (int)matrix->info.gravity &&
		conditions.other_gravity == conditions.gravity;
}

static void name_level(const char *map) {
	size_t length = 0;
	for (; map[length] && length < sizeof level.name - 1; length++) {
		int c = tolower((unsigned char)map[length]);
		level.name[length] = (char)((c < 128 && isalnum(c)) || (length && strchr("-+.", c)) ? c : '_');
	}
	level.name[length] = '\0';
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

static void open_operators_matrix(const char *map) {
	char path[MAX_CVAR + 16];
	size_t size;
	find_operators_matrix(map, path, sizeof path);
	void *sgm = engine_read_file(path, &size);
	if (!sgm) return;
	if (sightgrid_open_bytes(sgm, size, inputs.map.bytes, inputs.map.size, &operators.handle) != SIGHTGRID_OK)
		engine_print("%s is not used: %s", path, sightgrid_last_error());
	else if (sightgrid_describe(operators.handle, &operators.info) == SIGHTGRID_OK)
		engine_print("%s has %d cells and %d doors", path, operators.info.cells, operators.info.doors);
	free(sgm);
}

static void close_matrix(Matrix *matrix) {
	if (matrix->handle) sightgrid_close(matrix->handle);
	*matrix = (Matrix){0};
}

void level_load(void) {
	compiler_cancel();
	close_matrix(&operators);
	close_matrix(&compiled);
	inputs_free(&inputs);
	level.matrix = NULL;
	latest = (struct Latest){0};
	conditions.gravity = conditions.other_gravity = settings.gravity.integer;

	char map[MAX_CVAR];
	engine_cvar_text("mapname", map);
	name_level(map);
	inputs_read(&inputs, map, level.name);
	open_operators_matrix(map);
}

// Starts a compile, unless it would be the last one again. Speed and gravity are given
// only once they are seen to be needed, because they overrule sightgrid.toml.
static void compile_to_fit(void) {
	if (compiler_is_busy() || conditions.other_gravity != conditions.gravity) return;
	sightgrid_info got = compiled.handle ? compiled.info : usual;
	Physics physics = latest.failure[0] ? (Physics){0} : latest.physics;
	if (is_too_slow(got)) snprintf(physics.speed, sizeof physics.speed, "%.9g", conditions.speed);
	if (conditions.gravity != (int)got.gravity) snprintf(physics.gravity, sizeof physics.gravity, "%d", conditions.gravity);
	if (latest.exists && strcmp(physics.speed, latest.physics.speed) == 0 && strcmp(physics.gravity, latest.physics.gravity) == 0) return;
	latest = (struct Latest){.exists = true, .physics = physics};
	compiler_start(&inputs, physics, compiled.handle); // which closes that, as it takes a while
	compiled = (Matrix){0};
}

static void explain_misfit(void) {
	const Matrix *nearest = compiled.handle ? &compiled : &operators;
	char detail[160] = "";
	if (nearest->handle && is_too_slow(nearest->info))
		snprintf(detail, sizeof detail, "g_speed is %g, and the matrix was compiled for at most %g", conditions.speed, nearest->info.max_speed);
	else if (nearest->handle)
		snprintf(detail, sizeof detail, "gravity is %d, and the matrix was compiled for %g",
			conditions.gravity != (int)nearest->info.gravity ? conditions.gravity : conditions.other_gravity, nearest->info.gravity);
	const char *state = compiler_is_busy() ? "a matrix is being compiled" : latest.failure;
	if (!detail[0] && !state[0]) state = "gravity differs from player to player";
	snprintf(misfit, sizeof misfit, "%s%s%.800s", detail, detail[0] && state[0] ? "; " : "", state);
}

bool level_update(void) {
	sightgrid_handle before = level.matrix ? level.matrix->handle : 0;
	observe();
	compiler_collect(&compiled, latest.failure);
	Matrix *fitting = fits(&operators) ? &operators : fits(&compiled) ? &compiled : NULL;
	misfit[0] = '\0';
	if (!fitting) {
		compile_to_fit();
		explain_misfit();
	}
	// One that no longer fits is kept if possible, as its planner knows who is still asleep.
	if (fitting || (level.matrix && !level.matrix->handle)) level.matrix = fitting;
	return level.matrix && level.matrix->handle != before;
}

const char *level_misfit(void) {
	return misfit[0] ? misfit : NULL;
}
