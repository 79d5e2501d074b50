#include "monitor.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "fog/fog.h"
#include "game.h"
#include "level/level.h"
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
__attribute__((format(printf, 2, 3))) static void announce(const Match *match, const char *format, ...) {
	char message[MAX_TEXT + 64], line[sizeof message + 64];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(message, sizeof message, format, arguments);
	va_end(arguments);
	for (char *c = message; *c; c++)
		if ((unsigned char)*c < ' ') *c = ' ';
	engine_print("%s", message);
	int seconds = (match->monitor.latest - match->monitor.started) / 1000;
	int size = snprintf(line, sizeof line, "%3d:%02d sightgrid: %s\n", seconds / 60, seconds % 60, message);
	if (match->monitor.game_log) engine_write(match->monitor.game_log, line, (size_t)size);
}

void monitor_start(Match *match, int now) {
	match->monitor.started = match->monitor.latest = now;
	strcpy(match->monitor.why, "the match has just begun");
}

void monitor_frame(Match *match, int now, const char *no_fog) {
	match->monitor.latest = now;
	match->monitor.players = 0;
	for (int client = 0; client < match->game.slots; client++) match->monitor.players += game_is_playing(match, client);
	if (strncmp(no_fog ? no_fog : "", match->monitor.why, sizeof match->monitor.why - 1) == 0) return;
	snprintf(match->monitor.why, sizeof match->monitor.why, "%s", no_fog ? no_fog : "");
	engine_publish("sightgrid_state", no_fog ? "off" : "fog");
	if (no_fog)
		announce(match, "no fog: %s", match->monitor.why);
	else
		announce(match, "fog is on");
}

void monitor_stop(Match *match) {
	announce(match, "%s has ended: fog withheld %" PRIu64 " of %" PRIu64, match->level.name, match->fog.totals.withheld, match->fog.totals.asked);
	engine_publish("sightgrid_state", "off");
	strcpy(match->monitor.why, NO_MATCH);
	match->monitor.players = 0;
	match->monitor.game_log = 0;
}

void monitor_report(const Match *match) {
	if (match->monitor.why[0])
		engine_print("no fog: %s", match->monitor.why);
	else
		engine_print("fog is on, and has withheld %" PRIu64 " of %" PRIu64, match->fog.totals.withheld, match->fog.totals.asked);
}

// The console takes ^ for a colour, so that is escaped too. So is each byte beyond ASCII, which may not be UTF-8.
static void escape_json(const char *text, char *escaped, size_t size) {
	for (const char *last = escaped + size - sizeof "\\u0000"; *text && escaped <= last; text++) {
		unsigned char c = (unsigned char)*text;
		if (c < ' ' || c > '~' || strchr("\"\\^", c))
			escaped += sprintf(escaped, "\\u%04x", c);
		else
			*escaped++ = (char)c;
	}
	*escaped = '\0';
}

void monitor_print_json(const Match *match) {
	char reason[768], line[1024]; // rcon's answers come in packets of about 1,000 bytes
	escape_json(match->monitor.why, reason, sizeof reason);
	snprintf(line, sizeof line, "{\"fog\":%s,\"why\":\"%s\",\"players\":%d,\"asked\":%" PRIu64 ",\"withheld\":%" PRIu64 "}\n",
		match->monitor.why[0] ? "false" : "true", reason, match->monitor.players, match->fog.totals.asked, match->fog.totals.withheld);
	engine(SYS_PRINT, line);
}
