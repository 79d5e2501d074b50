// `run` and the tests preload this into the server, for matches of bots.
#include <dlfcn.h>
#include <stdlib.h>

#include "abi.h"

// OpenArena 0.8.8's own heap has room for 25 bots, so these give the game the system's.
// Nothing is freed when a map ends.
EXPORTED int BG_CanAlloc(__attribute__((unused)) unsigned size) {
	return 1;
}

EXPORTED void *BG_Alloc(unsigned size) {
	return calloc(1, size);
}

EXPORTED void BG_Free(void *block) {
	free(block);
}

// The engine and the game seed their choices from the clock. With SIGHTGRID_SEED
// in the environment they use that instead, and bots play the same match every time.
EXPORTED void srand(unsigned seed) {
	const char *given = getenv("SIGHTGRID_SEED");
	((void (*)(unsigned))dlsym(RTLD_NEXT, "srand"))(given ? (unsigned)atoi(given) : seed);
}
