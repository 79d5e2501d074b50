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

enum {
	MAX_CLIENTS = 64, // clients are the first entities
	MAX_MODELS = 256,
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
	SYS_CONFIGSTRING = 19,
	SYS_USERINFO = 20,
	SYS_TRACE = 24,
};

// The engine reads this many arguments after the call's number, whatever the call.
enum { SYS_ARGUMENTS = 15 };

typedef intptr_t Syscall(intptr_t call, ...);
typedef void DllEntry(Syscall *engine);
typedef intptr_t VmMain(int call, int, int, int, int, int, int, int, int, int, int, int, int);

enum { FILE_READ = 0, FILE_APPEND_UNBUFFERED = 3 };
enum { CONTENTS_SOLID = 1 };
enum { CONFIG_RESTART_TIME = 5 }; // positive during the countdown to a restart

typedef struct {
	int handle, changes;
	float value;
	int integer;
	char text[MAX_CVAR];
} Cvar;

typedef struct {
	int all_solid, start_solid;
	float fraction;
	char unread[44];
} Trace;

enum { MOVE_NORMAL = 0 };
enum { FLAG_TELEPORT_TOGGLE = 0x4, FLAG_FIRING = 0x100 };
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
	char unread_168[92];
	int team;
} PlayerState;

static_assert(offsetof(PlayerState, team) == 260, "PlayerState does not match the engine's");

enum { ENTITY_MOVER = 4 };
enum { TRAJECTORY_STATIONARY = 0 };
enum { SERVER_FLAG_BOT = 0x8 };

// The start of each of the game's entities.
typedef struct {
	char unread_0[4];
	int type;
	char unread_8[4];
	int trajectory;
	char unread_16[32];
	int rotation; // a trajectory too
	char unread_52[40];
	float drawn_origin[3]; // where the mapper put it
	char unread_104[56];
	int model;
	char unread_164[252];
	int linked; // it is in the world
	char unread_420[4];
	int server_flags;
	char unread_428[4];
	int is_brush_model;
	char unread_436[52];
	float origin[3], angles[3];
} Entity;

static_assert(offsetof(Entity, origin) == 488, "Entity does not match the engine's");

#endif
