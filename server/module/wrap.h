// Loads the module that one of ours stands in front of.
#ifndef WRAP_H
#define WRAP_H

#include "abi.h"

// Replaces *library with a fresh copy of the file called name beside this module,
// gives it an engine to call, and sets *entry. Returns NULL, or what is wrong.
// The name is fixed, and no cvar, because remote admins and servers can set those.
const char *wrap(void **library, const char *name, Syscall *engine, VmMain **entry);

void unwrap(void **library);

#endif
