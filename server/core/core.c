#include "core.h"

#include <signal.h>

#include "cost.h"
#include "end.h"
#include "engine.h"
#include "fog/events.h"
#include "fog/fog.h"
#include "fog/stand_ins.h"
#include "game.h"
#include "level/doors.h"
#include "level/level.h"
#include "mod.h"
#include "monitor.h"
#include "players.h"
#include "record/record.h"
#include "settings.h"
#include "sleep/downlink.h"
#include "sleep/rounds.h"
#include "sleep/sleep.h"

static bool running;

// Loading Go moves the engine's signal handlers to an alternate stack, of 32 KiB
// unless the thread has its own. On SIGTERM they shut the whole server down there.
__attribute__((constructor)) static void widen_signal_stack(void) {
	static char stack[1 << 20];
	stack_t present;
	if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
		sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
}

void core_start(int now, bool same_map) {
	running = game_start();
	if (!running) return;
	settings_register();
	mod_load();
	if (!same_map) level_load();
	players_start();
	doors_start();
	rounds_start(now);
	events_start();
	fog_start();
	sleep_start(same_map);
	monitor_start(now);
	cost_start();
}

void core_frame(int now) {
	if (!running) return;
	cost_charge(COST_SERVER);
	settings_refresh();
	if (level_update()) players_start();
	events_find();
	monitor_frame(now, fog_frame(now));
	if (settings.record.integer)
		record_frame(now);
	else
		record_stop();
	sleep_frame(now);
	end_silence(downlink_silenced(now));
	cost_charge(COST_SIGHTGRID);
}

// The engine may get here from a signal handler that interrupted the library, so this must not call it.
void core_stop(void) {
	if (!running) return;
	running = false;
	stand_ins_clear();
	record_stop();
	monitor_stop();
}

void core_overhear(int call, intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e) {
	switch (call) {
	case SYS_LOCATE_GAME_DATA:
		game_locate((char *)a, (int)b, (int)c, (char *)d, (int)e);
		stand_ins_make_way();
		break;
	case SYS_FILE_OPEN:
		if (b && (int)c != FILE_READ) monitor_file_opened((const char *)a, *(const File *)b);
		break;
	case SYS_FILE_CLOSE:
		monitor_file_closed((File)a);
		break;
	case SYS_SERVER_COMMAND:
		if (b) rounds_overhear((const char *)b);
		break;
	}
}

void core_client_left(int client) {
	if (running) sleep_forget(client);
}

void core_command(void) {
	if (engine_word_is(1, "json")) {
		monitor_print_json();
		return;
	}
	monitor_report();
	if (!running) return;
	sleep_report();
	cost_report();
}
