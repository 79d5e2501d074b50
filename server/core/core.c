#include "core.h"

#include <signal.h>

#include "cost.h"
#include "end.h"
#include "engine.h"
#include "fog/events.h"
#include "fog/fog.h"
#include "fog/lag.h"
#include "fog/stand_ins.h"
#include "game.h"
#include "level/doors.h"
#include "level/level.h"
#include "match.h"
#include "mod.h"
#include "mod_check.h"
#include "monitor/monitor.h"
#include "monitor/status.h"
#include "monitor/tally.h"
#include "players.h"
#include "record/record.h"
#include "settings.h"
#include "sleep/downlink.h"
#include "sleep/rounds.h"
#include "sleep/sleep.h"

// The core's only state. Go code cannot be unloaded, so this lasts from map to map, and each part resets itself in core_start.
static Match match = {.monitor.why = NO_MATCH};

__attribute__((destructor)) static void stop_compiling(void) {
	level_abandon(&match);
}

// Loading Go moves the engine's signal handlers to an alternate stack, of 32 KiB
// unless the thread has its own. On SIGTERM they shut the whole server down there.
__attribute__((constructor)) static void widen_signal_stack(void) {
	static char stack[1 << 20];
	stack_t present;
	if (sigaltstack(NULL, &present) == 0 && present.ss_flags & SS_DISABLE)
		sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
}

void core_start(int now, bool same_map) {
	match.running = game_start(&match);
	if (!match.running) return;
	settings_register(&match.settings);
	mod_load(&match);
	mod_check_start(&match);
	level_start(&match, same_map);
	players_start(&match);
	doors_start(&match);
	rounds_start(&match, now);
	events_start(&match);
	fog_start(&match);
	sleep_start(&match, same_map);
	tally_start(&match);
	monitor_start(&match, now);
	cost_start(&match);
}

void core_frame(int now) {
	if (!match.running) return;
	cost_charge(&match, COST_SERVER);
	settings_refresh(&match.settings);
	mod_refresh(&match);
	mod_check_frame(&match);
	if (level_update(&match)) players_start(&match);
	events_find(&match);
	monitor_frame(&match, now, fog_frame(&match, now));
	tally_frame(&match);
	if (match.settings.record.integer)
		record_frame(&match, now);
	else
		record_stop(&match);
	sleep_frame(&match, now);
	record_sleeps(&match, now);
	uint64_t silenced = downlink_silenced(&match, now);
	end_silence(&match, silenced);
	lag_excuse(&match, silenced);
	cost_charge(&match, COST_SIGHTGRID);
}

// The engine may get here from a signal handler that interrupted the library, so this must not call it.
void core_stop(void) {
	if (!match.running) return;
	match.running = false;
	stand_ins_clear(&match);
	level_stop(&match);
	record_stop(&match);
	monitor_stop(&match);
}

void core_overhear(int call, intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e) {
	switch (call) {
	case SYS_LOCATE_GAME_DATA:
		game_locate(&match, (char *)a, (int)b, (int)c, (char *)d, (int)e);
		stand_ins_make_way(&match);
		break;
	case SYS_CVAR_REGISTER:
		if (b) mod_overhear_cvar(&match, (const char *)b);
		break;
	case SYS_FILE_OPEN:
		if (b && (int)c != FILE_READ) monitor_file_opened(&match, (const char *)a, *(const File *)b);
		break;
	case SYS_FILE_CLOSE:
		monitor_file_closed(&match, (File)a);
		break;
	case SYS_SERVER_COMMAND:
		if (b) rounds_overhear(&match, (const char *)b);
		break;
	}
}

void core_client_moved(int client, int stamp, int newest_snapshot) {
	if (match.running) lag_note_move(&match, client, stamp, newest_snapshot);
}

void core_client_left(int client) {
	if (!match.running) return;
	lag_forget(&match, client);
	sleep_forget(&match, client);
	tally_forget(&match, client);
}

void core_command(void) {
	if (engine_word_is(1, "json")) {
		status_print_json(&match);
		return;
	}
	status_print(&match);
	if (!match.running) return;
	sleep_report(&match);
	cost_report(&match);
}
