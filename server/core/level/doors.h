// Tells the library which of the map's movers stand where the mapper drew them.
// For a door, that is closed. The library knows which of them are doors.
#ifndef DOORS_H
#define DOORS_H

#include <stdint.h>

// Finds the movers, once the game has spawned the map.
void doors_start(void);

// Passes on any change, and returns the closed doors as a trace has them.
uint64_t doors_update(void);

#endif
