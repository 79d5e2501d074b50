// The files that the present map's matrix comes from. They come through the engine, so they are the very ones that it uses.
#ifndef INPUTS_H
#define INPUTS_H

#include "engine.h"

enum { MAX_SYSTEM_PATH = 1024 };

typedef struct {
	char path[MAX_CVAR + 16]; // in a game's folder
	char *bytes;              // NULL if it is absent, or is not read
	size_t size;
} InputFile;

typedef struct {
	char name[MAX_PATH];
	InputFile map, *scripts;
	size_t script_count;
	InputFile sgm;                // the operator's matrix. One that is over the limit has a size, and no bytes.
	char config[MAX_SYSTEM_PATH]; // sightgrid.toml, or empty
	char cache[MAX_SYSTEM_PATH];  // the folder in which compiled matrices are kept

	// How far the reading has got. The scripts come first, and then sgm.
	size_t files_read, bytes_read;
	File open;
} Inputs;

// Call it as the map loads. map is the engine's name for it, and name is the one to give its files.
void inputs_start(Inputs *inputs, const char *map, const char *name);

// Reads as much more as a frame has time for, and returns whether all is read. It leaves out a file of over `limit` bytes.
bool inputs_continue(Inputs *inputs, size_t limit);

// Call it before the game shuts down, when some engines close its files.
void inputs_pause(Inputs *inputs);

void inputs_free(Inputs *inputs);

#endif
