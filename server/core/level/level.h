// The map being played, and its matrix: the operator's if that fits, or else one that is compiled in the background.
#ifndef LEVEL_H
#define LEVEL_H

#include <sightgrid.h>

#include "engine.h"
#include "settings.h"

typedef struct {
	sightgrid_handle handle; // 0 for none
	sightgrid_info info;
	SleepOptions sleep;           // what its planner was last given
	char sleep_refusal[MAX_TEXT]; // what the library had against that, if anything
} Matrix;

typedef struct {
	char name[MAX_PATH]; // the map's, in lower case and safe in a file's name
	Matrix *matrix;      // NULL while there is none
} Level;

extern Level level;

// Begins on the engine's map, in place of the last one.
void level_load(void);

// Takes over a finished matrix, or starts a compile if none fits. It returns whether level.matrix is a new one.
bool level_update(void);

// Returns why no matrix describes the game as it is now, or NULL.
const char *level_misfit(void);

#endif
