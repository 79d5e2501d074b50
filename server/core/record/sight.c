#include "record/sight.h"

#include "engine.h"
#include "game.h"
#include "match.h"

// The corners lie just inside a player's box, so that none is in a wall or the floor.
static const float corner_side = 14, corner_below_origin = 20, corner_above_eye = 3;

static bool sees_point(const PlayerState *viewer, float x, float y, float z) {
	const float *at = viewer->origin;
	return engine_line_is_clear((float[]){at[0], at[1], at[2] + (float)viewer->view_height}, (float[]){x, y, z});
}

static bool sees_eye(const PlayerState *viewer, const PlayerState *target) {
	const float *at = target->origin;
	return sees_point(viewer, at[0], at[1], at[2] + (float)target->view_height);
}

static bool sees_corner(const PlayerState *viewer, const PlayerState *target) {
	const float *at = target->origin;
	for (int corner = 0; corner < 8; corner++) {
		float x = corner & 1 ? corner_side : -corner_side;
		float y = corner & 2 ? corner_side : -corner_side;
		float z = corner & 4 ? (float)target->view_height + corner_above_eye : -corner_below_origin;
		if (sees_point(viewer, at[0] + x, at[1] + y, at[2] + z)) return true;
	}
	return false;
}

// The engine asks whether any of a player's box, grown by a unit, is in the viewer's
// set. A module can ask only about points, so this tries the middle and the corners.
static bool box_in_pvs(const float eye[3], const Entity *target) {
	if (engine_in_pvs(eye, target->origin)) return true;
	for (int corner = 0; corner < 8; corner++) {
		float point[3];
		for (int axis = 0; axis < 3; axis++)
			point[axis] = target->origin[axis] + (corner >> axis & 1 ? target->high[axis] + 1 : target->low[axis] - 1);
		if (!(corner & 4)) point[2] += 2; // out of the floor
		if (engine_in_pvs(eye, point)) return true;
	}
	return false;
}

uint64_t sight_in_pvs(const Match *match, int client) {
	float eye[3];
	game_eye(match, client, eye);
	uint64_t mask = 0;
	for (int other = 0; other < MAX_CLIENTS; other++)
		if (other != client && game_is_playing(match, other) && box_in_pvs(eye, game_entity(match, other))) mask |= BIT(other);
	return mask;
}

static void join(uint64_t masks[], int a, int b) {
	masks[a] |= BIT(b);
	masks[b] |= BIT(a);
}

Sight sight_trace(const Match *match) {
	Sight sight = {0};
	for (int a = 0; a < MAX_CLIENTS; a++) {
		if (!game_is_alive(match, a)) continue;
		for (int b = 0; b < a; b++) {
			if (!game_is_alive(match, b)) continue;
			const PlayerState *one = game_player(match, a), *other = game_player(match, b);
			bool eyes = sees_eye(one, other) && sees_eye(other, one); // a curve stops a trace from one side only
			if (eyes) join(sight.eye, a, b);
			if (eyes || sees_corner(one, other) || sees_corner(other, one)) join(sight.body, a, b);
		}
	}
	return sight;
}
