#include "game.h"

#include <string.h>

#include "engine.h"
#include "mod.h"

int game_slots;

static struct Data {
	char *entities, *clients;
	int entity_count, entity_size, client_size;
} data;

void game_locate(char *entities, int entity_count, int entity_size, char *clients, int client_size) {
	data = (struct Data){entities, clients, entity_count, entity_size, client_size};
}

bool game_start(void) {
	int slots = engine_cvar_number("sv_maxclients");
	game_slots = slots < MAX_CLIENTS ? slots : MAX_CLIENTS;
	return data.clients;
}

int game_entity_count(void) {
	return data.entity_count;
}

void game_extend_entities(int count) {
	if (count < data.entity_count) count = data.entity_count;
	engine(SYS_LOCATE_GAME_DATA, data.entities, (intptr_t)count, (intptr_t)data.entity_size, data.clients,
		(intptr_t)data.client_size);
}

Entity *game_entity(int number) {
	return (Entity *)(data.entities + number * data.entity_size);
}

const PlayerState *game_player(int client) {
	return (const PlayerState *)(data.clients + client * data.client_size);
}

void game_eye(int client, float eye[3]) {
	const PlayerState *state = game_player(client);
	memcpy(eye, state->origin, sizeof state->origin);
	eye[2] += (float)state->view_height;
}

// The player's state will not do: a spectator's is a copy of whoever they follow.
bool game_is_playing(int client) {
	return client < game_slots && game_entity(client)->linked;
}

bool game_is_alive(int client) {
	return game_is_playing(client) && game_player(client)->move_type == MOVE_NORMAL;
}

// Some mods take the dead out of the world too, and give them a camera.
bool game_is_free_camera(int client) {
	const PlayerState *state = game_player(client);
	return !game_is_playing(client) && state->move_type != MOVE_NORMAL && state->client == client;
}

bool game_is_bot(int client) {
	return game_entity(client)->server_flags & SERVER_FLAG_BOT;
}

int game_team(int client) {
	int team = game_player(client)->persistent[mod.team_index];
	return team > 0 && team < MOD_BITS && mod.teams >> team & 1 ? team : 0;
}
