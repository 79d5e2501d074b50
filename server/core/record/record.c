#include "record/record.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "engine.h"
#include "fog/events.h"
#include "fog/fog.h"
#include "game.h"
#include "level/doors.h"
#include "level/level.h"
#include "match.h"
#include "mod.h"
#include "record/sight.h"
#include "settings.h"
#include "tick.h"

enum { ROW_INTERVAL_MS = 100 };
enum { EVERY_FRAME = 2 }; // as sightgrid_record
enum { MAX_ROW = 640 }; // bytes, were every float at its largest

static const char trace_header[] =
	"time_ms,player,x,y,z,vx,vy,vz,yaw,alive,on_ground,teleported,firing,sees_eye,sees_body,team,closed_doors,"
	"in_pvs,sent,gun,server_time_ms,events,pitch\n";
static const char decisions_header[] = "time_ms,player,sleep_ms\n";

static File create(const char *path, const char *header) {
	File file = engine_append_to(path);
	if (file) engine_write(file, header, strlen(header));
	engine_print(file ? "recording to %s" : "cannot write %s", path);
	return file;
}

static void start(Match *match, int now) {
	char trace[MAX_CVAR + 64], decisions[MAX_CVAR + 64];
	int number = 0;
	do {
		number++;
		snprintf(trace, sizeof trace, "traces/%s-%04d.csv", match->level.name, number);
		snprintf(decisions, sizeof decisions, "decisions/%s-%04d.csv", match->level.name, number);
	} while (engine_file_exists(trace) || engine_file_exists(decisions));

	match->recording.started = true;
	match->recording.start_time = now;
	match->recording.trace = create(trace, trace_header);
	match->recording.decisions = create(decisions, decisions_header);
}

static int format_row(const Match *match, char row[MAX_ROW], int time, int client, const Sight *sight, uint64_t doors) {
	const PlayerState *p = game_player(match, client);
	bool teleported = match->recording.was_playing[client] && (p->flags ^ match->recording.last_flags[client]) & FLAG_TELEPORT_TOGGLE;
	int size = snprintf(row, MAX_ROW,
		"%d,%d,%.3f,%.3f,%.3f,%.0f,%.0f,%.0f,%.0f,%d,%d,%d,%d,%" PRIu64 ",%" PRIu64 ",%d,%" PRIu64
		",%" PRIu64 ",%" PRIu64 ",%g,%d,",
		time, client, p->origin[0], p->origin[1], p->origin[2], p->velocity[0], p->velocity[1], p->velocity[2],
		p->view_yaw, game_is_alive(match, client), p->ground_entity != NO_ENTITY, teleported, !!(p->flags & FLAG_FIRING),
		sight->eye[client], sight->body[client], game_team(match, client), doors, sight_in_pvs(match, client), fog_sent_to(match, client),
		match->mod.guns[(unsigned)game_entity(match, client)->weapon % MOD_BITS], match->recording.start_time + time);
	const Events *events = events_of(match, client);
	for (int i = 0; i < events->count; i++) size += sprintf(row + size, i ? "+%d" : "%d", events->list[i].number);
	return size + sprintf(row + size, ",%.0f\n", remainderf(p->view_pitch, 360));
}

// One unbuffered write, so that the file ends on a whole row even if the server is killed.
static void write_rows(Match *match, int time) {
	Sight sight = sight_trace(match);
	char rows[MAX_CLIENTS * MAX_ROW];
	size_t size = 0;
	uint64_t doors = doors_update(match);
	for (int client = 0; client < MAX_CLIENTS; client++) {
		bool playing = game_is_playing(match, client);
		if (playing) {
			size += (size_t)format_row(match, rows + size, time, client, &sight, doors);
			match->recording.last_flags[client] = game_player(match, client)->flags;
		}
		match->recording.was_playing[client] = playing;
	}
	engine_write(match->recording.trace, rows, size);
}

static bool anyone_is_playing(const Match *match) {
	for (int client = 0; client < MAX_CLIENTS; client++)
		if (game_is_playing(match, client)) return true;
	return false;
}

void record_frame(Match *match, int now) {
	if (!match->recording.started && !anyone_is_playing(match)) return;
	int interval = match->settings.record.integer == EVERY_FRAME ? settings_frame_ms(match) : ROW_INTERVAL_MS;
	if (!tick_is_due(&match->recording.rows, now, interval)) return;
	if (!match->recording.started) start(match, now);
	if (match->recording.trace) write_rows(match, now - match->recording.start_time);
}

void record_sleeps(const Match *match, int now) {
	const Recording *recording = &match->recording;
	for (int client = 0; recording->decisions && client < match->game.slots; client++) {
		if (!match->sleep.ordered_ms[client]) continue;
		char row[MAX_ROW];
		int size = snprintf(row, sizeof row, "%d,%d,%d\n", now - recording->start_time, client, match->sleep.ordered_ms[client]);
		engine_write(recording->decisions, row, (size_t)size);
	}
}

void record_stop(Match *match) {
	engine_close(match->recording.trace);
	engine_close(match->recording.decisions);
	match->recording = (Recording){0};
}
