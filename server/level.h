// The map being played, and its matrix.
#ifndef LEVEL_H
#define LEVEL_H

#include <sightgrid.h>

#include "abi.h"

typedef struct {
	char map[MAX_CVAR];
	sightgrid_handle matrix; // 0 if the map has none
	sightgrid_info info;
	char problem[1024]; // why it has none
} Level;

extern Level level;

// Opens maps/NAME.sgm for the engine's map, in place of the last map's.
void level_load(void);

// Returns why the matrix does not describe the game as it is now, or NULL.
const char *level_misfit(void);

#endif
