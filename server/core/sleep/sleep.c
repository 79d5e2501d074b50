#include "sleep/sleep.h"

#include <stdio.h>
#include <string.h>

#include "level/doors.h"
#include "sleep/downlink.h"
#include "end.h"
#include "engine.h"
#include "game.h"
#include "level/level.h"
#include "players.h"
#include "record/record.h"
#include "sleep/rounds.h"
#include "settings.h"
#include "tick.h"

static Tick decisions;
static char halted[MAX_TEXT]; // why nobody sleeps; empty while they may

static void report_halt(void) {
	if (halted[0]) engine_print("nobody sleeps: %s", halted);
}

// Tells the console when the reason changes. NULL is none.
static void halt(const char *reason) {
	if (strcmp(reason ? reason : "", halted) == 0) return;
	snprintf(halted, sizeof halted, "%s", reason ? reason : "");
	if (!reason) engine_print("players may sleep");
	report_halt();
}

// A restart keeps the matrix, and with it all that the library has learnt of these players.
void sleep_start(bool same_map) {
	decisions = 0;
	strcpy(halted, settings_no_password);
	downlink_start();
	for (int client = 0; same_map && client < game_slots; client++) sleep_forget(client);
}

void sleep_prepare(Matrix *matrix, const SleepOptions *options) {
	memcpy(&matrix->sleep, options, sizeof *options);
	bool refused = options->wanted &&
		(sightgrid_set_accuracy(matrix->handle, options->accuracy) != SIGHTGRID_OK ||
			sightgrid_configure(matrix->handle, &options->options) != SIGHTGRID_OK);
	snprintf(matrix->sleep_refusal, sizeof matrix->sleep_refusal, "%s", refused ? sightgrid_last_error() : "");
}

void sleep_forget(int client) {
	downlink_forget(client);
	players_forget(client);
	// Any call about sleep makes the library set up its planner, which is slow.
	if (level.matrix && level.matrix->sleep.wanted) sightgrid_leave(level.matrix->handle, client);
}

// A sleep tells a client that nobody is near, so only those who know the operator's password get any.
static bool may_sleep(int client) {
	if (game_is_bot(client)) return settings.bots.integer;
	return settings.password.text[0] && strcmp(engine_userinfo(client, "sightgrid"), settings.password.text) == 0;
}

// The library hears of every frame, halted or not, so it knows who is still asleep afterwards.
static const char *decide(int now) {
	const char *reason = level_misfit();
	if (!reason && engine_configstring_number(CONFIG_RESTART_TIME) > 0) reason = "the match is about to restart";
	sightgrid_player players[MAX_CLIENTS];
	int count = players_describe(now, players);
	for (int client = 0; client < count; client++) players[client].keep_awake = reason || !game_is_playing(client) || !may_sleep(client);
	doors_update();
	rounds_update();
	int32_t sleep_ms[MAX_CLIENTS];
	if (sightgrid_decide(level.matrix->handle, now, players, (size_t)count, sleep_ms) != SIGHTGRID_OK)
		return sightgrid_last_error();

	for (int client = 0; client < count; client++) {
		if (!sleep_ms[client]) continue;
		char command[32];
		snprintf(command, sizeof command, "sleep %d", sleep_ms[client]);
		engine_send(client, command);
		if (!game_is_bot(client)) downlink_sleep(client, now, sleep_ms[client]);
		record_sleep(now, client, sleep_ms[client]);
	}
	return reason;
}

// Returns NULL, or why the library cannot be asked.
static const char *get_ready(void) {
	if (settings.no_sleep) return settings.no_sleep;
	if (end_cannot_silence()) return end_cannot_silence();
	if (!level.matrix) return level_misfit();
	if (memcmp(&level.matrix->sleep, &settings.sleep, sizeof settings.sleep) != 0) sleep_prepare(level.matrix, &settings.sleep);
	return level.matrix->sleep_refusal[0] ? level.matrix->sleep_refusal : NULL;
}

void sleep_frame(int now) {
	FOR_EACH_CLIENT(client, downlink_woken(now))
		if (level.matrix && level.matrix->sleep.wanted) sightgrid_wake(level.matrix->handle, client, now);
	const char *reason = get_ready();
	if (reason)
		halt(reason);
	else if (tick_is_due(&decisions, now, settings.interval.integer))
		halt(decide(now));
}

void sleep_report(void) {
	report_halt();
	if (halted[0] || !level.matrix) return;
	sightgrid_handle matrix = level.matrix->handle;
	double alpha;
	if (sightgrid_current_alpha(matrix, &alpha) == SIGHTGRID_OK) engine_print("alpha is %.3g", alpha);
	for (int client = 0; client < MAX_CLIENTS; client++) {
		char text[MAX_TEXT];
		if (game_is_playing(client) && sightgrid_explain(matrix, client, text, sizeof text) == SIGHTGRID_OK)
			engine_print("player %d: %s", client, text);
	}
}
