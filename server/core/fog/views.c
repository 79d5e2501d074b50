#include "fog/views.h"

#include <math.h>

#include "fog/lag.h"
#include "game.h"
#include "match.h"
#include "mod.h"

enum { DEATH_CAMERA = 100 }; // the furthest from their body that the dead can watch it

sightgrid_client views_connection(Match *match, int client, int32_t *age_ms) {
	sightgrid_client connection = lag_describe(match, client, age_ms);
	connection.camera = game_is_playing(match, client) && !game_is_alive(match, client) ? DEATH_CAMERA : 0;
	connection.spectating = game_is_free_camera(match, client);
	return connection;
}

// Returns the velocity of the lift or turntable that a player stands on, which their own leaves out.
static sightgrid_vector carried(const Match *match, const PlayerState *state, int now) {
	if (state->ground_entity < MAX_CLIENTS || state->ground_entity >= game_entity_count(match)) return (sightgrid_vector){0};
	const Entity *mover = game_entity(match, state->ground_entity);
	const Trajectory *path = &mover->position;
	float scale = path->type != TRAJECTORY_STATIONARY;
	if (path->type == TRAJECTORY_SINE && path->duration > 0) {
		float per_ms = 2 * (float)M_PI / (float)path->duration;
		scale = 1000 * per_ms * cosf(per_ms * (float)((now - path->start) % path->duration));
	}
	float turn = mover->rotation.type != TRAJECTORY_STATIONARY ? mover->rotation.delta[1] * (float)M_PI / 180 : 0;
	return (sightgrid_vector){
		scale * path->delta[0] - turn * (state->origin[1] - mover->origin[1]),
		scale * path->delta[1] + turn * (state->origin[0] - mover->origin[0]),
		scale * path->delta[2],
	};
}

sightgrid_pose views_pose(const Match *match, int client, int now) {
	const PlayerState *state = game_player(match, client);
	bool teleport_bit = state->flags & FLAG_TELEPORT_TOGGLE;
	if (!game_is_alive(match, client)) return (sightgrid_pose){.teleport_bit = teleport_bit};
	const Entity *entity = game_entity(match, client);
	unsigned weapon = (unsigned)entity->weapon % MOD_BITS;
	return (sightgrid_pose){
		.gun = match->mod.guns[weapon],
		.has_yaw = !mod_limited(match),
		.yaw = state->view_yaw,
		.grappling = state->move_flags & MOVE_FLAG_GRAPPLE || (entity->flags & FLAG_FIRING && match->mod.grapples >> weapon & 1),
		.flying = (uint32_t)entity->powerups & match->mod.flight,
		.carried = carried(match, state, now),
		.has_pitch = !mod_limited(match),
		.pitch = state->view_pitch,
		.teleport_bit = teleport_bit,
	};
}
