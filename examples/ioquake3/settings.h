// The module's cvars.
#ifndef SETTINGS_H
#define SETTINGS_H

#include <sightgrid.h>

#include "abi.h"

typedef struct {
	Cvar enable, bots, record, measure, interval;
	Cvar policy, alpha, sleeps, ignore_teammates; // the library's options; empty means its default
	Cvar speed;                                   // the game's own
} Settings;

extern Settings settings;

// Call it once the game has registered its own cvars.
void settings_register(void);

// Reads the cvars again, and returns whether the library's options have changed.
bool settings_refresh(void);

// Fills in the library's options. Returns NULL, or what is wrong with a cvar.
const char *settings_options(sightgrid_options *options);

#endif
