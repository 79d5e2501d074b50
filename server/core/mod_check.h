// Checks a mod's entry against what the game does. A mod can pass for another by its name and its cvars,
// and still number its events differently. Stand-ins would then play the wrong sounds, so fog is limited instead.
#ifndef MOD_CHECK_H
#define MOD_CHECK_H

#include <stdbool.h>

#include "abi.h"

// Each check ends when the game has borne it out.
typedef struct {
	bool flash_is_right, type_is_right, pain_is_right;
	int wrong_pains;

	// As of the last frame.
	uint64_t playing;
	int blows[MAX_CLIENTS];
} ModCheck;

void mod_check_start(Match *match);

// Call it in each frame, before anything is done with the frame's events.
void mod_check_frame(Match *match);

#endif
