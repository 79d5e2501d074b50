// The decisions: players go to the library, and `sleep` commands to the clients.
#ifndef SLEEP_H
#define SLEEP_H

// Begins a match, with everyone awake.
void sleep_start(void);

// Gives the library the cvars' options.
void sleep_configure(void);

// Decides, if a decision is due.
void sleep_frame(int now);

// Reads whether a client has opted in.
void sleep_read_userinfo(int client);

void sleep_forget(int client);

// Prints who is awake, and why.
void sleep_report(void);

#endif
