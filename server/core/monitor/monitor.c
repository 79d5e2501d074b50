#include "monitor/monitor.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "match.h"

void monitor_file_opened(Match *match, const char *path, File file) {
	char log[MAX_CVAR];
	engine_cvar_text("g_log", log);
	if (path && strcmp(path, log) == 0) match->monitor.game_log = file;
}

void monitor_file_closed(Match *match, File file) {
	if (file == match->monitor.game_log) match->monitor.game_log = 0;
}

// Prints a line on the console and in the game's log. A map's name can end up in it, so it is kept to one line.
static void announce(const Monitor *monitor, char *message) {
	for (char *c = message; *c; c++)
		if ((unsigned char)*c < ' ') *c = ' ';
	engine_print("%s", message);
	char line[2 * MAX_TEXT];
	int seconds = (monitor->latest - monitor->started) / 1000;
	int size = snprintf(line, sizeof line, "%3d:%02d sightgrid: %s\n", seconds / 60, seconds % 60, message);
	if (monitor->game_log) engine_write(monitor->game_log, line, (size_t)size);
}

const char *monitor_state_name(FogState state) {
	static const char *const names[] = {[STATE_OFF] = "off", [STATE_LIMITED] = "limited", [STATE_FOG] = "fog"};
	return names[state];
}

void monitor_describe(const Monitor *monitor, char *text, size_t size) {
	static const char *const openings[] = {[STATE_OFF] = "no fog: ", [STATE_LIMITED] = "fog is limited: ", [STATE_FOG] = "fog is on"};
	snprintf(text, size, "%s%s", openings[monitor->state], monitor->why);
}

// Returns whether that is a change.
static bool set_state(Monitor *monitor, FogState state, const char *why) {
	if (state == monitor->state && strncmp(why, monitor->why, sizeof monitor->why - 1) == 0) return false;
	monitor->state = state;
	snprintf(monitor->why, sizeof monitor->why, "%s", why);
	return true;
}

void monitor_start(Match *match, int now) {
	match->monitor.started = match->monitor.latest = now;
	set_state(&match->monitor, STATE_OFF, JUST_BEGUN);
}

void monitor_frame(Match *match, int now, const char *no_fog) {
	Monitor *monitor = &match->monitor;
	monitor->latest = now;
	const char *why = no_fog ? no_fog : mod_limited(match);
	if (set_state(monitor, no_fog ? STATE_OFF : why ? STATE_LIMITED : STATE_FOG, why ? why : "")) {
		char message[MAX_TEXT + 32];
		monitor_describe(monitor, message, sizeof message);
		announce(monitor, message);
	}
	if (serverinfo_frame(&monitor->serverinfo, monitor_state_name(monitor->state)))
		engine_print("the serverinfo is too full for the key sightgrid_state, so that is left out");
}

void monitor_stop(Match *match) {
	Monitor *monitor = &match->monitor;
	char message[MAX_TEXT];
	snprintf(message, sizeof message, "%s has ended: fog withheld %" PRIu64 " of %" PRIu64, match->level.name,
		match->tally.total.withheld, match->tally.total.asked);
	announce(monitor, message);
	serverinfo_stop(&monitor->serverinfo);
	set_state(monitor, STATE_OFF, NO_MATCH);
	monitor->game_log = 0;
}
