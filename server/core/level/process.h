// Runs a program so that it cannot harm the server: it gives way to it, holds none of
// its sockets, is the first to be killed if memory runs out, and ends when the server does.
#ifndef PROCESS_H
#define PROCESS_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

// Runs a program in a folder, and returns whether it succeeded. If not, said holds the
// start of what it printed, or how it ended. Another thread can stop it by setting cancelled.
bool process_run(const char *const arguments[], const char *folder, const atomic_bool *cancelled, char *said, size_t size);

#endif
