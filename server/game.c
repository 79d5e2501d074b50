#include "game.h"

#include <stdlib.h>

#include "engine.h"
#include "wrap.h"

VmMain *game;
int game_slots;

static void *library;

void (*game_on_event)(Entity *event);
void (*game_on_command)(const char *command);

static struct {
	char *entities, *clients;
	int entity_count, entity_size, client_size;
} data;

static intptr_t overhear(intptr_t call, SYS_PARAMETERS) {
	if ((int)call == SYS_LOCATE_GAME_DATA) {
		data.entities = (char *)a;
		data.entity_count = (int)b;
		data.entity_size = (int)c;
		data.clients = (char *)d;
		data.client_size = (int)e;
	} else if ((int)call == SYS_LINK_ENTITY && game_on_event && ((Entity *)a)->type > ENTITY_EVENT) {
		game_on_event((Entity *)a);
	} else if ((int)call == SYS_SERVER_COMMAND && game_on_command) {
		game_on_command((const char *)b);
	}
	return engine(call, SYS_ARGUMENTS);
}

void game_load(void) {
	// The game counts on zeroed globals. It is unloaded here and not at
	// shutdown, which an error can bring about from inside the game's own code.
	game = NULL;
	game_on_event = NULL;
	const char *problem = wrap(&library, "qagame-real.so", (Syscall *)overhear, &game);
	if (problem) engine_fail(problem);
}

void game_started(void) {
	if (!data.clients) engine_fail("the game did not say where its players are");
	char slots[MAX_CVAR];
	engine_cvar_text("sv_maxclients", slots);
	game_slots = atoi(slots);
}

int game_entity_count(void) {
	return data.entity_count;
}

Entity *game_entity(int number) {
	return (Entity *)(data.entities + number * data.entity_size);
}

const PlayerState *game_player(int client) {
	return (const PlayerState *)(data.clients + client * data.client_size);
}

// The player's state will not do: a spectator's is a copy of whoever they follow.
bool game_is_playing(int client) {
	return client < game_slots && game_entity(client)->linked;
}

bool game_is_alive(int client) {
	return game_is_playing(client) && game_player(client)->move_type == MOVE_NORMAL;
}

bool game_is_free_camera(int client) {
	return !game_is_playing(client) && game_player(client)->move_type == MOVE_SPECTATOR;
}

bool game_is_bot(int client) {
	return game_entity(client)->server_flags & SERVER_FLAG_BOT;
}

int game_team(int client) {
	int team = game_player(client)->team;
	return team == TEAM_RED || team == TEAM_BLUE ? team : 0;
}
