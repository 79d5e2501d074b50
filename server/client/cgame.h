// The binary interface between ioquake3 and a native client module, as far as this one uses it.
#ifndef CGAME_H
#define CGAME_H

#include "abi.h"

// The engine calls a module's vmMain with one of these.
enum {
	CGAME_INIT = 0,
	CGAME_SHUTDOWN = 1,
	CGAME_DRAW_FRAME = 3, // the time on the server's clock, the eye, whether this is a demo
};

// A module calls the engine with one of these.
enum {
	CLIENT_ERROR = 1,
	CLIENT_MILLISECONDS = 2,
	CLIENT_CVAR_SET = 5,
	CLIENT_ARGV = 8,
	CLIENT_SNAPSHOT = 52,       // number, where to put it
	CLIENT_SERVER_COMMAND = 53, // number; if it is for the module, the words are in CLIENT_ARGV
	CLIENT_LATEST_MOVE = 54,
	CLIENT_MOVE = 55, // number, where to put it
};

enum { KEPT_MOVES = 64 }; // for predicting the player's own movement

// The start of a snapshot.
typedef struct {
	int flags, ping;
	int time;
	char unread_12[32];
	PlayerState player;
} Snapshot;

// Set by dllEntry. Every argument must be as wide as a pointer.
extern Syscall *engine;

#endif
