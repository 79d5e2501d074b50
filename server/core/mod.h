// What the running mod's numbers mean: its teams, powerups, weapons and events. They
// come from mods.txt, and then from the operator's sightgrid-mods.txt.
#ifndef MOD_H
#define MOD_H

#include <sightgrid.h>
#include <stdbool.h>

#include "abi.h"
#include "engine.h"

enum { MOD_BITS = 32 }; // weapons, powerups and teams have numbers below this
enum { HIGHEST_EVENT_TYPE = 127 }; // the most that Mod.event_type can be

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

	// This plays the sound file whose number is its parameter. It can be a player's event, or have an entity of its own.
	EVENT_SOUND,

	// These have entities of their own, at a player's position.
	EVENT_ARRIVAL, // the flash of a spawn or a teleport
	EVENT_BLAST,   // a shotgun's pellets, which clients trace from the muzzle
	EVENT_HIT,     // blood from a bullet
	EVENT_WOUND,   // blood from any other weapon, and a missile's explosion
} EventKind;

typedef struct {
	char path[MAX_PATH]; // empty for no sound
	int number;          // by which clients know it; 0 until mod_sound is asked
} Sound;

typedef struct {
	float friction, acceleration, air_acceleration;
	bool knows_tricks; // or else a player may turn right round at any moment
	sightgrid_tricks tricks;
} Movement;

typedef struct {
	char name[MAX_PATH]; // of its entry in the tables; empty if it has none, and fog is limited
	bool hindsight;      // its client has been tried with a snapshot that is sent twice

	int team_index; // in PlayerState.persistent
	uint32_t teams; // a bit for each value there that is a team
	struct {
		int index, value; // in PlayerState.stats, while a personal teleporter is held
	} teleporter;

	uint32_t shown_powerups, flight; // bits, as in Entity.powerups
	uint32_t beams, grapples;        // a bit for each weapon
	bool has_skulls;                 // so that Entity.skulls means what it says
	float guns[MOD_BITS];            // how far each weapon reaches; 0 if that is not known
	Sound hums[MOD_BITS], firing_hums[MOD_BITS], powerup_hums[MOD_BITS];
	Sound explosions[MOD_BITS]; // of each weapon, when it hits a player

	int event_type; // an entity that is only an event has this type, plus the number of the event
	EventKind events[EVENT_NUMBER + 1];
	Sound event_sounds[EVENT_NUMBER + 1]; // of pads and arrivals
	int pad_voice;                        // the event that is just a pad's voice

	Movement movement; // zeroes for the matrix's own
	int horizon_ms;    // to look ahead besides, for moves that it does not describe
} Mod;

// A line of a table that begins `when CVAR=VALUE` counts only while the cvar has that value.
typedef struct {
	char cvar[MAX_PATH], value[MAX_PATH];
	bool held; // when the entry was read
} Condition;

// All that a mod's entry is chosen and read from, besides the built-in table.
typedef struct {
	char *operators_table; // or NULL

	// The names of the cvars that the game has registered as it started. Each ends with a zero.
	char registered[1 << 16];
	size_t registered_size;

	Condition conditions[32]; // of the chosen entry
	int condition_count;

	char why_limited[MAX_TEXT];
} ModSource;

// Takes note of a cvar that the game registers. Mods with the same `gamename` are told apart by those.
void mod_overhear_cvar(Match *match, const char *name);

// Finds the entry of the game that has just started, and reads it.
void mod_load(Match *match);

// Reads the entry again if a cvar that it depends on has changed.
void mod_refresh(Match *match);

// Gives up the entry for the rest of the match, and makes do with what is safe in any mod.
__attribute__((format(printf, 2, 3))) void mod_limit(Match *match, const char *why, ...);

// Returns NULL, or why fog withholds only players who are out of earshot.
const char *mod_limited(const Match *match);

// Returns the first event of a kind, or 0 if the mod has none.
static inline int mod_event(const Mod *mod, EventKind kind) {
	for (int number = 1; number <= EVENT_NUMBER; number++)
		if (mod->events[number] == kind) return number;
	return 0;
}

// Returns a sound's number, or 0 if it is no sound.
int mod_sound(Sound *sound);

#endif
