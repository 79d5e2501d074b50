#include "players.h"

#include "game.h"
#include "level/level.h"
#include "match.h"
#include "mod.h"

void players_start(Match *match) {
	for (int client = 0; client < MAX_CLIENTS; client++) players_forget(match, client);
}

void players_forget(Match *match, int client) {
	match->powers[client] = (Powers){0};
}

static void update_powers(Match *match, int client) {
	const PlayerState *state = game_player(match, client);
	Powers now = {state->speed, match->mod.teleporter.value && state->stats[match->mod.teleporter.index] == match->mod.teleporter.value};
	if (now.speed == match->powers[client].speed && now.may_teleport == match->powers[client].may_teleport) return;
	match->powers[client] = now;
	sightgrid_set_powers(match->level.matrix->handle, client, (float)now.speed, now.may_teleport);
}

static sightgrid_player describe(const Match *match, int client, int now) {
	const PlayerState *state = game_player(match, client);
	return (sightgrid_player){
		.presence = game_is_alive(match, client) ? SIGHTGRID_ALIVE : game_is_playing(match, client) ? SIGHTGRID_DEAD : SIGHTGRID_ABSENT,
		.origin = {state->origin[0], state->origin[1], state->origin[2]},
		.velocity = {state->velocity[0], state->velocity[1], state->velocity[2]},
		.age_ms = now - state->command_time,
		.team = game_team(match, client),
	};
}

int players_describe(Match *match, int now, sightgrid_player players[MAX_CLIENTS]) {
	int count = match->game.slots;
	while (count > 0 && !game_is_playing(match, count - 1) && !game_is_free_camera(match, count - 1)) count--;
	for (int client = 0; client < count; client++) {
		players[client] = describe(match, client, now);
		update_powers(match, client);
	}
	return count;
}
