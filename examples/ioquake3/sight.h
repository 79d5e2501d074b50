// Who sees whom, by the engine's own traces: the truth in a recording.
#ifndef SIGHT_H
#define SIGHT_H

#include "abi.h"

// Bit b of a client's mask stands for living client b.
typedef struct {
	uint64_t eye[MAX_CLIENTS];  // the line between their eyes is clear
	uint64_t body[MAX_CLIENTS]; // either's eye sees the other's eye, or a corner of their box
} Sight;

Sight sight_trace(void);

#endif
