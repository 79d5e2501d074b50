// All that the core knows of a match. core.c has the one copy, and passes it down.
//
// The members are in layers. Each part changes only its own member, and calls and reads
// only its own layer and those listed before it. Fog and sleep know nothing of each other.
#ifndef MATCH_H
#define MATCH_H

#include "cost.h"
#include "fog/fog.h"
#include "game.h"
#include "level/level.h"
#include "mod.h"
#include "mod_check.h"
#include "monitor/monitor.h"
#include "monitor/tally.h"
#include "players.h"
#include "record/record.h"
#include "settings.h"
#include "sleep/sleep.h"

struct Match {
	bool running;

	Settings settings;
	ModSource mod_source;
	Mod mod;
	Game game;
	ModCheck mod_check;

	Level level;
	Powers powers[MAX_CLIENTS];

	FrameEvents events;
	Fog fog;
	Sleep sleep;

	Recording recording;
	Tally tally;
	Monitor monitor;
	Cost cost;
};

#endif
