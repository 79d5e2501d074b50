#include "level/doors.h"

#include "game.h"
#include "level/level.h"
#include "match.h"

void doors_start(Match *match) {
	match->level.doors.mover_count = 0;
	match->level.doors.told = 0;
	for (int number = MAX_CLIENTS; number < game_entity_count(match) && match->level.doors.mover_count < MAX_MODELS; number++) {
		const Entity *entity = game_entity(match, number);
		if (entity->is_brush_model && entity->type == ENTITY_MOVER)
			match->level.doors.movers[match->level.doors.mover_count++] = (Mover){entity, entity->model, false};
	}
}

static bool is_closed(Mover mover) {
	const Entity *e = mover.entity;
	if (!e->linked || !e->is_brush_model || e->model != mover.model) return false; // removed, and perhaps reused
	// A door gets its trajectory a frame before it starts to move.
	if (e->position.type != TRAJECTORY_STATIONARY || e->rotation.type != TRAJECTORY_STATIONARY) return false;
	for (int axis = 0; axis < 3; axis++)
		if (e->origin[axis] != e->drawn_origin[axis] || e->angles[axis] != 0) return false;
	return true;
}

uint64_t doors_update(Match *match) {
	if (!match->level.matrix || !match->level.matrix->info.doors) return 0;
	sightgrid_handle matrix = match->level.matrix->handle;
	int32_t models[MAX_MODELS];
	size_t count = 0;
	for (Mover *mover = match->level.doors.movers; mover < match->level.doors.movers + match->level.doors.mover_count; mover++) {
		bool closed = is_closed(*mover);
		if (closed) models[count++] = mover->model;
		if (closed != mover->closed) match->level.doors.told = 0;
		mover->closed = closed;
	}
	if (match->level.doors.told != matrix && sightgrid_set_closed_doors(matrix, models, count) == SIGHTGRID_OK &&
		sightgrid_closed_door_bits(matrix, &match->level.doors.closed_bits) == SIGHTGRID_OK)
		match->level.doors.told = matrix;
	return match->level.doors.closed_bits;
}
