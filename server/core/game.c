#include "game.h"

#include <string.h>

#include "engine.h"
#include "match.h"
#include "mod.h"

void game_locate(Match *match, char *entities, int entity_count, int entity_size, char *clients, int client_size) {
	match->game = (Game){entities, clients, entity_count, entity_size, client_size, match->game.slots};
}

bool game_start(Match *match) {
	int slots = engine_cvar_number("sv_maxclients");
	match->game.slots = slots < MAX_CLIENTS ? slots : MAX_CLIENTS;
	return match->game.clients;
}

int game_entity_count(const Match *match) {
	return match->game.entity_count;
}

void game_extend_entities(const Match *match, int count) {
	if (count < match->game.entity_count) count = match->game.entity_count;
	engine(SYS_LOCATE_GAME_DATA, match->game.entities, (intptr_t)count, (intptr_t)match->game.entity_size, match->game.clients,
		(intptr_t)match->game.client_size);
}

Entity *game_entity(const Match *match, int number) {
	return (Entity *)(match->game.entities + number * match->game.entity_size);
}

const PlayerState *game_player(const Match *match, int client) {
	return (const PlayerState *)(match->game.clients + client * match->game.client_size);
}

void game_eye(const Match *match, int client, float eye[3]) {
	const PlayerState *state = game_player(match, client);
	memcpy(eye, state->origin, sizeof state->origin);
	eye[2] += (float)state->view_height;
}

// The player's state will not do: a spectator's is a copy of whoever they follow.
bool game_is_playing(const Match *match, int client) {
	return client < match->game.slots && game_entity(match, client)->linked;
}

bool game_is_alive(const Match *match, int client) {
	return game_is_playing(match, client) && game_player(match, client)->move_type == MOVE_NORMAL;
}

// Some mods take the dead out of the world too, and give them a camera.
bool game_is_free_camera(const Match *match, int client) {
	const PlayerState *state = game_player(match, client);
	return !game_is_playing(match, client) && state->move_type != MOVE_NORMAL && state->client == client;
}

bool game_is_bot(const Match *match, int client) {
	return game_entity(match, client)->server_flags & SERVER_FLAG_BOT;
}

int game_team(const Match *match, int client) {
	int team = game_player(match, client)->persistent[match->mod.team_index];
	return team > 0 && team < MOD_BITS && match->mod.teams >> team & 1 ? team : 0;
}

bool game_predicts_event(const Match *match, int client) {
	return !game_player(match, client)->external_event;
}

void game_end_event(const Match *match, int client) {
	game_entity(match, client)->event = 0;
	((PlayerState *)game_player(match, client))->external_event = 0;
}
