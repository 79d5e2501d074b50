#include "level/level.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/param.h>

#include "game.h"
#include "match.h"

// What the compiler assumes for Quake III, unless the map or sightgrid.toml says otherwise.
static const sightgrid_info usual = {.max_speed = 320, .gravity = 800};

// The game aims its jump pads once, as a match starts, so the matrix must be for the gravity of that moment. A mod may
// scale g_gravity, and only its players show by how much. So the first to come alive settles it for the match.
static void observe(const Match *match, Conditions *conditions) {
	int setting = match->settings.gravity.integer;
	conditions->speed = match->settings.speed.value;
	conditions->uneven = false;
	bool first = true;
	for (int client = 0; client < match->game.slots; client++) {
		if (!game_is_alive(match, client) || !game_player(match, client)->speed) continue;
		int gravity = game_player(match, client)->gravity;
		if (first) conditions->gravity = gravity;
		conditions->uneven |= gravity != conditions->gravity;
		first = false;
	}
	// Players take on a new setting only as they move, so for a while after a change they do not show the scale.
	enum { STALE_MS = 1000 };
	conditions->stale_ms = setting != conditions->last_setting ? STALE_MS : MAX(conditions->stale_ms - settings_frame_ms(match), 0);
	conditions->last_setting = setting;
	if (!first && !conditions->uneven && !conditions->stale_ms && !conditions->settled) {
		if (setting > 0) conditions->scale = (double)conditions->gravity / setting;
		conditions->settled = true;
	}
	conditions->pad_gravity = (int)lround(conditions->scale * conditions->first_setting);
	if (!conditions->settled && first) conditions->gravity = (int)lround(conditions->scale * setting);
}

static bool is_too_slow(Conditions conditions, sightgrid_info info) {
	return !(conditions.speed <= info.max_speed);
}

static bool fits(Conditions conditions, const Matrix *matrix) {
	return matrix->handle && !is_too_slow(conditions, matrix->info) && conditions.pad_gravity == (int)matrix->info.gravity && !conditions.uneven;
}

static void name_level(Level *level, const char *map) {
	size_t length = 0;
	for (; map[length] && length < sizeof level->name - 1; length++) {
		int c = tolower((unsigned char)map[length]);
		level->name[length] = (char)((c < 128 && isalnum(c)) || (length && strchr("-+.", c)) ? c : '_');
	}
	level->name[length] = '\0';
}

static void load(Level *level) {
	job_cancel(&level->job);
	matrix_close(&level->operators);
	matrix_close(&level->compiled);
	inputs_free(&level->inputs);
	*level = (Level){.conditions.scale = 1};

	char map[MAX_CVAR];
	engine_cvar_text("mapname", map);
	name_level(level, map);
	inputs_start(&level->inputs, map, level->name);
}

void level_start(Match *match, bool same_map) {
	Level *level = &match->level;
	if (!same_map) load(level);
	level->conditions.first_setting = level->conditions.last_setting = match->settings.gravity.integer;
	level->conditions.settled = false;
}

static size_t memory_limit(const Match *match) {
	return (size_t)MAX(match->settings.memory.integer, 1) << 20;
}

static void start_job(Match *match, Order order) {
	order.inputs = &match->level.inputs;
	order.memory = memory_limit(match);
	memcpy(&order.sleep, &match->settings.sleep, sizeof order.sleep);
	job_start(&match->level.job, &order);
}

static void start_opening(Match *match) {
	InputFile *sgm = &match->level.inputs.sgm;
	if (sgm->bytes)
		start_job(match, (Order){.sgm = sgm->bytes, .sgm_size = sgm->size});
	else if (sgm->size)
		engine_print("%s is not used: it is larger than sightgrid_memory", sgm->path);
	match->level.stage = sgm->bytes ? STAGE_OPENING : STAGE_READY;
	sgm->bytes = NULL;
}

static void finish_opening(Level *level) {
	char failure[MAX_TEXT];
	job_collect(&level->job, &level->operators, failure);
	const InputFile *sgm = &level->inputs.sgm;
	if (level->operators.handle)
		engine_print("%s has %d cells and %d doors", sgm->path, level->operators.info.cells, level->operators.info.doors);
	else
		engine_print("%s is not used: %s", sgm->path, failure);
	level->stage = STAGE_READY;
}

// Reads the inputs and opens the operator's matrix, over as many frames as that takes.
//
// The inputs must wait until the map has loaded. The engine's last step in that is to fill in the serverinfo.
//
// Under timedemo the frames do not keep to the clock, and a whole match of bots could pass while
// a matrix opens. So there it is all done in one frame, and a seeded match is the same every time.
static void get_ready(Match *match) {
	Level *level = &match->level;
	char info[MAX_INFO];
	engine_configstring(CONFIG_SERVERINFO, info);
	if (!info[0]) return;
	bool may_wait = engine_cvar_number("timedemo");
	do {
		if (level->stage == STAGE_READING && inputs_continue(&level->inputs, memory_limit(match))) start_opening(match);
		if (level->stage == STAGE_OPENING && (may_wait || level->job.done)) finish_opening(level);
	} while (may_wait && level->stage != STAGE_READY);
}

// Starts a compile, unless it would be the last one again. Speed and gravity are given
// only once they are seen to be needed, because they overrule sightgrid.toml.
static void compile_to_fit(Match *match) {
	Level *level = &match->level;
	Conditions now = level->conditions;
	if (level->job.busy || now.uneven) return;
	sightgrid_info got = level->compiled.handle ? level->compiled.info : usual;
	Physics last = level->latest.physics, physics = level->latest.failure[0] ? (Physics){0} : last;
	if (is_too_slow(now, got)) snprintf(physics.speed, sizeof physics.speed, "%.9g", now.speed);
	if (now.pad_gravity != (int)got.gravity) snprintf(physics.gravity, sizeof physics.gravity, "%d", now.pad_gravity);
	if (level->latest.exists && strcmp(physics.speed, last.speed) == 0 && strcmp(physics.gravity, last.gravity) == 0) return;
	level->latest = (Attempt){.exists = true, .physics = physics};
	start_job(match, (Order){.physics = physics, .retired = level->compiled.handle});
	level->compiled = (Matrix){0};
}

static void describe_gravity(char *text, size_t size, int gravity, const Matrix *matrix) {
	snprintf(text, size, "gravity is %d, and the matrix was compiled for %g", gravity, matrix->info.gravity);
}

static void explain_misfit(Level *level) {
	const Matrix *nearest = level->compiled.handle ? &level->compiled : &level->operators;
	Conditions now = level->conditions;
	char detail[160] = "";
	if (nearest->handle && is_too_slow(now, nearest->info))
		snprintf(detail, sizeof detail, "g_speed is %g, and the matrix was compiled for at most %g", now.speed, nearest->info.max_speed);
	else if (nearest->handle && now.pad_gravity != (int)nearest->info.gravity)
		describe_gravity(detail, sizeof detail, now.pad_gravity, nearest);
	const char *state = level->job.busy ? "a matrix is being compiled" : level->latest.failure;
	if (!detail[0] && !state[0]) state = "gravity differs from player to player";
	snprintf(level->misfit, sizeof level->misfit, "%s%s%.800s", detail, detail[0] && state[0] ? "; " : "", state);
}

bool level_update(Match *match) {
	Level *level = &match->level;
	if (level->stage != STAGE_READY) get_ready(match);
	if (level->stage != STAGE_READY) return false;

	sightgrid_handle before = level->matrix ? level->matrix->handle : 0;
	observe(match, &level->conditions);
	if (level->job.busy && level->job.done) job_collect(&level->job, &level->compiled, level->latest.failure);
	Matrix *fitting = fits(level->conditions, &level->operators) ? &level->operators
		: fits(level->conditions, &level->compiled)              ? &level->compiled
																 : NULL;
	level->misfit[0] = '\0';
	if (!fitting) {
		compile_to_fit(match);
		explain_misfit(level);
	}
	// One that no longer fits is kept if possible, as its planner knows who is still asleep.
	if (fitting || (level->matrix && !level->matrix->handle)) level->matrix = fitting;
	level->gravity_misfit[0] = '\0';
	if (fitting && level->conditions.gravity != level->conditions.pad_gravity)
		describe_gravity(level->gravity_misfit, sizeof level->gravity_misfit, level->conditions.gravity, fitting);
	return level->matrix && level->matrix->handle != before;
}

const char *level_misfit(const Match *match) {
	if (match->level.stage != STAGE_READY) return JUST_BEGUN;
	return match->level.misfit[0] ? match->level.misfit : NULL;
}

const char *level_gravity_misfit(const Match *match) {
	return match->level.gravity_misfit[0] ? match->level.gravity_misfit : NULL;
}

void level_stop(Match *match) {
	inputs_pause(&match->level.inputs);
}

void level_abandon(Match *match) {
	job_abandon(&match->level.job);
}
