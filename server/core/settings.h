// sightgrid's cvars.
#ifndef SETTINGS_H
#define SETTINGS_H

#include <sightgrid.h>

#include "abi.h"

// What the library needs to plan sleeps. Two of these can be compared with memcmp.
typedef struct {
	bool wanted; // somebody may be told to sleep, and the rest is valid
	sightgrid_options options;
	double accuracy;
} SleepOptions;

typedef struct {
	Cvar fog, fog_horizon, fog_max_lag, memory, record, measure;
	Cvar enable, password, bots, interval, policy, accuracy, alpha, sleeps, ignore_teammates; // for sleep
	Cvar speed, gravity, frame_rate; // the game's and the engine's own

	SleepOptions sleep;
	const char *no_sleep; // why sleep is not wanted, or NULL
} Settings;

// The usual value of no_sleep, which is no fault.
extern const char settings_no_password[];

// Call it once the game has registered its own cvars.
void settings_register(Settings *settings);

// Reads the cvars again.
void settings_refresh(Settings *settings);

// The time between the server's frames.
int settings_frame_ms(const Match *match);

#endif
