// The binary interface between a Quake III engine and its game: call numbers, and as much
// of each shared structure as sightgrid reads. It is the same for every mod.
#ifndef ABI_H
#define ABI_H

#include <assert.h>
#include <stddef.h>
#include <stdint.h>

#define EXPORTED __attribute__((visibility("default")))
#define UNUSED __attribute__((unused))
#define BIT(client) (UINT64_C(1) << (client))
#define COUNT(array) (sizeof(array) / sizeof *(array))

// Runs a statement for each bit that a mask has at the start.
#define FOR_EACH_CLIENT(client, mask) \
	for (uint64_t rest = (mask); rest; rest &= rest - 1) \
		for (int client = __builtin_ctzll(rest); client >= 0; client = -1)

typedef struct Match Match; // see match.h

enum {
	MAX_CLIENTS = 64, // clients are the first entities
	MAX_ENTITIES = 1024,
	MAX_MODELS = 256,
	MAX_SOUNDS = 256,
	WORLD_ENTITY = 1022,
	NO_ENTITY = 1023,
	MAX_PATH = 64,   // bytes in the name of one of the game's files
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
	CALL_CLIENT_MOVE = 7,       // client
	CALL_RUN_FRAME = 8,         // time
	CALL_CONSOLE_COMMAND = 9,
};

// A module calls the engine with one of these.
enum {
	SYS_PRINT = 0,
	SYS_ERROR = 1,
	SYS_CVAR_REGISTER = 3,
	SYS_CVAR_UPDATE = 4,
	SYS_CVAR_SET = 5,
	SYS_CVAR_TEXT = 7,
	SYS_ARGV = 9,
	SYS_FILE_OPEN = 10,
	SYS_FILE_READ = 11,
	SYS_FILE_WRITE = 12,
	SYS_FILE_CLOSE = 13,
	SYS_CONSOLE_COMMAND = 14,
	SYS_LOCATE_GAME_DATA = 15,
	SYS_SERVER_COMMAND = 17,
	SYS_SET_CONFIGSTRING = 18,
	SYS_CONFIGSTRING = 19,
	SYS_USERINFO = 20,
	SYS_TRACE = 24,
	SYS_IN_PVS = 26,
	SYS_LINK_ENTITY = 30,
	SYS_UNLINK_ENTITY = 31,
	SYS_LAST_MOVE = 36,
	SYS_FILE_LIST = 38,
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
enum { CVAR_SERVERINFO = 0x4, CVAR_READ_ONLY = 0x40 };
enum { CONTENTS_SOLID = 1, CONTENTS_BODY = 0x2000000 };
enum {
	CONFIG_SERVERINFO = 0,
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
	float end[3];
	char unread_24[32];
} Trace;

// What a client did in one of its frames.
typedef struct {
	int time; // its stamp
	int angles[3], buttons;
	int8_t weapon, forward, right, up;
} Move;

enum { UNKNOWN_TIME = INT32_MIN };

enum { MOVE_NORMAL = 0, MOVE_SPECTATOR = 2, MOVE_DEAD = 3 };
enum { MOVE_FLAG_GRAPPLE = 0x800 };
enum { FLAG_TELEPORT_TOGGLE = 0x4, FLAG_PLAYER_EVENT = 0x10, FLAG_FIRING = 0x100 };

// The start of each of the game's clients.
typedef struct {
	int command_time; // the server time up to which the player has been moved
	int move_type;
	char unread_8[4];
	int move_flags;
	char unread_16[4];
	float origin[3], velocity[3];
	char unread_44[4];
	int gravity, speed; // both 0 from a spawn until the first move
	char unread_56[12];
	int ground_entity;
	char unread_72[32];
	int flags;
	char unread_108[20];
	int external_event; // one that the server gave the player, and their own client could not predict
	char unread_132[8];
	int client; // for a spectator, whom they follow
	char unread_144[8];
	float view_pitch, view_yaw, view_roll;
	int view_height;
	int blows; // changes each time that the player is hurt
	char unread_172[12];
	int stats[16], persistent[16]; // each mod has its own use for these
	char unread_312[140];
	int ping;
} PlayerState;

static_assert(offsetof(PlayerState, ping) == 452, "PlayerState does not match the engine's");

enum {
	ENTITY_MOVER = 4,
	ENTITY_INVISIBLE = 10,
	ENTITY_EVENT = 13, // plus the number of the event that is all there is to the entity. A mod's own may be higher.
};
enum {
	SERVER_FLAG_MASKED = 0x2,
	SERVER_FLAG_BOT = 0x8,
	SERVER_FLAG_BROADCAST = 0x20,
	SERVER_FLAG_ONLY_ONE = 0x100,
	SERVER_FLAG_ALL_BUT_ONE = 0x800,
};

// An event's number is its low byte. The two bits above tell it from the last one.
enum { EVENT_NUMBER = 0xFF };

enum { TRAJECTORY_STATIONARY = 0, TRAJECTORY_SINE = 4 };

typedef struct {
	int type, start, duration;
	float base[3];
	float delta[3]; // the change in a second, or a sine's amplitude
} Trajectory;

// The start of each of the game's entities.
typedef struct {
	// Clients are sent these.
	int number, type, flags;
	Trajectory position, rotation;
	char unread_84[8];
	float drawn_origin[3]; // where the mapper put it
	float aim[3];          // of a shotgun's blast; for a rail's trail, the muzzle
	char unread_116[24];
	int source; // the player whose event this is, for some events
	char unread_144[12];
	int loop_sound, model;
	char unread_164[4];
	int client;
	char unread_172[8];
	int event, event_parameter, powerups, weapon;
	char unread_196[8];
	int skulls; // that trail behind a player in Harvester. Mods have other uses for it.
	char unread_208[208];

	// These stay on the server.
	int linked; // it is in the world
	char unread_420[4];
	int server_flags;
	uint32_t viewers; // with SERVER_FLAG_MASKED, a bit for each client that may be sent it; or else one client's number
	int is_brush_model;
	float low[3], high[3]; // its box, from its origin
	char unread_460[28];
	float origin[3], angles[3];
} Entity;

static_assert(offsetof(Entity, origin) == 488, "Entity does not match the engine's");

#endif
