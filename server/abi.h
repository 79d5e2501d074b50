// The binary interface between ioquake3 and a native game module: call
// numbers, and as much of each shared structure as this module reads.
#ifndef ABI_H
#define ABI_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

#define EXPORTED __attribute__((visibility("default")))
#define BIT(client) (UINT64_C(1) << (client))
#define COUNT(array) (sizeof(array) / sizeof *(array))

// Runs a statement for each bit that a mask has at the start.
#define FOR_EACH_CLIENT(client, mask) \
	for (uint64_t rest = (mask); rest; rest &= rest - 1) \
		for (int client = __builtin_ctzll(rest); client >= 0; client = -1)

enum {
	MAX_CLIENTS = 64, // clients are the first entities
	MASK_CLIENTS = 32, // as many as an entity's mask of viewers has room for
	MAX_MODELS = 256,
	MAX_SOUNDS = 256,
	NO_ENTITY = 1023,
	MAX_INFO = 1024, // bytes in a userinfo string
	MAX_CVAR = 256,  // bytes in a cvar's value
};

// The engine calls a module's vmMain with one of these.
enum {
	CALL_INIT = 0, // time, seed, whether the same map is restarting
	CALL_SHUTDOWN = 1,
	CALL_CLIENT_CONNECT = 2,    // client
	CALL_USERINFO_CHANGED = 4,  // client
	CALL_CLIENT_DISCONNECT = 5, // client
	CALL_RUN_FRAME = 8,         // time
	CALL_CONSOLE_COMMAND = 9,
	CALL_BOT_FRAME = 10,
};

// A module calls the engine with one of these.
enum {
	SYS_PRINT = 0,
	SYS_ERROR = 1,
	SYS_CVAR_REGISTER = 3,
	SYS_CVAR_UPDATE = 4,
	SYS_CVAR_TEXT = 7,
	SYS_ARGV = 9,
	SYS_FILE_OPEN = 10,
	SYS_FILE_READ = 11,
	SYS_FILE_WRITE = 12,
	SYS_FILE_CLOSE = 13,
	SYS_LOCATE_GAME_DATA = 15,
	SYS_SERVER_COMMAND = 17,
	SYS_SET_CONFIGSTRING = 18,
	SYS_CONFIGSTRING = 19,
	SYS_USERINFO = 20,
	SYS_TRACE = 24,
	SYS_IN_PVS = 26,
	SYS_LINK_ENTITY = 30,
	SYS_UNLINK_ENTITY = 31,
};

// The engine reads 15 arguments after the call's number, whatever the call. A
// function that declares them all passes a call on with one jump.
#define SYS_PARAMETERS \
	intptr_t a, intptr_t b, intptr_t c, intptr_t d, intptr_t e, intptr_t f, intptr_t g, intptr_t h, intptr_t i, \
		intptr_t j, intptr_t k, intptr_t l, intptr_t m, intptr_t n, intptr_t o
#define SYS_ARGUMENTS a, b, c, d, e, f, g, h, i, j, k, l, m, n, o

typedef intptr_t Syscall(intptr_t call, ...);
typedef void DllEntry(Syscall *engine);
typedef intptr_t VmMain(int call, int, int, int, int, int, int, int, int, int, int, int, int);

enum { FILE_READ = 0, FILE_APPEND_UNBUFFERED = 3 };
enum { CONTENTS_SOLID = 1, CONTENTS_TRANSLUCENT = 0x20000000 };
enum { SURFACE_SKY = 0x4, SURFACE_UNDRAWN = 0x80 };
enum {
	CONFIG_RESTART_TIME = 5, // positive during the countdown to a restart
	CONFIG_SOUNDS = 288,     // the names of sounds, from number 1 to the first that is empty
};

typedef struct {
	int handle, changes;
	float value;
	int integer;
	char text[MAX_CVAR];
} Cvar;

typedef struct {
	int all_solid, start_solid;
	float fraction;
	char unread_12[32];
	int surface, contents; // of what it hit
	char unread_52[4];
} Trace;

enum { MOVE_NORMAL = 0, MOVE_SPECTATOR = 2 };
enum { FLAG_TELEPORT_TOGGLE = 0x4, FLAG_PLAYER_EVENT = 0x10, FLAG_FIRING = 0x100 };
enum { ITEM_TELEPORTER = 26 };
enum { TEAM_RED = 1, TEAM_BLUE = 2 };

// The start of each of the game's clients.
typedef struct {
	int command_time; // the server time up to which the player has been moved
	int move_type;
	char unread_8[12];
	float origin[3], velocity[3];
	char unread_44[4];
	int gravity, speed; // both 0 from a spawn until the first move
	char unread_56[12];
	int ground_entity;
	char unread_72[32];
	int flags;
	char unread_108[44];
	float view_pitch, view_yaw, view_roll;
	int view_height;
	char unread_168[20];
	int held_item;
	char unread_192[68];
	int team;
} PlayerState;

static_assert(offsetof(PlayerState, team) == 260, "PlayerState does not match the engine's");

enum {
	ENTITY_MOVER = 4,
	ENTITY_INVISIBLE = 10,
	ENTITY_EVENT = 13, // plus the number of the event that is all there is to the entity
};
enum { TRAJECTORY_STATIONARY = 0 };
enum { SERVER_FLAG_MASKED = 0x2, SERVER_FLAG_BOT = 0x8, SERVER_FLAG_ALL_BUT_ONE = 0x800 };

// An event's number is its low byte. The two bits above tell it from the last one.
enum { EVENT_NUMBER = 0xFF, EVENT_COUNTER = 0x100 };
enum { EVENT_FOOTSTEP = 1, EVENT_SWIM = 5, EVENT_STAIR = 6, EVENT_TALLEST_STAIR = 9, EVENT_FIRE = 23 };

enum {
	WEAPON_GAUNTLET = 1,
	WEAPON_LIGHTNING = 6,
	WEAPON_RAILGUN = 7,
	WEAPON_BFG = 9,
	WEAPON_GRAPPLE = 10,
	WEAPON_CHAINGUN = 13,
};
enum { POWERUP_QUAD = 1 << 1, POWERUP_FLIGHT = 1 << 6, POWERUP_FLAGS = 7 << 7, POWERUP_SPHERE = 1 << 14 };

// The start of each of the game's entities.
typedef struct {
	// Clients are sent these.
	int number, type, flags;
	int trajectory;
	char unread_16[8];
	float sent_origin[3];
	char unread_36[12];
	int rotation; // a trajectory too
	char unread_52[40];
	float drawn_origin[3]; // where the mapper put it
	char unread_104[36];
	int source; // with FLAG_PLAYER_EVENT, the player whose event this is
	char unread_144[12];
	int loop_sound, model;
	char unread_164[4];
	int client;
	char unread_172[8];
	int event, event_parameter, powerups, weapon;
	char unread_196[220];

	// These stay on the server.
	int linked; // it is in the world
	char unread_420[4];
	int server_flags;
	uint32_t viewers; // with SERVER_FLAG_MASKED, a bit for each client that may be sent it
	int is_brush_model;
	float low[3], high[3]; // its box, from its origin
	char unread_460[28];
	float origin[3], angles[3];
} Entity;

static_assert(offsetof(Entity, origin) == 488, "Entity does not match the engine's");

#endif
