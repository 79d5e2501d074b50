#include "monitor/status.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "match.h"

static double percent(Share share) {
	return share.asked ? 100 * (double)share.withheld / (double)share.asked : 0;
}

static int mean_ms(const ClientTally *tally, int64_t sum) {
	return tally->frames ? (int)(sum / tally->frames) : 0;
}

static void print_clients(const Match *match) {
	if (tally_people(match)) engine_print("slot ping  lag claimed uncovered withheld name");
	FOR_EACH_CLIENT(client, tally_people(match)) {
		const ClientTally *tally = &match->tally.clients[client];
		engine_print("%4d %4d %4d %7d %7.1f s %7.0f%% %s", client, game_player(match, client)->ping, mean_ms(tally, tally->allowed_ms),
			mean_ms(tally, tally->claimed_ms), (double)tally->uncovered_ms / 1000, percent(tally->share), engine_userinfo(client, "name"));
	}
}

void status_print(const Match *match) {
	enum { BETTER_FRAME_RATE = 40 };
	char state[MAX_TEXT + 32];
	monitor_describe(&match->monitor, state, sizeof state);
	engine_print("%s", state);
	if (match->monitor.state == STATE_OFF) return;

	Share total = match->tally.total;
	if (total.asked)
		engine_print("it has withheld %.0f%% of the enemies that a stock server would send (%" PRIu64 " of %" PRIu64 ")", percent(total),
			total.withheld, total.asked);
	else
		engine_print("no person has had an enemy to withhold yet, and the views of bots are not counted");
	print_clients(match);
	if (match->settings.frame_rate.integer < BETTER_FRAME_RATE)
		engine_print("sv_fps is %d. At 40 snapshots a second fog withholds more: set sv_fps 40, and ask players to set snaps 40",
			match->settings.frame_rate.integer);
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

// Prints part of a line. rcon's answers come in packets of about 1,000 bytes, and it cuts short any part that is longer.
__attribute__((format(printf, 1, 2))) static void print_part(const char *format, ...) {
	char part[1000];
	va_list arguments;
	va_start(arguments, format);
	vsnprintf(part, sizeof part, format, arguments);
	va_end(arguments);
	engine(SYS_PRINT, part);
}

void status_print_json(const Match *match) {
	const Monitor *monitor = &match->monitor;
	char why[768], mod[256];
	escape_json(monitor->why, why, sizeof why);
	escape_json(match->running ? match->mod.name : "", mod, sizeof mod);
	int players = 0;
	for (int client = 0; match->running && client < match->game.slots; client++) players += game_is_playing(match, client);
	print_part("{\"fog\":%s,\"why\":\"%s\",\"players\":%d,\"asked\":%" PRIu64 ",\"withheld\":%" PRIu64,
		monitor->state == STATE_OFF ? "false" : "true", why, players, match->tally.total.asked, match->tally.total.withheld);
	print_part(",\"state\":\"%s\",\"mod\":\"%s\",\"clients\":[", monitor_state_name(monitor->state), mod);
	const char *comma = "";
	FOR_EACH_CLIENT(client, tally_people(match)) {
		const ClientTally *tally = &match->tally.clients[client];
		print_part("%s{\"slot\":%d,\"ping\":%d,\"lag\":%d,\"claimed\":%d,\"uncovered\":%" PRId64, comma, client, game_player(match, client)->ping,
			mean_ms(tally, tally->allowed_ms), mean_ms(tally, tally->claimed_ms), tally->uncovered_ms);
		print_part(",\"asked\":%" PRIu64 ",\"withheld\":%" PRIu64 "}", tally->share.asked, tally->share.withheld);
		comma = ",";
	}
	print_part("]}\n");
}
