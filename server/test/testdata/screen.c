// A client module that stands in front of the real one, and writes what that puts on the screen
// to screen.txt in the current folder. Each frame's lines end with an empty one.
//
//   snapshot NUMBER TIME CLIENT COMMAND_TIME   the module has read a snapshot
//   sound NAME                                 it has started a sound, other than the player's own
//   player NUMBER                              it has drawn another player
//   frame TIME X Y Z                           it has drawn the world, from there
#include <stdio.h>

#include "../../client/cgame.h"
#include "wrap.h"

enum { CLIENT_START_SOUND = 28, CLIENT_PLACE_ENTITY = 32, CLIENT_LOAD_SOUND = 34, CLIENT_ADD_MODEL = 41, CLIENT_RENDER = 44 };
enum { VIEW_HAS_NO_WORLD = 1 }; // as while the player is in a teleporter

typedef struct {
	char unread_0[24];
	float origin[3];
	char unread_36[36];
	int time, flags;
} View;

EXPORTED DllEntry dllEntry;
EXPORTED VmMain vmMain;

Syscall *engine;

static void *library;
static VmMain *cgame;
static FILE *out;

static char sound_names[4096][MAX_PATH];
static int own_number;

// The module tells the mixer where an entity is just before it adds the entity's models.
static int about_to_draw = NO_ENTITY;

static intptr_t overhear(intptr_t call, SYS_PARAMETERS) {
	intptr_t result = engine(call, SYS_ARGUMENTS);
	switch ((int)call) {
	case CLIENT_SNAPSHOT: {
		const Snapshot *snapshot = (const Snapshot *)b;
		if (!(int)result) break;
		own_number = snapshot->player.client;
		fprintf(out, "snapshot %d %d %d %d\n", (int)a, snapshot->time, own_number, snapshot->player.command_time);
		break;
	}
	case CLIENT_LOAD_SOUND:
		snprintf(sound_names[(unsigned)result % COUNT(sound_names)], MAX_PATH, "%s", (const char *)a);
		break;
	case CLIENT_START_SOUND:
		if ((int)b != own_number) fprintf(out, "sound %s\n", sound_names[(unsigned)d % COUNT(sound_names)]);
		break;
	case CLIENT_PLACE_ENTITY:
		about_to_draw = (int)a;
		break;
	case CLIENT_ADD_MODEL:
		if (about_to_draw < MAX_CLIENTS && about_to_draw != own_number) fprintf(out, "player %d\n", about_to_draw);
		about_to_draw = NO_ENTITY;
		break;
	case CLIENT_RENDER: {
		const View *view = (const View *)a;
		if (!(view->flags & VIEW_HAS_NO_WORLD)) fprintf(out, "frame %d %f %f %f\n", view->time, view->origin[0], view->origin[1], view->origin[2]);
		break;
	}
	}
	return result;
}

void dllEntry(Syscall *syscall) {
	engine = syscall;
}

intptr_t vmMain(int call, int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l) {
	if (call == CGAME_INIT) {
		const char *problem = wrap(&library, "cgame-real.so", (Syscall *)overhear, &cgame);
		if (problem) engine(CLIENT_ERROR, problem);
		out = fopen("screen.txt", "w");
		setlinebuf(out);
	}
	intptr_t result = cgame(call, a, b, c, d, e, f, g, h, i, j, k, l);
	if (call == CGAME_DRAW_FRAME) fputc('\n', out);
	if (call == CGAME_SHUTDOWN) fclose(out);
	return result;
}
