// AddressSanitizer stands in front of dlopen, which then takes $ORIGIN for the sanitizer's own folder.
// The tests preload this in front of that, to put in the folder of the real caller.
#include <dlfcn.h>
#include <libgen.h>
#include <limits.h>
#include <link.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "abi.h"

EXPORTED void *dlopen(const char *name, int flags) {
	const char origin[] = "$ORIGIN";
	char folder[PATH_MAX], path[2 * PATH_MAX];
	Dl_info unused;
	struct link_map *caller;
	if (name && strncmp(name, origin, strlen(origin)) == 0 && dladdr1(__builtin_return_address(0), &unused, (void **)&caller, RTLD_DL_LINKMAP)) {
		snprintf(folder, sizeof folder, "%s", caller->l_name);
		if (!folder[0] && !realpath("/proc/self/exe", folder)) return NULL; // the program itself has no name here
		snprintf(path, sizeof path, "%s%s", dirname(folder), name + strlen(origin));
		name = path;
	}
	return ((void *(*)(const char *, int))dlsym(RTLD_NEXT, "dlopen"))(name, flags);
}
