#include "wrap.h"

#include <dlfcn.h>
#include <stdio.h>

// Marks our modules, since one that wrapped itself would load itself for ever.
EXPORTED const char sightgrid_wrapper;

const char *wrap(void **library, const char *name, Syscall *engine, VmMain **entry) {
	static char text[256];
	unwrap(library);
	snprintf(text, sizeof text, "$ORIGIN/%s", name);
	*library = dlopen(text, RTLD_NOW);
	if (!*library) return dlerror();

	DllEntry *give_engine = (DllEntry *)dlsym(*library, "dllEntry");
	VmMain *found = (VmMain *)dlsym(*library, "vmMain");
	if (!give_engine || !found || dlsym(*library, "sightgrid_wrapper")) {
		snprintf(text, sizeof text, "%s must be the game's own module", name);
		return text;
	}
	give_engine(engine);
	*entry = found;
	return NULL;
}

void unwrap(void **library) {
	if (*library) dlclose(*library);
	*library = NULL;
}
