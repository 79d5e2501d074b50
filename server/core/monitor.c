#include "monitor.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "fog/fog.h"
#include "game.h"
#include "level/level.h"

#define NO_MATCH "no match is being played"

static char why[MAX_TEXT] = NO_MATCH; // there is no fog; empty while there is
static int started, latest;           // on the game's clock
static int players;

// The game's own handle on its log. Writing through another could split a line that the game has buffered.
static File game_log;

void monitor_file_opened(const char *path, File file) {
	char log[MAX_CVAR];
	engine_cvar_text("g_log", log);
	if (path && strcmp(path, log) == 0) game_log = file;
}

void monitor_file_closed(File file) {
	if (file == game_log) game_log = 0;
}

// Prints a line on the console and in the game's log. A map's name can end up in it, so it is kept to one line.
__attribute__((format(printf, 1, 2))) static void announce(const char *format, ...) {
	char message[MAX_TEXT + 64], line[sizeof message + 64];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(message, sizeof message, format, arguments);
	va_end(arguments);
	for (char *c = message; *c; c++)
		if ((unsigned char)*c < ' ') *c = ' ';
	engine_print("%s", message);
	int seconds = (latest - started) / 1000;
	int size = snprintf(line, sizeof line, "%3d:%02d sightgrid: %s\n", seconds / 60, seconds % 60, message);
	if (game_log) engine_write(game_log, line, (size_t)size);
}

void monitor_start(int now) {
	started = latest = now;
	strcpy(why, "the match has just begun");
}

void monitor_frame(int now, const char *no_fog) {
	latest = now;
	players = 0;
	for (int client = 0; client < game_slots; client++) players += game_is_playing(client);
	if (strncmp(no_fog ? no_fog : "", why, sizeof why - 1) == 0) return;
	snprintf(why, sizeof why, "%s", no_fog ? no_fog : "");
	engine_publish("sightgrid_state", no_fog ? "off" : "fog");
	if (no_fog)
		announce("no fog: %s", why);
	else
		announce("fog is on");
}

void monitor_stop(void) {
	announce("%s has ended: fog withheld %" PRIu64 " of %" PRIu64, level.name, fog_totals.withheld, fog_totals.asked);
	engine_publish("sightgrid_state", "off");
	strcpy(why, NO_MATCH);
	players = 0;
	game_log = 0;
}

void monitor_report(void) {
	if (why[0])
		engine_print("no fog: %s", why);
	else
		engine_print("fog is on, and has withheld %" PRIu64 " of %" PRIu64, fog_totals.withheld, fog_totals.asked);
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

void monitor_print_json(void) {
	char reason[768], line[1024]; // rcon's answers come in packets of about 1,000 bytes
	escape_json(why, reason, sizeof reason);
	snprintf(line, sizeof line, "{\"fog\":%s,\"why\":\"%s\",\"players\":%d,\"asked\":%" PRIu64 ",\"withheld\":%" PRIu64 "}\n",
		why[0] ? "false" : "true", reason, players, fog_totals.asked, fog_totals.withheld);
	engine(SYS_PRINT, line);
}
