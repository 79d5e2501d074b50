// The core's end for an engine that build-engine has changed. The engine itself
// leaves entities out of snapshots, so any mod and 64 slots work.
#include "hook.h"

#include <string.h>
#include <sys/param.h>

#include "core.h"
#include "end.h"
#include "engine.h"
#include "peak.h"

EXPORTED Hook sightgrid_hook_2;

static struct Client {
	HookClient latest;
	int due_at; // the time of its last snapshot, or 0
	Peak wait_ms;
} clients[MAX_CLIENTS];

const char *end_cannot_withhold(UNUSED const Match *match) {
	return NULL;
}

const char *end_cannot_silence(void) {
	return NULL;
}

void end_withhold(UNUSED const Match *match, int entity, uint64_t from) {
	sightgrid_hook_2.withheld[entity] = from;
}

bool end_has_hindsight(void) {
	return true;
}

void end_need(int viewer, uint64_t players) {
	sightgrid_hook_2.needed[viewer] = players;
}

void end_silence(UNUSED const Match *match, uint64_t silenced) {
	sightgrid_hook_2.silenced = silenced;
}

bool end_is_due(int client) {
	return clients[client].latest.due;
}

// A client's rate can hold a snapshot back.
int end_snapshot_ms(int client) {
	return MAX(clients[client].latest.snapshot_ms, peak_value(&clients[client].wait_ms));
}

static void attach(Syscall *services) {
	engine = services;
}

static void start(int now, int same_map) {
	for (int client = 0; client < MAX_CLIENTS; client++) clients[client] = (struct Client){.latest = clients[client].latest};
	core_start(now, same_map);
}

static void frame(int now, const HookClient reports[HOOK_CLIENTS]) {
	for (int client = 0; client < MAX_CLIENTS; client++) {
		struct Client *c = &clients[client];
		if (c->latest.connected && !reports[client].connected) {
			core_client_left(client);
			*c = (struct Client){0};
		}
		c->latest = reports[client];
		if (c->due_at) peak_note(&c->wait_ms, now, now - c->due_at);
		if (c->latest.due) c->due_at = now;
	}
	memset(sightgrid_hook_2.needed, 0, sizeof sightgrid_hook_2.needed);
	core_frame(now);
}

static void stop(void) {
	core_stop();
	memset(sightgrid_hook_2.withheld, 0, sizeof sightgrid_hook_2.withheld);
	sightgrid_hook_2.silenced = 0;
}

Hook sightgrid_hook_2 = {
	.attach = attach,
	.overhear = core_overhear,
	.moved = core_client_moved,
	.start = start,
	.frame = frame,
	.stop = stop,
	.command = core_command,
};
