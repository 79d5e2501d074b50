// All that compiling the present map needs. The files come through the engine, so they are
// the very ones that it uses. They are read as the map loads, so that no frame waits for them.
#ifndef INPUTS_H
#define INPUTS_H

#include "abi.h"

enum { MAX_SYSTEM_PATH = 1024 };

typedef struct {
	char path[2 * MAX_PATH]; // in a game's folder
	void *bytes;
	size_t size;
} InputFile;

typedef struct {
	char name[MAX_PATH];
	InputFile map, *scripts;
	size_t script_count;
	char config[MAX_SYSTEM_PATH]; // sightgrid.toml, or empty
	char cache[MAX_SYSTEM_PATH];  // the folder in which compiled matrices are kept
} Inputs;

// map is the engine's name for it, and name is the one to give its files.
void inputs_read(Inputs *inputs, const char *map, const char *name);

void inputs_free(Inputs *inputs);

#endif
