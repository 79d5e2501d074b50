// The reason that a part of the module is not working, for the console.
#ifndef HALT_H
#define HALT_H

#include <stdbool.h>

enum { MAX_TEXT = 1024 };

typedef struct {
	const char *halted, *resumed; // what to say
	char reason[MAX_TEXT];        // empty while it works
} Halt;

// Tells the console when the reason changes. NULL is none.
void halt_set(Halt *halt, const char *reason);

// Prints the reason, and returns whether there is one.
bool halt_report(const Halt *halt);

#endif
