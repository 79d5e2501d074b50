// Publishes fog's state as the key sightgrid_state of the serverinfo, which anybody can ask the server for.
//
// The serverinfo has room for 1,024 bytes, and the engine drops any key that does not fit. Some
// mods nearly fill it, and their clients need those keys. So ours is there only while there is room.
#ifndef SERVERINFO_H
#define SERVERINFO_H

#include <stdbool.h>

#include "abi.h"

typedef struct {
	char latest[MAX_INFO]; // the serverinfo in the last frame
	char published[16];    // the key's value. The engine leaves out a key whose value is empty.
	bool full;
} Serverinfo;

// Call it in each frame. It returns whether the key has just been given up, until the next match.
bool serverinfo_frame(Serverinfo *info, const char *state);

// Takes the key out, since the next game may be one that does not load sightgrid.
void serverinfo_stop(Serverinfo *info);

#endif
