// A game module that stands outside ours and plays the part of people's phones,
// which a server without networking cannot have. A phone stands still, reads the
// commands that the engine queues for it, and is silent while it sleeps.
//
//   phone USERINFO        joins
//   userinfo N USERINFO   changes its userinfo
//   mute N                loses its signal
//   memory                prints the server's resident kilobytes
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "engine.h"

enum { CALL_CLIENT_BEGIN = 3 };
enum { SYS_SET_USERINFO = 21, SYS_NEW_CLIENT = 34, SYS_NEXT_COMMAND = 210, SYS_MOVE = 211 };

EXPORTED DllEntry dllEntry;
EXPORTED VmMain vmMain;

static void *library;
static VmMain *module;

static struct {
	bool joined;
	int silent_until;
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

static bool run_command(void) {
	if (engine_command_is("phone")) {
		int client = (int)engine(SYS_NEW_CLIENT);
		set_userinfo(client, argument(1));
		const char *refusal = (const char *)tell(CALL_CLIENT_CONNECT, client, true);
		if (refusal) engine_fail(refusal);
		tell(CALL_CLIENT_BEGIN, client, 0);
		phones[client].joined = true;
	} else if (engine_command_is("userinfo")) {
		int client = atoi(argument(1));
		set_userinfo(client, argument(2));
		tell(CALL_USERINFO_CHANGED, client, 0);
	} else if (engine_command_is("mute")) {
		phones[atoi(argument(1))].silent_until = INT32_MAX;
	} else if (engine_command_is("memory")) {
		long pages = 0;
		FILE *statm = fopen("/proc/self/statm", "r");
		if (fscanf(statm, "%*d %ld", &pages) == 1) engine_print("resident %ld", pages * sysconf(_SC_PAGESIZE) / 1024);
		fclose(statm);
	} else {
		return false;
	}
	return true;
}

static void play(int client, int now) {
	char command[MAX_INFO];
	int sleep_ms;
	while (engine(SYS_NEXT_COMMAND, (intptr_t)client, command, sizeof command)) {
		if (sscanf(command, "sleep %d", &sleep_ms) != 1) continue;
		engine_print("phone %d hears \"%s\"", client, command);
		if (phones[client].silent_until <= now) phones[client].silent_until = now + sleep_ms;
	}
	int move[6] = {now};
	if (now >= phones[client].silent_until) engine(SYS_MOVE, (intptr_t)client, move);
}

void dllEntry(Syscall *syscall) {
	engine = syscall;
	library = dlopen("$ORIGIN/module.so", RTLD_NOW);
	module = (VmMain *)dlsym(library, "vmMain");
	((DllEntry *)dlsym(library, "dllEntry"))(syscall);
}

// Ours is unloaded whenever the engine would have unloaded it.
__attribute__((destructor)) static void unload(void) {
	dlclose(library);
}

intptr_t vmMain(int call, int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l) {
	if (call == CALL_CONSOLE_COMMAND && run_command()) return true;
	intptr_t result = module(call, a, b, c, d, e, f, g, h, i, j, k, l);
	if (call == CALL_CLIENT_DISCONNECT) phones[a].joined = false;
	for (int client = 0; call == CALL_RUN_FRAME && client < MAX_CLIENTS; client++)
		if (phones[client].joined) play(client, a);
	return result;
}
