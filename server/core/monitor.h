// Tells the operator whether there is fog: on the console, in the game's log, and in the serverinfo.
#ifndef MONITOR_H
#define MONITOR_H

#include "engine.h"

typedef struct {
	char why[MAX_TEXT];  // there is no fog; empty while there is
	int started, latest; // on the game's clock
	int players;

	// The game's own handle on its log. Writing through another could split a line that the game has buffered.
	File game_log;
} Monitor;

#define NO_MATCH "no match is being played"

void monitor_start(Match *match, int now);

// Takes the outcome of a frame: NULL if it had fog, or else why not.
void monitor_frame(Match *match, int now, const char *no_fog);

// Logs the totals of the match.
void monitor_stop(Match *match);

// Call these as the game opens a file for writing, and as it closes any. One may be its log.
void monitor_file_opened(Match *match, const char *path, File file);
void monitor_file_closed(Match *match, File file);

// The console's answers to `sightgrid` and `sightgrid json`.
void monitor_report(const Match *match);
void monitor_print_json(const Match *match);

#endif
