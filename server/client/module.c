// A client module for ioquake3 that stands between the engine and the real cgame.
// It passes every call on, but keeps the server's `sleep` commands and obeys them.
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "wrap.h"
#include "cgame.h"
#include "uplink.h"

// The game skips moves that are older than this when they reach it.
enum { OLDEST_MOVE_MS = 1000 };

// A sleep is cut short rather than make frames longer than this.
enum { SLOWEST_FRAME_MS = 25 };

// No server that sends every frame's snapshot leaves longer than this between two.
enum { LONGEST_FRAME_MS = 100 };

EXPORTED DllEntry dllEntry;
EXPORTED VmMain vmMain;

Syscall *engine;

static void *library;
static VmMain *cgame;

// The last snapshot that the cgame has read. It runs a snapshot's commands before it reads the next.
static struct {
	int number, time;
	int since_last; // or 0 if a packet was lost, or this is the first
	int lag;        // how old the last move was that the server had
} latest;

static int wakes;    // on the server's clock; 0 if awake
static int frame_ms; // the least time that a frame takes until then

static void note_snapshot(int number, const Snapshot *snapshot) {
	latest.since_last = latest.time && number == latest.number + 1 ? snapshot->time - latest.time : 0;
	latest.number = number;
	latest.time = snapshot->time;
	latest.lag = snapshot->time - snapshot->player.command_time;
}

// Returns how many moves the client makes in a time, at its recent frame rate.
static int moves_in(int ms) {
	enum { RECENT = 8 };
	Move earlier, newest;
	intptr_t number = engine(CLIENT_LATEST_MOVE);
	engine(CLIENT_MOVE, number, &newest);
	engine(CLIENT_MOVE, number - RECENT, &earlier);
	return newest.time > earlier.time ? ms * RECENT / (newest.time - earlier.time) + 1 : KEPT_MOVES;
}

static int least(int a, int b) {
	return a < b ? a : b;
}

static void begin_sleep(int sleep_ms) {
	// A command is sent again until it arrives, so one that follows a gap is of unknown age.
	if (latest.since_last <= 0 || latest.since_last > LONGEST_FRAME_MS) return;
	// The client makes a move in each frame, and predicts from those that the server has
	// yet to answer: a round trip's before the sleep, all in it, and a round trip's after.
	// If they outnumber the kept moves the player freezes, so a fast client slows down.
	int spare_moves = KEPT_MOVES - 2 * moves_in(latest.lag);
	sleep_ms = least(sleep_ms, least(spare_moves * SLOWEST_FRAME_MS, OLDEST_MOVE_MS - 2 * latest.lag));
	if (sleep_ms <= 0) return;
	frame_ms = (sleep_ms + spare_moves - 1) / spare_moves;
	// The screen runs one snapshot behind, and the radio must be on for the next.
	wakes = latest.time + sleep_ms - latest.since_last;
}

static const char *word(int index) {
	static char text[16];
	engine(CLIENT_ARGV, (intptr_t)index, text, sizeof text);
	return text;
}

static intptr_t overhear(intptr_t call, SYS_PARAMETERS) {
	intptr_t result = engine(call, SYS_ARGUMENTS);
	if ((int)call == CLIENT_SNAPSHOT && (int)result) note_snapshot((int)a, (const Snapshot *)b);
	if ((int)call == CLIENT_SERVER_COMMAND && (int)result && strcmp(word(0), "sleep") == 0) {
		begin_sleep(atoi(word(1)));
		return false;
	}
	return result;
}

void dllEntry(Syscall *syscall) {
	engine = syscall;
}

// The engine unloads this module at each change of map, and the real one must start afresh too.
__attribute__((destructor)) static void unload(void) {
	unwrap(&library);
}

intptr_t vmMain(int call, int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l) {
	if (call == CGAME_INIT) {
		const char *problem = wrap(&library, "cgame-real.so", (Syscall *)overhear, &cgame);
		if (problem) engine(CLIENT_ERROR, problem);
	}
	if (!cgame) return 0;
	intptr_t result = cgame(call, a, b, c, d, e, f, g, h, i, j, k, l);
	if (call == CGAME_DRAW_FRAME && !c) {
		if (a >= wakes) wakes = 0;
		uplink_hold(wakes ? wakes - a : 0, frame_ms);
	}
	if (call == CGAME_SHUTDOWN) uplink_stop();
	return result;
}
