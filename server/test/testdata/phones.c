// A game module that stands outside ours and plays the part of people's phones,
// which a server without networking cannot have. A phone holds its keys, reads the
// commands that the engine queues for it, and is silent while it sleeps.
//
//   phone USERINFO        joins
//   userinfo N USERINFO   changes its userinfo
//   mute N                loses its signal
//   ping N MS             has that ping, though its moves are not late
//   stamps N MS           stamps its moves that much early
//   stubborn N            stops obeying sleep commands
//   hold N RUN JUMP FIRE  holds down its keys, each 0 or 1
//   place N X Y Z YAW     puts any client there, at rest
//   arm N WEAPON          puts a weapon in its hand
//   skulls N COUNT        gives it skulls, as in Harvester
//   snapshot N            prints the entities in the last snapshot of a bot or phone
//   event N EVENT VALUE   has an event, with a parameter
//   memory                prints the server's resident kilobytes, threads and open files
#include <dirent.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "engine.h"

enum { CALL_CLIENT_BEGIN = 3 };
enum { SYS_SET_USERINFO = 21, SYS_NEW_CLIENT = 34, SYS_SNAPSHOT_ENTITY = 209, SYS_NEXT_COMMAND = 210, SYS_MOVE = 211 };

EXPORTED DllEntry dllEntry;
EXPORTED VmMain vmMain;

static void *library;
static VmMain *module;

// Where the fields that only the tests touch lie in a PlayerState, in ints.
enum { DELTA_YAW = 15, EVENT_COUNT = 27, EVENTS = 28, EVENT_PARAMETERS = 30, WEAPON = 36, OWNED_WEAPONS = 48, AMMO = 94, SKULLS = 110 };

static char *entities, *clients;
static int entity_size, client_size;

static struct {
	bool joined, stubborn;
	int silent_until, ping, early;
	int run, jump, fire, weapon;
	int event, parameter; // for the next frame
} phones[MAX_CLIENTS];

static intptr_t tell(int call, int client, int first_time) {
	return module(call, client, first_time, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
}

static const char *argument(int index) {
	static char text[MAX_INFO];
	engine(SYS_ARGV, (intptr_t)index, text, sizeof text);
	return text;
}

static void set_userinfo(int client, const char *extra) {
	char info[2 * MAX_INFO];
	snprintf(info, sizeof info, "\\ip\\localhost\\cl_guid\\%032d\\name\\phone%d%s", client, client, extra);
	engine(SYS_SET_USERINFO, (intptr_t)client, info);
}

static PlayerState *state_of(int client) {
	return (PlayerState *)(clients + client * client_size);
}

static void place(int client) {
	PlayerState *state = state_of(client);
	for (int axis = 0; axis < 3; axis++) {
		state->origin[axis] = strtof(argument(2 + axis), NULL);
		state->velocity[axis] = 0;
	}
	Move last;
	engine(SYS_LAST_MOVE, (intptr_t)client, &last);
	((int *)state)[DELTA_YAW] = atoi(argument(5)) * 65536 / 360 - last.angles[1];
}

static void arm(int client, int weapon) {
	int *state = (int *)state_of(client);
	phones[client].weapon = state[WEAPON] = weapon;
	state[OWNED_WEAPONS] |= 1 << weapon;
	state[AMMO + weapon] = 200;
}

// Only players, events and stand-ins are of interest.
static void print_snapshot(int client) {
	for (intptr_t i = 0, number; (number = (int)engine(SYS_SNAPSHOT_ENTITY, (intptr_t)client, i)) >= 0; i++) {
		const Entity *e = (const Entity *)(entities + number * entity_size);
		const Trajectory *at = &e->position;
		bool moves = at->delta[0] || at->delta[1] || at->delta[2] || e->rotation.base[0] || e->rotation.base[1];
		if (number < MAX_CLIENTS || e->type > ENTITY_EVENT || e->type == ENTITY_INVISIBLE)
			engine_print("%d has entity %d type %d parameter %d loop %d source %d client %d weapon %d moves %d at %.0f %.0f %.0f", client,
				(int)number, e->type & 0xFF, e->event_parameter, e->loop_sound, e->source, e->client, e->weapon, moves, at->base[0], at->base[1],
				at->base[2]);
		if (e->event && e->type < ENTITY_EVENT) engine_print("%d has event %d in entity %d", client, e->event & EVENT_NUMBER, (int)number);
	}
}

static int entries(const char *path) {
	int count = 0;
	DIR *folder = opendir(path);
	for (struct dirent *entry; (entry = readdir(folder));) count += entry->d_name[0] != '.';
	closedir(folder);
	return count;
}

static bool run_command(void) {
	if (engine_word_is(0, "phone")) {
		int client = (int)engine(SYS_NEW_CLIENT);
		set_userinfo(client, argument(1));
		const char *refusal = (const char *)tell(CALL_CLIENT_CONNECT, client, true);
		if (refusal) engine(SYS_ERROR, refusal);
		tell(CALL_CLIENT_BEGIN, client, 0);
		phones[client].joined = true;
	} else if (engine_word_is(0, "userinfo")) {
		int client = atoi(argument(1));
		set_userinfo(client, argument(2));
		tell(CALL_USERINFO_CHANGED, client, 0);
	} else if (engine_word_is(0, "mute")) {
		phones[atoi(argument(1))].silent_until = INT32_MAX;
	} else if (engine_word_is(0, "ping")) {
		int client = atoi(argument(1));
		phones[client].ping = atoi(argument(2));
	} else if (engine_word_is(0, "stamps")) {
		int client = atoi(argument(1));
		phones[client].early = atoi(argument(2));
	} else if (engine_word_is(0, "stubborn")) {
		phones[atoi(argument(1))].stubborn = true;
	} else if (engine_word_is(0, "hold")) {
		int client = atoi(argument(1));
		phones[client].run = atoi(argument(2));
		phones[client].jump = atoi(argument(3));
		phones[client].fire = atoi(argument(4));
	} else if (engine_word_is(0, "place")) {
		place(atoi(argument(1)));
	} else if (engine_word_is(0, "arm")) {
		int client = atoi(argument(1));
		arm(client, atoi(argument(2)));
	} else if (engine_word_is(0, "skulls")) {
		int *state = (int *)state_of(atoi(argument(1)));
		state[SKULLS] = atoi(argument(2));
	} else if (engine_word_is(0, "snapshot")) {
		print_snapshot(atoi(argument(1)));
	} else if (engine_word_is(0, "event")) {
		int client = atoi(argument(1));
		phones[client].event = atoi(argument(2));
		phones[client].parameter = atoi(argument(3));
	} else if (engine_word_is(0, "memory")) {
		long pages = 0;
		FILE *statm = fopen("/proc/self/statm", "r");
		if (fscanf(statm, "%*d %ld", &pages) == 1)
			engine_print("resident %ld threads %d files %d", pages * sysconf(_SC_PAGESIZE) / 1024, entries("/proc/self/task"),
				entries("/proc/self/fd"));
		fclose(statm);
	} else {
		return false;
	}
	return true;
}

static void read_commands(int client, int now) {
	char command[MAX_INFO];
	int sleep_ms;
	while (engine(SYS_NEXT_COMMAND, (intptr_t)client, command, sizeof command)) {
		if (sscanf(command, "sleep %d", &sleep_ms) != 1) continue;
		engine_print("phone %d hears \"%s\"", client, command);
		if (phones[client].silent_until <= now && !phones[client].stubborn) phones[client].silent_until = now + sleep_ms;
	}
}

static void move(int client, int now) {
	Move keys = {.time = now - phones[client].early, .buttons = phones[client].fire, .weapon = (int8_t)phones[client].weapon,
		.forward = phones[client].run ? INT8_MAX : 0, .up = phones[client].jump ? INT8_MAX : 0};
	state_of(client)->ping = phones[client].ping;
	if (now >= phones[client].silent_until) engine(SYS_MOVE, (intptr_t)client, &keys);
	if (!phones[client].event) return;
	int *state = (int *)state_of(client), turn = state[EVENT_COUNT]++ % 2;
	state[EVENTS + turn] = phones[client].event;
	state[EVENT_PARAMETERS + turn] = phones[client].parameter;
	phones[client].event = 0;
}

// ioquake3 keeps a phone's last snapshot where `snapshot` can read it only if the phone passes for a bot.
static void pass_for_bots(bool pass) {
	static bool passing;
	char version[MAX_CVAR];
	engine_cvar_text("version", version);
	if (strstr(version, "1.32e")) return;
	for (int client = 0; pass != passing && client < MAX_CLIENTS; client++) {
		int *flags = &((Entity *)(entities + client * entity_size))->server_flags;
		if (phones[client].joined) *flags = pass ? *flags | SERVER_FLAG_BOT : *flags & ~SERVER_FLAG_BOT;
	}
	passing = pass;
}

static intptr_t overhear(intptr_t call, SYS_PARAMETERS) {
	if ((int)call == SYS_LOCATE_GAME_DATA) {
		entities = (char *)a;
		entity_size = (int)c;
		clients = (char *)d;
		client_size = (int)e;
	}
	return engine(call, SYS_ARGUMENTS);
}

void dllEntry(Syscall *syscall) {
	engine = syscall;
	library = dlopen("$ORIGIN/module.so", RTLD_NOW);
	module = (VmMain *)dlsym(library, "vmMain");
	((DllEntry *)dlsym(library, "dllEntry"))((Syscall *)overhear);
}

// Ours is unloaded whenever the engine would have unloaded it.
__attribute__((destructor)) static void unload(void) {
	dlclose(library);
}

intptr_t vmMain(int call, int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l) {
	pass_for_bots(false);
	if (call == CALL_CONSOLE_COMMAND && run_command()) return true;
	for (int client = 0; call == CALL_RUN_FRAME && client < MAX_CLIENTS; client++)
		if (phones[client].joined) move(client, a);
	intptr_t result = module(call, a, b, c, d, e, f, g, h, i, j, k, l);
	if (call == CALL_RUN_FRAME) pass_for_bots(true);
	if (call == CALL_CLIENT_DISCONNECT) phones[a].joined = false;
	for (int client = 0; call == CALL_RUN_FRAME && client < MAX_CLIENTS; client++)
		if (phones[client].joined) read_commands(client, a);
	return result;
}
