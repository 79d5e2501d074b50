#include "sleep/sleep.h"

#include <stdio.h>
#include <string.h>

#include "end.h"
#include "engine.h"
#include "game.h"
#include "level/doors.h"
#include "level/level.h"
#include "match.h"
#include "players.h"
#include "settings.h"
#include "sleep/downlink.h"
#include "sleep/rounds.h"
#include "tick.h"

// Most servers use only fog, so having no password is not worded as a fault.
static void report_halt(const Sleep *sleep) {
	if (strcmp(sleep->halted, settings_no_password) == 0)
		engine_print("sleep is optional, and is not in use while %s", sleep->halted);
	else if (sleep->halted[0])
		engine_print("nobody sleeps: %s", sleep->halted);
}

// Tells the console when the reason changes. NULL is none.
static void halt(Sleep *sleep, const char *reason) {
	if (strcmp(reason ? reason : "", sleep->halted) == 0) return;
	snprintf(sleep->halted, sizeof sleep->halted, "%s", reason ? reason : "");
	if (!reason) engine_print("players may sleep");
	if (strcmp(sleep->halted, JUST_BEGUN) != 0) report_halt(sleep);
}

// A restart keeps the matrix, and with it all that the library has learnt of these players.
void sleep_start(Match *match, bool same_map) {
	match->sleep.decisions = 0;
	strcpy(match->sleep.halted, settings_no_password);
	downlink_start(match);
	for (int client = 0; same_map && client < match->game.slots; client++) sleep_forget(match, client);
}

void sleep_forget(Match *match, int client) {
	downlink_forget(match, client);
	players_forget(match, client);
	// Any call about sleep makes the library set up its planner, which is slow.
	if (match->level.matrix && match->level.matrix->sleep.wanted) sightgrid_leave(match->level.matrix->handle, client);
}

// A sleep tells a client that nobody is near, so only those who know the operator's password get any.
static bool may_sleep(const Match *match, int client) {
	if (game_is_bot(match, client)) return match->settings.bots.integer;
	return match->settings.password.text[0] && strcmp(engine_userinfo(client, "sightgrid"), match->settings.password.text) == 0;
}

// The library hears of every frame, halted or not, so it knows who is still asleep afterwards.
static const char *decide(Match *match, int now) {
	const char *reason = level_misfit(match);
	if (!reason) reason = level_gravity_misfit(match);
	if (!reason && engine_configstring_number(CONFIG_RESTART_TIME) > 0) reason = "the match is about to restart";
	sightgrid_player players[MAX_CLIENTS];
	int count = players_describe(match, now, players);
	for (int client = 0; client < count; client++)
		players[client].keep_awake = reason || !game_is_playing(match, client) || !may_sleep(match, client);
	doors_update(match);
	rounds_update(match);
	int32_t sleep_ms[MAX_CLIENTS];
	if (sightgrid_decide(match->level.matrix->handle, now, players, (size_t)count, sleep_ms) != SIGHTGRID_OK)
		return sightgrid_last_error();

	for (int client = 0; client < count; client++) {
		if (!sleep_ms[client]) continue;
		char command[32];
		snprintf(command, sizeof command, "sleep %d", sleep_ms[client]);
		engine_send(client, command);
		if (!game_is_bot(match, client)) downlink_sleep(match, client, now, sleep_ms[client]);
		match->sleep.ordered_ms[client] = sleep_ms[client];
	}
	return reason;
}

// Returns NULL, or why the library cannot be asked.
static const char *get_ready(Match *match) {
	if (match->settings.no_sleep) return match->settings.no_sleep;
	if (end_cannot_silence()) return end_cannot_silence();
	Matrix *matrix = match->level.matrix;
	const SleepOptions *options = &match->settings.sleep;
	if (!matrix) return level_misfit(match);
	if (memcmp(&matrix->sleep, options, sizeof *options) != 0) matrix_prepare_sleep(matrix, options);
	return matrix->sleep_refusal[0] ? matrix->sleep_refusal : NULL;
}

void sleep_frame(Match *match, int now) {
	memset(match->sleep.ordered_ms, 0, sizeof match->sleep.ordered_ms);
	FOR_EACH_CLIENT(client, downlink_woken(match, now))
		if (match->level.matrix && match->level.matrix->sleep.wanted) sightgrid_wake(match->level.matrix->handle, client, now);
	const char *reason = get_ready(match);
	if (reason)
		halt(&match->sleep, reason);
	else if (tick_is_due(&match->sleep.decisions, now, match->settings.interval.integer))
		halt(&match->sleep, decide(match, now));
}

void sleep_report(const Match *match) {
	report_halt(&match->sleep);
	if (match->sleep.halted[0] || !match->level.matrix) return;
	sightgrid_handle matrix = match->level.matrix->handle;
	double alpha;
	if (sightgrid_current_alpha(matrix, &alpha) == SIGHTGRID_OK) engine_print("alpha is %.3g", alpha);
	for (int client = 0; client < MAX_CLIENTS; client++) {
		char text[MAX_TEXT];
		if (game_is_playing(match, client) && sightgrid_explain(matrix, client, text, sizeof text) == SIGHTGRID_OK)
			engine_print("player %d: %s", client, text);
	}
}
