// The module's cvars.
#ifndef SETTINGS_H
#define SETTINGS_H

#include <sightgrid.h>

#include "abi.h"

typedef struct {
	Cvar enable, password, bots, record, measure, interval;
	Cvar fog, fog_horizon, fog_max_lag;
	Cvar policy, accuracy, alpha, sleeps, ignore_teammates; // the library's options
	Cvar speed, frame_rate;                                          // the game's and the engine's own
} Settings;

extern Settings settings;

// Call it once the game has registered its own cvars. It returns as settings_refresh does.
bool settings_register(void);

// Reads the cvars again, and returns whether the library's options have changed.
bool settings_refresh(void);

// Fills in the library's options. Returns NULL, or what is wrong with a cvar.
const char *settings_options(sightgrid_options *options, double *accuracy);

#endif
