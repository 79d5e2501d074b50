// A game module for ioquake3 that stands between the engine and the real game.
// It passes every call on, and after each frame decides whom each client is
// sent, and who sleeps.
//
// The engine unloads its game at every map change and restart, but Go code
// cannot be unloaded. So this module is linked to stay in memory, and each part
// resets itself in CALL_INIT.
#include <signal.h>

#include "cost.h"
#include "doors.h"
#include "downlink.h"
#include "engine.h"
#include "fog.h"
#include "game.h"
#include "level.h"
#include "players.h"
#include "record.h"
#include "rounds.h"
#include "settings.h"
#include "sleep.h"

EXPORTED DllEntry dllEntry;
EXPORTED VmMain vmMain;

// Loading Go moves the engine's signal handlers to an alternate stack, of 32 KiB
// unless the thread has its own. On SIGTERM they shut the whole server down there.
static void widen_signal_stack(void) {
	static char stack[1 << 20];
	stack_t present;
	if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
		sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
}

static void start_match(int now, bool same_map) {
	game_started();
	bool changed = settings_register();
	if (!same_map) level_load();
	players_start();
	doors_start();
	rounds_start(now);
	fog_start();
	sleep_start(same_map);
	if (changed || !same_map) sleep_configure();
	cost_start();
}

static void end_frame(int now) {
	if (settings_refresh()) sleep_configure();
	fog_frame(now);
	if (settings.record.integer)
		record_frame(now);
	else
		record_stop();
	sleep_frame(now);
	downlink_mute(now);
}

void dllEntry(Syscall *syscall) {
	engine = syscall;
	widen_signal_stack();
}

intptr_t vmMain(int call, int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l) {
	downlink_unmute();
	if (call == CALL_INIT) game_load();
	if (!game) return 0;
	if (call == CALL_CONSOLE_COMMAND && engine_command_is("sightgrid")) {
		fog_report();
		sleep_report();
		cost_report();
		return true;
	}

	if (call == CALL_BOT_FRAME) cost_charge(COST_ENGINE); // bots think first in a frame
	intptr_t result = game(call, a, b, c, d, e, f, g, h, i, j, k, l);

	switch (call) {
	case CALL_INIT:
		start_match(a, c);
		break;
	case CALL_SHUTDOWN: // perhaps from a signal handler that interrupted the library, so it must not be called
		record_stop();
		break;
	case CALL_CLIENT_CONNECT:
		if (!result) players_read_userinfo(a); // a result is a refusal
		break;
	case CALL_USERINFO_CHANGED:
		players_read_userinfo(a);
		break;
	case CALL_CLIENT_DISCONNECT:
		sleep_forget(a);
		break;
	case CALL_RUN_FRAME:
		cost_charge(COST_GAME);
		end_frame(a);
		cost_charge(COST_MODULE);
		break;
	}
	return result;
}
