// The decisions: players go to the library, and `sleep` commands to the clients.
#ifndef SLEEP_H
#define SLEEP_H

#include <stdbool.h>

// Begins a match, with everyone awake.
void sleep_start(bool same_map);

// Gives the library the cvars' options.
void sleep_configure(void);

// Decides, if a decision is due.
void sleep_frame(int now);

void sleep_forget(int client);

// Prints who is awake, and why.
void sleep_report(void);

#endif
