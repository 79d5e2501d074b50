#include "sleep.h"

#include <stdio.h>
#include <string.h>

#include "doors.h"
#include "downlink.h"
#include "engine.h"
#include "game.h"
#include "halt.h"
#include "level.h"
#include "players.h"
#include "record.h"
#include "rounds.h"
#include "settings.h"
#include "sight.h"
#include "tick.h"

static Tick decisions;
static char bad_options[MAX_TEXT]; // empty while they are good
static Halt halt = {.halted = "nobody sleeps", .resumed = "players may sleep again"};

// A restart keeps the matrix, and with it all that the library has learnt of these players.
void sleep_start(bool same_map) {
	decisions = 0;
	halt.reason[0] = '\0';
	downlink_start();
	for (int client = 0; same_map && client < game_slots; client++) sleep_forget(client);
}

void sleep_configure(void) {
	sightgrid_options options;
	double accuracy;
	const char *problem = settings_options(&options, &accuracy);
	if (!problem && level.matrix &&
		(sightgrid_set_accuracy(level.matrix, accuracy) != SIGHTGRID_OK ||
			sightgrid_set_tracer(level.matrix, sight_possible, NULL) != SIGHTGRID_OK ||
			sightgrid_configure(level.matrix, &options) != SIGHTGRID_OK))
		problem = sightgrid_last_error();
	snprintf(bad_options, sizeof bad_options, "%s", problem ? problem : "");
}

void sleep_forget(int client) {
	downlink_forget(client);
	players_forget(client);
	if (level.matrix) sightgrid_leave(level.matrix, client);
}

// A sleep tells a client that nobody is near, so only those who know the operator's password get any.
static bool may_sleep(int client) {
	if (game_is_bot(client)) return settings.bots.integer;
	return settings.password.text[0] && strcmp(players_password(client), settings.password.text) == 0;
}

// The library hears of every frame, halted or not, so it knows who is still asleep afterwards.
static const char *decide(int now) {
	const char *reason = level_misfit();
	if (!reason && engine_configstring_number(CONFIG_RESTART_TIME) > 0) reason = "the match is about to restart";
	sightgrid_player players[MAX_CLIENTS];
	int count = players_describe(now, players);
	for (int client = 0; client < count; client++) players[client].keep_awake = reason || !may_sleep(client);
	doors_update();
	rounds_update();
	int32_t sleep_ms[MAX_CLIENTS];
	if (sightgrid_decide(level.matrix, now, players, (size_t)count, sleep_ms) != SIGHTGRID_OK)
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

void sleep_frame(int now) {
	FOR_EACH_CLIENT(client, downlink_woken(now)) sightgrid_wake(level.matrix, client, now);
	if (!settings.enable.integer)
		halt_set(&halt, "sightgrid_enable is 0");
	else if (!level.matrix)
		halt_set(&halt, level.problem);
	else if (bad_options[0])
		halt_set(&halt, bad_options);
	else if (tick_is_due(&decisions, now, settings.interval.integer))
		halt_set(&halt, decide(now));
}

void sleep_report(void) {
	if (halt_report(&halt)) return;
	double alpha;
	if (sightgrid_current_alpha(level.matrix, &alpha) == SIGHTGRID_OK) engine_print("alpha is %.3g", alpha);
	if (!settings.password.text[0]) engine_print("no client can opt in to sleep: sightgrid_password is empty");
	for (int client = 0; client < MAX_CLIENTS; client++) {
		char text[MAX_TEXT];
		if (game_is_playing(client) && sightgrid_explain(level.matrix, client, text, sizeof text) == SIGHTGRID_OK)
			engine_print("player %d: %s", client, text);
	}
}
