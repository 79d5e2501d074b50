#include "record/record.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "level/doors.h"
#include "engine.h"
#include "fog/events.h"
#include "fog/fog.h"
#include "game.h"
#include "level/level.h"
#include "mod.h"
#include "record/score.h"
#include "settings.h"
#include "tick.h"

enum { ROW_INTERVAL_MS = 100 };
enum { EVERY_FRAME = 2 }; // as sightgrid_record
enum { MAX_ROW = 640 }; // bytes, were every float at its largest

static const char trace_header[] =
	"time_ms,player,x,y,z,vx,vy,vz,yaw,alive,on_ground,teleported,firing,sees_eye,sees_body,team,closed_doors,"
	"in_pvs,sent,gun,server_time_ms,events\n";
static const char decisions_header[] = "time_ms,player,sleep_ms\n";

typedef struct {
	bool started;
	File trace, decisions;
	int start_time;
	Tick rows;
	bool was_playing[MAX_CLIENTS];
	int last_flags[MAX_CLIENTS];
} Recording;

static Recording recording;

static File create(const char *path, const char *header) {
	File file = engine_append_to(path);
	if (file) engine_write(file, header, strlen(header));
	engine_print(file ? "recording to %s" : "cannot write %s", path);
	return file;
}

static void start(int now) {
	char trace[MAX_CVAR + 64], decisions[MAX_CVAR + 64];
	int number = 0;
	do {
		number++;
		snprintf(trace, sizeof trace, "traces/%s-%04d.csv", level.name, number);
		snprintf(decisions, sizeof decisions, "decisions/%s-%04d.csv", level.name, number);
	} while (engine_file_exists(trace) || engine_file_exists(decisions));

	recording.started = true;
	recording.start_time = now;
	recording.trace = create(trace, trace_header);
	recording.decisions = create(decisions, decisions_header);
}

static int format_row(char row[MAX_ROW], int time, int client, const Sight *sight, uint64_t doors) {
	const PlayerState *p = game_player(client);
	bool teleported = recording.was_playing[client] && (p->flags ^ recording.last_flags[client]) & FLAG_TELEPORT_TOGGLE;
	int size = snprintf(row, MAX_ROW,
		"%d,%d,%.3f,%.3f,%.3f,%.0f,%.0f,%.0f,%.0f,%d,%d,%d,%d,%" PRIu64 ",%" PRIu64 ",%d,%" PRIu64
		",%" PRIu64 ",%" PRIu64 ",%g,%d,",
		time, client, p->origin[0], p->origin[1], p->origin[2], p->velocity[0], p->velocity[1], p->velocity[2],
		p->view_yaw, game_is_alive(client), p->ground_entity != NO_ENTITY, teleported, !!(p->flags & FLAG_FIRING),
		sight->eye[client], sight->body[client], game_team(client), doors, sight_in_pvs(client), fog_sent_to(client),
		mod.guns[(unsigned)game_entity(client)->weapon % MOD_BITS], recording.start_time + time);
	const Events *events = events_of(client);
	for (int i = 0; i < events->count; i++) size += sprintf(row + size, i ? "+%d" : "%d", events->list[i].number);
	row[size++] = '\n';
	return size;
}

// One unbuffered write, so that the file ends on a whole row even if the server is killed.
static void write_rows(int time, const Sight *sight) {
	static char rows[MAX_CLIENTS * MAX_ROW];
	size_t size = 0;
	uint64_t doors = doors_update();
	for (int client = 0; client < MAX_CLIENTS; client++) {
		bool playing = game_is_playing(client);
		if (playing) {
			size += (size_t)format_row(rows + size, time, client, sight, doors);
			recording.last_flags[client] = game_player(client)->flags;
		}
		recording.was_playing[client] = playing;
	}
	engine_write(recording.trace, rows, size);
}

static bool anyone_is_playing(void) {
	for (int client = 0; client < MAX_CLIENTS; client++)
		if (game_is_playing(client)) return true;
	return false;
}

void record_frame(int now) {
	if (!recording.started && !anyone_is_playing()) return;
	int interval = settings.record.integer == EVERY_FRAME ? settings_frame_ms() : ROW_INTERVAL_MS;
	if (!tick_is_due(&recording.rows, now, interval)) return;
	if (!recording.started) start(now);
	Sight sight = sight_trace();
	if (recording.trace) write_rows(now - recording.start_time, &sight);
	score_rows(now, recording.rows, &sight);
}

void record_sleep(int now, int client, int sleep_ms) {
	if (recording.started) score_sleep(now, client, sleep_ms);
	if (!recording.decisions) return;
	char row[MAX_ROW];
	int size = snprintf(row, sizeof row, "%d,%d,%d\n", now - recording.start_time, client, sleep_ms);
	engine_write(recording.decisions, row, (size_t)size);
}

void record_stop(void) {
	if (recording.started) score_finish();
	engine_close(recording.trace);
	engine_close(recording.decisions);
	recording = (Recording){0};
}
