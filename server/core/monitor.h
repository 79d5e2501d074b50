// Tells the operator whether there is fog: on the console, in the game's log, and in the serverinfo.
#ifndef MONITOR_H
#define MONITOR_H

#include "engine.h"

void monitor_start(int now);

// Takes the outcome of a frame: NULL if it had fog, or else why not.
void monitor_frame(int now, const char *no_fog);

// Logs the totals of the match.
void monitor_stop(void);

// Call these as the game opens a file for writing, and as it closes any. One may be its log.
void monitor_file_opened(const char *path, File file);
void monitor_file_closed(File file);

// The console's answers to `sightgrid` and `sightgrid json`.
void monitor_report(void);
void monitor_print_json(void);

#endif
