// Tells the operator when fog's state changes: on the console, in the game's log, and in the serverinfo.
#ifndef MONITOR_H
#define MONITOR_H

#include "engine.h"
#include "monitor/serverinfo.h"

typedef enum { STATE_OFF, STATE_LIMITED, STATE_FOG } FogState;

typedef struct {
	FogState state;
	char why[MAX_TEXT];  // it is off or limited
	int started, latest; // on the game's clock
	Serverinfo serverinfo;

	// The game's own handle on its log. Writing through another could split a line that the game has buffered.
	File game_log;
} Monitor;

#define NO_MATCH "no match is being played"

// Gives "off", "limited" or "fog".
const char *monitor_state_name(FogState state);

// Gives the state and its reason in words, such as "no fog: sightgrid_fog is 0".
void monitor_describe(const Monitor *monitor, char *text, size_t size);

void monitor_start(Match *match, int now);

// Takes the outcome of a frame: NULL if it had fog, or else why not.
void monitor_frame(Match *match, int now, const char *no_fog);

// Logs the totals of the match.
void monitor_stop(Match *match);

// Call these as the game opens a file for writing, and as it closes any. One may be its log.
void monitor_file_opened(Match *match, const char *path, File file);
void monitor_file_closed(Match *match, File file);

#endif
