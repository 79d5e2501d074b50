// A client module that draws nothing, and writes each snapshot of a demo to the file that the
// environment's SNAPSHOTS names. So it is the engine itself that decodes the demo.
//
//   snapshot TIME CLIENT EYE_X EYE_Y EYE_Z
//   entity NUMBER TYPE FLAGS EVENT SOURCE X Y Z MUZZLE_X MUZZLE_Y MUZZLE_Z
#include <stdio.h>
#include <stdlib.h>

#include "../../client/cgame.h"

enum { CLIENT_LATEST_SNAPSHOT = 51, SENT_BYTES = 208 };

EXPORTED DllEntry dllEntry;

Syscall *engine;

static FILE *out;
static int written; // the number of the last snapshot

void dllEntry(Syscall *syscall) {
	engine = syscall;
}

static void write_snapshot(int number) {
	static struct {
		Snapshot start;
		char rest_of_player[12];
		int count;
		char entities[256 + 2][SENT_BYTES]; // with room for what follows them
	} snapshot;
	if (!engine(CLIENT_SNAPSHOT, (intptr_t)number, &snapshot)) return;
	const PlayerState *p = &snapshot.start.player;
	fprintf(out, "snapshot %d %d %f %f %f\n", snapshot.start.time, p->client, p->origin[0], p->origin[1], p->origin[2] + (float)p->view_height);
	for (int i = 0; i < snapshot.count; i++) {
		const Entity *e = (const Entity *)snapshot.entities[i];
		fprintf(out, "entity %d %d %d %d %d %f %f %f %f %f %f\n", e->number, e->type, e->flags, e->event, e->source, e->position.base[0],
			e->position.base[1], e->position.base[2], e->aim[0], e->aim[1], e->aim[2]);
	}
}

EXPORTED intptr_t vmMain(int call) {
	if (call == CGAME_INIT) out = fopen(getenv("SNAPSHOTS"), "w");
	if (call == CGAME_SHUTDOWN) fclose(out);
	if (call != CGAME_DRAW_FRAME) return 0;
	int latest, time;
	engine(CLIENT_LATEST_SNAPSHOT, &latest, &time);
	if (!written) written = latest - 1;
	while (written < latest) write_snapshot(++written);
	return 0;
}
