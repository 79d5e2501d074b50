// The core's end for an engine that build-engine has changed. The engine itself
// leaves entities out of snapshots, so any mod and 64 slots work.
#include "hook.h"

#include <string.h>

#include "core.h"
#include "end.h"
#include "engine.h"

// For how long a snapshot that came late is taken as a sign of more.
enum { MEMORY_MS = 2000 };

EXPORTED Hook sightgrid_hook_1;

static struct Client {
	HookClient latest;
	int longest_wait_ms, waited_at;
} clients[MAX_CLIENTS];

const char *end_cannot_withhold(UNUSED const Match *match) {
	return NULL;
}

const char *end_cannot_silence(void) {
	return NULL;
}

void end_withhold(UNUSED const Match *match, int entity, uint64_t from) {
	sightgrid_hook_1.withheld[entity] = from;
}

void end_silence(UNUSED const Match *match, uint64_t silenced) {
	sightgrid_hook_1.silenced = silenced;
}

int end_snapshot_ms(int client) {
	const struct Client *c = &clients[client];
	return c->longest_wait_ms > c->latest.snapshot_ms ? c->longest_wait_ms : c->latest.snapshot_ms;
}

static void attach(Syscall *services) {
	engine = services;
}

static void start(int now, int same_map) {
	for (int client = 0; client < MAX_CLIENTS; client++) clients[client].longest_wait_ms = 0;
	core_start(now, same_map);
}

static void frame(int now, const HookClient reports[HOOK_CLIENTS]) {
	for (int client = 0; client < MAX_CLIENTS; client++) {
		struct Client *c = &clients[client];
		if (c->latest.connected && !reports[client].connected) core_client_left(client);
		c->latest = reports[client];
		if (c->latest.waited_ms >= c->longest_wait_ms || now - c->waited_at > MEMORY_MS) {
			c->longest_wait_ms = c->latest.waited_ms;
			c->waited_at = now;
		}
	}
	core_frame(now);
}

static void stop(void) {
	core_stop();
	memset(sightgrid_hook_1.withheld, 0, sizeof sightgrid_hook_1.withheld);
	sightgrid_hook_1.silenced = 0;
}

Hook sightgrid_hook_1 = {.attach = attach, .overhear = core_overhear, .start = start, .frame = frame, .stop = stop, .command = core_command};
