// What the running mod's numbers mean: its teams, powerups, weapons and events. They
// come from mods.txt, and then from the operator's sightgrid-mods.txt.
#ifndef MOD_H
#define MOD_H

#include <stdbool.h>

#include "abi.h"

enum { MOD_BITS = 32 }; // weapons, powerups and teams have numbers below this

typedef enum {
	EVENT_UNKNOWN,

	// These are events of a player's own entity.
	EVENT_SILENT,
	EVENT_NOISE,  // sounds the same whoever makes it
	EVENT_VOICE,  // is in the player's own voice
	EVENT_SHOT,   // depends on the weapon
	EVENT_PICKUP, // depends on the item, which is the event's parameter
	EVENT_PAIN,   // is a voice that depends on the player's health, which is the parameter
	EVENT_PAD,    // is a sound, a voice and a puff of smoke

	// These have entities of their own, at a player's position.
	EVENT_ARRIVAL, // the flash of a spawn or a teleport
	EVENT_BLAST,   // a shotgun's pellets, which clients trace from the muzzle
	EVENT_HIT,     // blood from a bullet
} EventKind;

typedef struct {
	char path[MAX_PATH]; // empty for no sound
	int number;          // by which clients know it; 0 until mod_sound is asked
} Sound;

typedef struct {
	bool known;
	char name[MAX_CVAR]; // of its entry in the tables, or empty

	int team_index; // in PlayerState.persistent
	uint32_t teams; // a bit for each value there that is a team
	struct {
		int index, value; // in PlayerState.stats, while a personal teleporter is held
	} teleporter;

	uint32_t shown_powerups, flight; // bits, as in Entity.powerups
	uint32_t beams, grapples;        // a bit for each weapon
	float guns[MOD_BITS];            // how far each weapon reaches; 0 if that is not known
	Sound hums[MOD_BITS], firing_hums[MOD_BITS], powerup_hums[MOD_BITS];

	EventKind events[EVENT_NUMBER + 1];
	Sound event_sounds[EVENT_NUMBER + 1]; // of pads and arrivals
	int pad_voice;                        // the event that is just a pad's voice
	int sound_event;                      // plays the sound whose number is its parameter

	float movement[3]; // friction, acceleration and acceleration in the air; zeroes for the matrix's own
	int horizon_ms;    // to look ahead besides, for moves that those do not describe
} Mod;

// Reads the entry for the game's `gamename`. If there is none, or it is faulty, the console is told.
void mod_load(Mod *mod);

// Returns NULL, or why fog must withhold less than it could.
const char *mod_limited(const Match *match);

// Returns a sound's number, or 0 if it is no sound.
int mod_sound(Sound *sound);

#endif
