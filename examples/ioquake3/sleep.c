#include "sleep.h"

#include <stdio.h>
#include <string.h>

#include "aloft.h"
#include "doors.h"
#include "engine.h"
#include "game.h"
#include "level.h"
#include "record.h"
#include "settings.h"
#include "tick.h"

enum { MAX_TEXT = 1024 };

static bool opted_in[MAX_CLIENTS];
static Tick decisions;
static char bad_options[MAX_TEXT]; // empty while they are good
static char halt[MAX_TEXT];        // why nobody sleeps, or empty

void sleep_start(void) {
	memset(opted_in, 0, sizeof opted_in); // the engine connects every client again
	decisions = 0;
	halt[0] = '\0';
	sleep_configure();
}

void sleep_configure(void) {
	sightgrid_options options;
	const char *problem = settings_options(&options);
	if (!problem && level.matrix && sightgrid_configure(level.matrix, &options) != SIGHTGRID_OK)
		problem = sightgrid_last_error();
	snprintf(bad_options, sizeof bad_options, "%s", problem ? problem : "");
}

void sleep_read_userinfo(int client) {
	opted_in[client] = engine_userinfo_number(client, "sightgrid") == 1;
}

void sleep_forget(int client) {
	opted_in[client] = false;
	if (level.matrix) sightgrid_leave(level.matrix, client);
}

// Tells the console when the reason that nobody sleeps changes. NULL is none.
static void set_halt(const char *reason) {
	if (strcmp(reason ? reason : "", halt) == 0) return;
	snprintf(halt, sizeof halt, "%s", reason ? reason : "");
	if (reason)
		engine_print("nobody sleeps: %s", reason);
	else
		engine_print("players may sleep again");
}

// Returns how the game differs from the one that the matrix describes, or NULL.
static const char *unforeseen(void) {
	static char text[MAX_TEXT];
	if (!(settings.speed.value <= level.info.max_speed)) {
		snprintf(text, sizeof text, "g_speed is %g, and the matrix was compiled for at most %g", settings.speed.value,
			level.info.max_speed);
		return text;
	}
	// Asking the players, and not g_gravity, takes in whatever a mod does to it.
	for (int client = 0; client < MAX_CLIENTS; client++) {
		if (!game_is_alive(client) || !game_player(client)->speed) continue;
		int gravity = game_player(client)->gravity;
		if (gravity != (int)level.info.gravity) {
			snprintf(text, sizeof text, "gravity is %d, and the matrix was compiled for %g", gravity, level.info.gravity);
			return text;
		}
	}
	return engine_configstring_number(CONFIG_RESTART_TIME) > 0 ? "the match is about to restart" : NULL;
}

static sightgrid_player describe(int client, int now, bool halted) {
	if (!game_is_playing(client)) return (sightgrid_player){.presence = SIGHTGRID_ABSENT};
	const PlayerState *state = game_player(client);
	bool can_sleep = opted_in[client] || (settings.bots.integer && game_is_bot(client));
	return (sightgrid_player){
		.presence = game_is_alive(client) ? SIGHTGRID_ALIVE : SIGHTGRID_DEAD,
		.origin = {state->origin[0], state->origin[1], state->origin[2]},
		.velocity = {state->velocity[0], state->velocity[1], state->velocity[2]},
		.age_ms = now - state->command_time,
		.team = game_team(client),
		.keep_awake = halted || !can_sleep,
	};
}

// The library hears of every frame, halted or not, so it knows who is still asleep afterwards.
static const char *decide(int now) {
	const char *reason = unforeseen();
	sightgrid_player players[MAX_CLIENTS];
	int count = 0;
	for (int client = 0; client < MAX_CLIENTS; client++) {
		players[client] = describe(client, now, reason);
		if (players[client].presence != SIGHTGRID_ABSENT) count = client + 1;
	}
	doors_update();
	int32_t sleep_ms[MAX_CLIENTS];
	if (sightgrid_decide(level.matrix, now, players, (size_t)count, sleep_ms) != SIGHTGRID_OK)
		return sightgrid_last_error();
	aloft_veto(players, count, sleep_ms);

	for (int client = 0; client < count; client++) {
		if (!sleep_ms[client]) continue;
		char command[32];
		snprintf(command, sizeof command, "sleep %d", sleep_ms[client]);
		engine_send(client, command);
		record_sleep(now, client, sleep_ms[client]);
	}
	return reason;
}

void sleep_frame(int now) {
	if (!settings.enable.integer)
		set_halt("sightgrid_enable is 0");
	else if (!level.matrix)
		set_halt(level.problem);
	else if (bad_options[0])
		set_halt(bad_options);
	else if (tick_is_due(&decisions, now, settings.interval.integer))
		set_halt(decide(now));
}

void sleep_report(void) {
	if (halt[0]) {
		engine_print("nobody sleeps: %s", halt);
		return;
	}
	for (int client = 0; client < MAX_CLIENTS; client++) {
		char text[MAX_TEXT];
		if (game_is_playing(client) && sightgrid_explain(level.matrix, client, text, sizeof text) == SIGHTGRID_OK)
			engine_print("player %d: %s", client, text);
	}
}
