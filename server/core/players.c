#include "players.h"

#include "game.h"
#include "level/level.h"
#include "mod.h"

// What the library has been told.
static struct Powers {
	int speed;
	bool may_teleport;
} powers[MAX_CLIENTS];

void players_start(void) {
	for (int client = 0; client < MAX_CLIENTS; client++) players_forget(client);
}

void players_forget(int client) {
	powers[client] = (struct Powers){0};
}

static void update_powers(int client) {
	const PlayerState *state = game_player(client);
	struct Powers now = {state->speed, mod.teleporter.value && state->stats[mod.teleporter.index] == mod.teleporter.value};
	if (now.speed == powers[client].speed && now.may_teleport == powers[client].may_teleport) return;
	powers[client] = now;
	sightgrid_set_powers(level.matrix->handle, client, (float)now.speed, now.may_teleport);
}

static sightgrid_player describe(int client, int now) {
	const PlayerState *state = game_player(client);
	return (sightgrid_player){
		.presence = game_is_alive(client) ? SIGHTGRID_ALIVE : game_is_playing(client) ? SIGHTGRID_DEAD : SIGHTGRID_ABSENT,
		.origin = {state->origin[0], state->origin[1], state->origin[2]},
		.velocity = {state->velocity[0], state->velocity[1], state->velocity[2]},
		.age_ms = now - state->command_time,
		.team = game_team(client),
	};
}

int players_describe(int now, sightgrid_player players[MAX_CLIENTS]) {
	int count = game_slots;
	while (count > 0 && !game_is_playing(count - 1) && !game_is_free_camera(count - 1)) count--;
	for (int client = 0; client < count; client++) {
		players[client] = describe(client, now);
		update_powers(client);
	}
	return count;
}
