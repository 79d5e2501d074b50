#include "fog/views.h"

#include <math.h>

#include "end.h"
#include "game.h"
#include "match.h"
#include "mod.h"
#include "settings.h"

enum { DEATH_CAMERA = 100 }; // the furthest from their body that the dead can watch it
enum { LONGEST_EXTRAPOLATION_MS = 100 };

// A client shows each snapshot until the next. Its moves bear the time of the one on its
// screen, so the age of its last move is how far it has run ahead of the server. A client
// can nudge its clock to make its moves look younger, but that does not change its ping.
sightgrid_client views_connection(const Match *match, int client, int now) {
	if (game_is_bot(match, client)) return (sightgrid_client){0}; // it sees the game itself
	const PlayerState *state = game_player(match, client);
	int frame_ms = settings_frame_ms(match), frames = (end_snapshot_ms(client) + frame_ms - 1) / frame_ms;
	int age = now - state->command_time, round_trip = state->ping + frame_ms;
	return (sightgrid_client){
		.latency_ms = frame_ms * (frames < 1 ? 1 : frames),
		.prediction_ms = age > round_trip ? age : round_trip,
		.camera = game_is_playing(match, client) && !game_is_alive(match, client) ? DEATH_CAMERA : 0,
		.spectating = game_is_free_camera(match, client),
	};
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
	if (!game_is_alive(match, client)) return (sightgrid_pose){0};
	const PlayerState *state = game_player(match, client);
	const Entity *entity = game_entity(match, client);
	unsigned weapon = (unsigned)entity->weapon % MOD_BITS;
	return (sightgrid_pose){
		.gun = match->mod.guns[weapon],
		.has_yaw = match->mod.known,
		.yaw = state->view_yaw,
		.grappling = state->move_flags & MOVE_FLAG_GRAPPLE || (entity->flags & FLAG_FIRING && match->mod.grapples >> weapon & 1),
		.flying = (uint32_t)entity->powerups & match->mod.flight,
		.carried = carried(match, state, now),
	};
}

// Others see a player where the server has them, however old that is. But OpenArena
// sends a guess for one whose moves are late.
int views_age_ms(const Match *match, int client) {
	for (int axis = 0; axis < 3; axis++)
		if (fabsf(game_entity(match, client)->position.base[axis] - game_player(match, client)->origin[axis]) > 1) return LONGEST_EXTRAPOLATION_MS;
	return 0;
}
