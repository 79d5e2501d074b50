// The core's end for a stock engine: a game module that stands between the engine and the
// real game, and passes every call on. The engine unloads its game at every map change and
// restart, but Go code cannot be unloaded, so this module is linked to stay in memory.
#include "module.h"

#include <dlfcn.h>
#include <libgen.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "core.h"
#include "engine.h"
#include "wrap.h"

EXPORTED DllEntry dllEntry;
EXPORTED VmMain vmMain;

static void *library;
static VmMain *game;
static bool active; // or else the module only passes calls on

static intptr_t overhear(intptr_t call, SYS_PARAMETERS) {
	int number = (int)call;
	if (number != SYS_LOCATE_GAME_DATA && number != SYS_FILE_OPEN && number != SYS_FILE_CLOSE && number != SYS_SERVER_COMMAND &&
		number != SYS_CVAR_REGISTER)
		return engine(call, SYS_ARGUMENTS);
	intptr_t result = engine(call, SYS_ARGUMENTS);
	core_overhear(number, a, b, c, d, e);
	return result;
}

static bool engine_has_hook(void) {
	void *hook = dlopen("sightgrid-hook.so", RTLD_NOW | RTLD_NOLOAD);
	if (hook) dlclose(hook);
	return hook;
}

// Under vm_game 0, Quake3e prefers the base game's native module to a mod's own bytecode.
// If that is how it came to load this one, this puts the setting back and has the map loaded
// again. Until then there is an empty game, so that the wrong one sets no cvar and saves no score.
static bool give_way_to_bytecode(void) {
	enum { RUN_NEXT = 1 };
	char mod[MAX_CVAR], map[MAX_CVAR], text[4096];
	Dl_info self;
	engine_cvar_text("fs_game", mod);
	if (!module_is_in_quake3e() || !mod[0] || !dladdr(&library, &self)) return false;
	snprintf(text, sizeof text, "%s", self.dli_fname);
	if (strcasecmp(basename(dirname(text)), mod) == 0) return false;

	engine_cvar_text("mapname", map);
	snprintf(text, sizeof text, "set vm_game 2; %s \"%s\"\n", engine_cvar_number("sv_cheats") ? "devmap" : "map", map);
	engine(SYS_CONSOLE_COMMAND, (intptr_t)RUN_NEXT, text);
	if (!engine_has_hook())
		engine_print("no fog: the module is not installed in %s. A mod that is only bytecode needs an engine from server/build-engine", mod);
	static char nothing[MAX_CLIENTS][1024];
	engine(SYS_LOCATE_GAME_DATA, nothing, (intptr_t)0, sizeof *nothing, nothing, sizeof *nothing);
	return true;
}

// The game counts on zeroed globals. It is unloaded here and not at
// shutdown, which an error can bring about from inside the game's own code.
static void load_game(void) {
	game = NULL;
	active = false;
	if (give_way_to_bytecode()) return;
	const char *problem = wrap(&library, "qagame-real.so", (Syscall *)overhear, &game);
	if (!problem) return;
	char line[MAX_TEXT];
	snprintf(line, sizeof line, "sightgrid: %s", problem);
	engine(SYS_ERROR, line);
}

// A module is not told which snapshots a client has.
static void report_move(int client) {
	Move move;
	engine(SYS_LAST_MOVE, (intptr_t)client, &move);
	core_client_moved(client, move.time, UNKNOWN_TIME);
}

void dllEntry(Syscall *syscall) {
	engine = syscall;
}

intptr_t vmMain(int call, int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l) {
	module_end_silence();
	if (call == CALL_INIT) load_game();
	if (!game) return 0;
	if (active && call == CALL_SHUTDOWN) core_stop();
	if (active && call == CALL_CONSOLE_COMMAND && engine_word_is(0, "sightgrid")) {
		core_command();
		return true;
	}

	intptr_t result = game(call, a, b, c, d, e, f, g, h, i, j, k, l);

	if (call == CALL_INIT) active = !engine_has_hook();
	if (!active) return result;
	if (call == CALL_INIT) core_start(a, c);
	if (call == CALL_CLIENT_CONNECT || call == CALL_USERINFO_CHANGED) module_read_userinfo(a);
	if (call == CALL_CLIENT_MOVE) report_move(a);
	if (call == CALL_CLIENT_DISCONNECT) core_client_left(a);
	if (call == CALL_RUN_FRAME) core_frame(a);
	return result;
}
