#include "game.h"

#include <dlfcn.h>
#include <stdarg.h>

#include "engine.h"

// A fixed name beside this module, and no cvar: remote admins can set those.
static const char game_path[] = "$ORIGIN/qagame-real.so";

VmMain *game;

static void *library;
static DllEntry *give_engine;

static struct {
	const char *entities, *clients;
	int entity_count, entity_size, client_size;
} data;

static intptr_t overhear(intptr_t call, ...) {
	intptr_t a[SYS_ARGUMENTS];
	va_list arguments;
	va_start(arguments, call);
	for (int i = 0; i < SYS_ARGUMENTS; i++) a[i] = va_arg(arguments, intptr_t);
	va_end(arguments);

	if ((int)call == SYS_LOCATE_GAME_DATA) {
		data.entities = (const char *)a[0];
		data.entity_count = (int)a[1];
		data.entity_size = (int)a[2];
		data.clients = (const char *)a[3];
		data.client_size = (int)a[4];
	}
	return engine(call, a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11], a[12], a[13], a[14]);
}

void game_load(void) {
	// The game counts on zeroed globals. It is unloaded here and not at
	// shutdown, which an error can bring about from inside the game's own code.
	game = NULL;
	if (library) dlclose(library);
	library = dlopen(game_path, RTLD_NOW);
	if (!library) {
		engine_fail(dlerror());
		return;
	}
	give_engine = (DllEntry *)dlsym(library, "dllEntry");
	VmMain *entry = (VmMain *)dlsym(library, "vmMain");
	bool is_this_module = dlsym(library, "sightgrid_decide"); // which would load itself for ever
	if (!give_engine || !entry || is_this_module) {
		engine_fail("qagame-real.so must be the game's own module");
		return;
	}
	give_engine(overhear);
	game = entry;
}

// Bots make thousands of calls a frame. From here on they go straight to the engine.
void game_started(void) {
	if (!data.clients) engine_fail("the game did not say where its players are");
	give_engine(engine);
}

int game_entity_count(void) {
	return data.entity_count;
}

const Entity *game_entity(int number) {
	return (const Entity *)(data.entities + number * data.entity_size);
}

const PlayerState *game_player(int client) {
	return (const PlayerState *)(data.clients + client * data.client_size);
}

// The player's state will not do: a spectator's is a copy of whoever they follow.
bool game_is_playing(int client) {
	return game_entity(client)->linked;
}

bool game_is_alive(int client) {
	return game_is_playing(client) && game_player(client)->move_type == MOVE_NORMAL;
}

bool game_is_bot(int client) {
	return game_entity(client)->server_flags & SERVER_FLAG_BOT;
}

int game_team(int client) {
	int team = game_player(client)->team;
	return team == TEAM_RED || team == TEAM_BLUE ? team : 0;
}
