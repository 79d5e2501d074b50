// OpenArena 0.8.8's own heap has room for 25 bots. Preloaded into the server, this
// gives the game the system's. Nothing is freed when a map ends, so it is only for
// single matches of bots.
#include <stdlib.h>

#include "abi.h"

EXPORTED int BG_CanAlloc(__attribute__((unused)) unsigned size) {
	return 1;
}

EXPORTED void *BG_Alloc(unsigned size) {
	return calloc(1, size);
}

EXPORTED void BG_Free(void *block) {
	free(block);
}
