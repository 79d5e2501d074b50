// A player's sounds travel in their entity, and so are withheld with it. Stand-ins make them
// instead. A stand-in has a rough position and what the client needs to choose the sound, and no more.
#ifndef SOUNDS_H
#define SOUNDS_H

#include <stdint.h>

#include "abi.h"
#include "fog/events.h"

// A player, as one who makes sounds.
typedef struct {
	Entity *hums[MAX_CLIENTS]; // the stand-ins of the last frame that loop a sound
	int hum_count, hums_until;
	int shown_until; // to everybody in earshot

	Event carried;          // the latest event in their own entity
	uint64_t owed;          // the clients that are to get that event with the entity, but have had no snapshot since
	uint64_t withheld_from; // in the last frame
} SoundSource;

// Makes this frame's sounds of a player, for the clients that are not to be sent them. It
// returns those who must be sent the player after all, because no stand-in can make some sound.
uint64_t sounds_frame(Match *match, int player, uint64_t withheld_from, int now);

// Plays a sound file from about where a player is, for some clients. It returns whether stand-ins could be made.
bool sounds_play_file(Match *match, int player, int sound, uint64_t clients, int now);

// How long an event must be sent for each of some clients to get it, even if one snapshot is lost.
int sounds_hold_ms(const Match *match, uint64_t clients);

#endif
