// Answers batches of questions with ioquake3's own movement and collision code, on the
// map that its argument names. Package engine links it with that code, and writes the
// questions: a kind, a count, and that many records.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "qcommon/q_shared.h"
#include "qcommon/qcommon.h"
#include "game/bg_public.h"

enum { MOVES, LINES, SNAPSHOTS };
enum { IN_WALL = -1 };

// These match Player and Line in engine.go.
typedef struct {
	vec3_t origin, velocity, hook;
	int32_t flags, timer, ground, flying;
	float yaw, pitch;
	int32_t forward, right, up, millis;
	int32_t gravity, pro_mode;
	vec3_t neighbour;
} Player;

typedef struct {
	vec3_t from, to;
} Line;

// ---- What the engine's code asks of its host

static void *must(void *result) {
	if (!result) exit(2);
	return result;
}

void Com_Error(int level, const char *format, ...) {
	va_list arguments;
	va_start(arguments, format);
	vfprintf(stderr, format, arguments);
	exit(2);
}

void Com_Printf(const char *format, ...) {}
void Com_DPrintf(const char *format, ...) {}
void BotDrawDebugPolygons(void (*draw)(int, int, float *), int value) {}
void trap_Cvar_VariableStringBuffer(const char *name, char *buffer, int size) { buffer[0] = 0; }
void *Hunk_Alloc(int size, ha_pref preference) { return must(calloc(1, size + 1)); }
void *Z_Malloc(int size) { return must(calloc(1, size + 1)); }
void Z_Free(void *memory) { free(memory); }
void FS_FreeFile(void *memory) { free(memory); }

void trap_SnapVector(float *v) {
	for (int axis = 0; axis < 3; axis++) v[axis] = rintf(v[axis]);
}

cvar_t *Cvar_Get(const char *name, const char *value, int flags) {
	cvar_t *cvar = Z_Malloc(sizeof *cvar);
	cvar->value = cvar->integer = atoi(value);
	return cvar;
}

long FS_ReadFile(const char *path, void **contents) {
	FILE *file = must(fopen(path, "rb"));
	fseek(file, 0, SEEK_END);
	long size = ftell(file);
	rewind(file);
	return fread(*contents = Z_Malloc(size), 1, size, file);
}

static void trace_world(trace_t *result, const vec3_t from, const vec3_t low, const vec3_t high, const vec3_t to, int self, int mask) {
	CM_BoxTrace(result, from, to, (float *)low, (float *)high, 0, mask, qfalse);
	result->entityNum = result->fraction < 1 ? ENTITYNUM_WORLD : ENTITYNUM_NONE;
}

static const float *neighbour;

static void trace_world_and_neighbour(trace_t *result, const vec3_t from, const vec3_t low, const vec3_t high, const vec3_t to, int self, int mask) {
	trace_world(result, from, low, high, to, self, mask);
	if (VectorCompare(neighbour, vec3_origin)) return;
	trace_t hit;
	clipHandle_t body = CM_TempBoxModel((vec3_t){-15, -15, -24}, (vec3_t){15, 15, 32}, qfalse);
	CM_TransformedBoxTrace(&hit, from, to, (float *)low, (float *)high, body, mask, neighbour, vec3_origin, qfalse);
	hit.entityNum = 1;
	if (hit.fraction < result->fraction) *result = hit;
}

static int world_contents(const vec3_t point, int self) { return CM_PointContents(point, 0); }

// ---- The answers

extern float pm_accelerate, pm_airaccelerate, pm_friction;

// Does to a player, ahead of a move, what CPMA does in it and Quake III does not.
static void add_pro_mode(const Player *p, playerState_t *state) {
	pm_accelerate = 15, pm_friction = p->pro_mode;
	float *velocity = state->velocity;
	trace_t floor;
	vec3_t below = {p->origin[0], p->origin[1], p->origin[2] - 0.25f};
	trace_world_and_neighbour(&floor, p->origin, (vec3_t){-15, -15, -24}, (vec3_t){15, 15, 16}, below, 0, MASK_PLAYERSOLID);
	if (floor.fraction < 1 && floor.plane.normal[2] >= 0.7f && (velocity[2] <= 0 || DotProduct(velocity, floor.plane.normal) <= 10)) {
		if (p->up >= 10 && !(p->flags & (PMF_JUMP_HELD | PMF_GRAPPLE_PULL)) && !p->flying) {
			velocity[2] = fmaxf(velocity[2], 0) + 270 + 100;
			state->pm_flags |= PMF_JUMP_HELD;
		}
		return;
	}
	vec3_t wish, heading = {velocity[0], velocity[1], 0};
	AngleVectors((vec3_t){0, p->yaw + RAD2DEG(atan2f(-p->right, p->forward)), 0}, wish, NULL, NULL);
	float speed = VectorNormalize(heading), ahead = DotProduct(heading, wish);
	if (p->right && !p->forward) {
		pm_airaccelerate = 70, state->speed = 30;
	} else if (ahead < 0) {
		pm_airaccelerate = 2.5f;
	} else if (p->forward && !p->right) {
		VectorScale(heading, speed, heading);
		VectorMA(heading, 4800 * ahead * ahead * p->millis / 1000, wish, heading);
		VectorNormalize(heading);
		velocity[0] = heading[0] * speed, velocity[1] = heading[1] * speed;
	}
}

static void move(Player *p) {
	playerState_t state = {.pm_flags = p->flags, .pm_time = p->timer, .groundEntityNum = p->ground, .speed = 320, .gravity = p->gravity ? p->gravity : 800};
	state.stats[STAT_HEALTH] = 100;
	state.powerups[PW_FLIGHT] = p->flying;
	state.viewheight = p->flags & PMF_DUCKED ? CROUCH_VIEWHEIGHT : DEFAULT_VIEWHEIGHT;
	VectorCopy(p->origin, state.origin);
	VectorCopy(p->velocity, state.velocity);
	VectorCopy(p->hook, state.grapplePoint);
	neighbour = p->neighbour;
	pm_accelerate = 10, pm_airaccelerate = 1, pm_friction = 6;
	if (p->pro_mode && p->millis) add_pro_mode(p, &state);
	pmove_t request = {
		.ps = &state, .tracemask = MASK_PLAYERSOLID, .trace = trace_world_and_neighbour, .pointcontents = world_contents,
		.cmd = {.serverTime = p->millis, .forwardmove = p->forward, .rightmove = p->right, .upmove = p->up},
	};
	request.cmd.angles[YAW] = ANGLE2SHORT(p->yaw);
	request.cmd.angles[PITCH] = ANGLE2SHORT(p->pitch);
	if (p->millis == 0) {
		trace_t here;
		trace_world_and_neighbour(&here, p->origin, (vec3_t){-15, -15, -24}, (vec3_t){15, 15, 32}, p->origin, 0, MASK_PLAYERSOLID);
		state.groundEntityNum = here.startsolid || CM_LeafCluster(CM_PointLeafnum(p->origin)) < 0 ? IN_WALL : ENTITYNUM_NONE;
	}
	Pmove(&request);
	VectorCopy(state.origin, p->origin);
	VectorCopy(state.velocity, p->velocity);
	p->flags = state.pm_flags, p->timer = state.pm_time, p->ground = state.groundEntityNum;
}

static char is_clear(const Line *line) {
	trace_t result;
	trace_world(&result, line->from, vec3_origin, vec3_origin, line->to, 0, CONTENTS_SOLID);
	return result.fraction == 1 && !result.startsolid;
}

// Says whether the PVS lets an eye at the line's start be sent a player at its end.
static char is_in_pvs(const Line *line) {
	enum { MOST_LEAVES = 128 };
	const float *at = line->to;
	vec3_t low = {at[0] - 16, at[1] - 16, at[2] - 25}, high = {at[0] + 16, at[1] + 16, at[2] + 33};
	const byte *row = CM_ClusterPVS(CM_LeafCluster(CM_PointLeafnum(line->from)));
	int leaves[MOST_LEAVES], last;
	for (int i = CM_BoxLeafnums(low, high, leaves, MOST_LEAVES, &last); i-- > 0;) {
		int cluster = CM_LeafCluster(leaves[i]);
		if (cluster >= 0 && row[cluster / 8] >> cluster % 8 & 1) return 1;
	}
	return 0;
}

static void *receive(size_t size, size_t count) {
	void *records = Z_Malloc(size * count);
	if (fread(records, size, count, stdin) != count) exit(2);
	return records;
}

int main(int argc, char **argv) {
	int checksum;
	CM_LoadMap(argv[1], qfalse, &checksum);
	for (int32_t head[2]; fread(head, sizeof head, 1, stdin) == 1; fflush(stdout)) {
		int count = head[1];
		if (head[0] == MOVES) {
			Player *players = receive(sizeof *players, count);
			for (int i = 0; i < count; i++) move(&players[i]);
			fwrite(players, sizeof *players, count, stdout);
			free(players);
		} else {
			Line *lines = receive(sizeof *lines, count);
			char *answers = Z_Malloc(count);
			clock_t start = clock();
			for (int i = 0; i < count; i++) answers[i] = (head[0] == LINES ? is_clear : is_in_pvs)(&lines[i]);
			double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
			fwrite(answers, 1, count, stdout);
			fwrite(&seconds, sizeof seconds, 1, stdout);
			free(lines), free(answers);
		}
	}
	return 0;
}
