// libsightgrid tells a game server who can see whom, whom it need not send to
// each client, and how long each player's radio can sleep, from a .sgm file
// that `sightgrid compile` wrote.
//
// Every call returns SIGHTGRID_OK or an error. After an error the outputs hold
// the safe answer: a player has no place, is visible, is sent and does not sleep.
// Any thread may call, and a call waits while another is using the same handle.
// The calls that give settings may come in any order. No call keeps a pointer.
//
// For fog of war, call sightgrid_open when the map loads, and then in every frame
// sightgrid_set_closed_doors, sightgrid_set_poses and sightgrid_fog. For sleep, call
// sightgrid_decide every 100 ms.
#ifndef SIGHTGRID_H
#define SIGHTGRID_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
	SIGHTGRID_OK = 0,
	SIGHTGRID_BAD_HANDLE = 1,   // never opened, or closed
	SIGHTGRID_BAD_ARGUMENT = 2, // a null pointer, or a value out of range
	SIGHTGRID_UNREADABLE = 3,   // the system could not read the file
	SIGHTGRID_BAD_FILE = 4,     // damaged, of another version, or no .sgm file at all
	SIGHTGRID_WRONG_MAP = 5,    // compiled from another map, or another version of it
	SIGHTGRID_INTERNAL = 6,     // a fault in the library
} sightgrid_status;

// Describes this thread's latest error. The text lasts until its next one.
const char *sightgrid_last_error(void);

// ---- Matrices

// One match on one map. 0 is never a handle, and none is used twice.
typedef uint64_t sightgrid_handle;

// Reads and checks a matrix. bsp is the bytes of the map that the server has
// loaded: a matrix that was compiled from any others is refused.
sightgrid_status sightgrid_open(const char *path, const void *bsp, size_t bsp_size, sightgrid_handle *handle);

// The same, for an engine that reads its own files.
sightgrid_status sightgrid_open_bytes(
	const void *sgm, size_t sgm_size, const void *bsp, size_t bsp_size, sightgrid_handle *handle);

// Opens a matrix without checking which map it is for. This suits tools that
// analyse a matrix. A server should use sightgrid_open.
sightgrid_status sightgrid_open_without_map(const char *path, sightgrid_handle *handle);

// From now on, on every thread, opening a file that may need more than so many bytes of memory gives
// SIGHTGRID_BAD_FILE. Running out of memory ends the process, so a server that opens other people's
// files should set this. The peak can be half as much again. 0 restores the first limit, 8 GiB.
sightgrid_status sightgrid_set_memory_limit(size_t bytes);

// Ends the match and gives its memory back to the system.
sightgrid_status sightgrid_close(sightgrid_handle handle);

// What the matrix was compiled for. Use neither fog nor sleep while the game lets
// players run faster than max_speed, nor sleep while its gravity differs.
typedef struct {
	int32_t cells, doors;
	float max_speed; // units a second
	float gravity;   // units a second squared
} sightgrid_info;

sightgrid_status sightgrid_describe(sightgrid_handle handle, sightgrid_info *info);

// ---- Sight. Entering the library takes longer than one lookup, so these take arrays.

typedef struct {
	float x, y, z;
} sightgrid_vector;

// The cells that a player may be in, likeliest first; usually one. A player whom
// the grid does not cover has none, and is taken to see everything.
typedef struct {
	int32_t count;
	int32_t cells[4];
} sightgrid_place;

// Sets places[i] to the place of the player whose origin is origins[i].
sightgrid_status sightgrid_locate(
	sightgrid_handle handle, const sightgrid_vector *origins, size_t count, sightgrid_place *places);

// Sets visible[i] to whether players at a[i] and b[i] may see each other.
sightgrid_status sightgrid_visible(
	sightgrid_handle handle, const sightgrid_place *a, const sightgrid_place *b, size_t count, bool *visible);

typedef struct {
	sightgrid_vector min, max;
} sightgrid_box;

// What the last proof about two boxes found, which makes the next one quicker. Start
// with all zeroes. A stale hint never makes an answer wrong.
typedef struct {
	uint16_t reserved[16];
} sightgrid_hint;

// Sets hidden[i] to whether it is proven that no eye in eyes[i] sees any point of
// targets[i], directly or in a mirror. It says nothing of an eye where no player can get
// to, such as inside a wall or outside the map. hints is NULL, or has one for each pair,
// which the call updates. A file that keeps no occluders (format 1 or 2, or centre
// sampling) proves nothing hidden.
sightgrid_status sightgrid_hides(sightgrid_handle handle, const sightgrid_box *eyes, const sightgrid_box *targets,
	size_t count, sightgrid_hint *hints, bool *hidden);

// Says which doors are closed, until the next such call. At first every door is open.
// List the brush model (N in an entity's model "*N") of each mover that stands still
// where the mapper drew it. A door of several models is closed when all of them are
// listed. Models that are not doors are ignored.
sightgrid_status sightgrid_set_closed_doors(sightgrid_handle handle, const int32_t *models, size_t count);

// Sets bit d for each closed door d below 64, as a trace's closed_doors column has them.
sightgrid_status sightgrid_closed_door_bits(sightgrid_handle handle, uint64_t *bits);

// ---- Sleep

enum { SIGHTGRID_MAX_SLEEPS = 40, SIGHTGRID_MAX_PLAYERS = 4096 };

typedef enum { SIGHTGRID_PREDICT = 0, SIGHTGRID_PAPER = 1, SIGHTGRID_STATIC = 2 } sightgrid_policy;

// Give this as alpha, and SIGHTGRID_PREDICT adjusts the risk that it takes so as to
// hold the accuracy of sightgrid_set_accuracy.
#define SIGHTGRID_AUTO_ALPHA (-1.0)

typedef struct {
	sightgrid_policy policy;
	double alpha; // SIGHTGRID_AUTO_ALPHA, or a fixed risk from 0 (cautious) to 1
	int32_t sleep_count;
	int32_t sleeps_ms[SIGHTGRID_MAX_SLEEPS]; // the lengths to choose from, each at most 2000
	int32_t min_awake_ms;                    // how long a player stays awake after a sleep
	int32_t respawn_delay_ms;                // the least time that the game keeps a player dead, or 0
	bool ignore_teammates;                   // a player may sleep in sight of their own team
} sightgrid_options;

// Gives a policy's safe settings. A new handle has those of SIGHTGRID_PREDICT.
sightgrid_status sightgrid_default_options(sightgrid_policy policy, sightgrid_options *options);

// Changes the settings, and forgets who is asleep and all that was learnt of the match.
// It can take about 100 ms, for set-up that the first sightgrid_decide would otherwise
// do, so call it while the map loads.
sightgrid_status sightgrid_configure(sightgrid_handle handle, const sightgrid_options *options);

// Sets the share of sleep time that must miss no sighting under SIGHTGRID_AUTO_ALPHA.
// It is 0.99 at first. A change costs and forgets as much as sightgrid_configure.
sightgrid_status sightgrid_set_accuracy(sightgrid_handle handle, double accuracy);

// Gives the risk that the latest decision allowed.
sightgrid_status sightgrid_current_alpha(sightgrid_handle handle, double *alpha);

typedef enum {
	SIGHTGRID_ABSENT = 0, // an empty slot, or a spectator
	SIGHTGRID_ALIVE = 1,
	SIGHTGRID_DEAD = 2, // and may respawn
} sightgrid_presence;

// What the server last heard from one client. All zeroes is an empty slot.
typedef struct {
	sightgrid_presence presence;
	sightgrid_vector origin, velocity;
	int32_t age_ms;  // how long ago that was true; it grows while the player sleeps
	int32_t team;    // 0 is none
	bool keep_awake; // they cannot sleep, but still count as an opponent
} sightgrid_player;

// Sets sleep_ms[i] to the sleep that players[i] is to begin now, or 0. The library then
// counts that player as asleep. A player's index must stay the same from call to call.
// If now_ms runs backwards, as on a restart, everyone counts as awake.
sightgrid_status sightgrid_decide(
	sightgrid_handle handle, int64_t now_ms, const sightgrid_player *players, size_t count, int32_t *sleep_ms);

// Says how fast a player may run, as under haste, and whether they hold a personal
// teleporter. A max_speed of 0 is the matrix's speed. This holds until the next such
// call for the player, or until sightgrid_leave.
sightgrid_status sightgrid_set_powers(sightgrid_handle handle, int32_t player, float max_speed, bool may_teleport);

// Says that at at_ms the game will put the living players somewhere else, as when a
// round begins. No new sleep runs past that time.
sightgrid_status sightgrid_expect_reset(sightgrid_handle handle, int64_t at_ms);

// Ends the sleep of a player whose phone has woken early.
sightgrid_status sightgrid_wake(sightgrid_handle handle, int32_t player, int64_t now_ms);

// Gives how much longer a player sleeps, at any time since the last decision.
sightgrid_status sightgrid_remaining(sightgrid_handle handle, int32_t player, int64_t now_ms, int32_t *sleep_ms);

// Forgets a player, so that someone else can have their index in the next
// decision. It also takes back a sleep that the server chose not to send.
sightgrid_status sightgrid_leave(sightgrid_handle handle, int32_t player);

// Says in words why the last decision gave a player no sleep, or not a longer one.
// The text is cut to fit size bytes with its terminator.
sightgrid_status sightgrid_explain(sightgrid_handle handle, int32_t player, char *text, size_t size);

// ---- Fog of war

// A player's connection. sightgrid_client_for works one out from a ping. One with neither
// latency_ms nor hindsight, such as all zeroes, gets the most lag that is allowed for.
typedef struct {
	// How long the client may go on showing an update. Without hindsight that is at least the
	// time between updates. With it, it is only how far the client may run past its newest.
	int32_t latency_ms;
	int32_t prediction_ms; // how much further the client runs its own player ahead
	float camera;          // how far the view now strays from the player, beyond what the matrix allows
	bool spectating;       // the player, though absent, has the origin and velocity of a free camera
	// The server can mend this client's previous update. Fog then decides for the straight paths
	// that the client draws between that update and this one. Whenever send names a player whom
	// the previous update lacked, send that update again with them, just ahead of this one.
	bool hindsight;
	bool skipped;            // it gets no update in this frame, so its row of send is all true
	int32_t interval_ms;     // since its previous update, or 0 if that is not known
	int32_t longest_move_ms; // the most time that one of its commands covers; 0 is Quake III's limit, 66
} sightgrid_client;

// Returns the client of a steady connection, given the time for a round trip.
sightgrid_client sightgrid_client_for(int32_t ping_ms, int32_t updates_per_second, bool hindsight);

// What a player holds, and what moves them besides their legs. All zeroes is a player
// on foot, with the longest gun pointing any way.
typedef struct {
	float gun;                // how far the weapon reaches from the origin; 0 is OpenArena's longest, 63
	bool has_yaw;             // without it, the gun may point any way
	float yaw;                // the way that they face, in degrees from the x axis towards y
	bool grappling;           // their hook is out, so that it pulls them or may start to
	bool flying;              // as with the flight powerup
	sightgrid_vector carried; // the velocity of the lift or platform that they stand on
	bool has_pitch;           // without it, the gun may point up or down
	float pitch;              // how many degrees they look down
	bool teleport_bit;        // flips when they teleport or respawn, if clients do not draw them across the gap
} sightgrid_pose;

// Gives poses[i] to player i, and the zero pose to any others, until the next such call.
sightgrid_status sightgrid_set_poses(sightgrid_handle handle, const sightgrid_pose *poses, size_t count);

// Replaces the movement of the matrix's game, for a mod with physics of its own. The
// numbers are pm_friction, pm_accelerate and pm_airaccelerate: 6, 10 and 1 in Quake III,
// and 8, 15 and 1 in CPMA.
sightgrid_status sightgrid_set_movement(
	sightgrid_handle handle, float friction, float acceleration, float air_acceleration);

// What a mod lets players do beyond Quake III's moves. All zeroes is nothing more.
typedef struct {
	float air_control; // how hard they can turn in the air, in units a second squared: 1848 in CPMA
	bool ramp_jump;    // a jump adds to the speed at which they run up a slope, as in CPMA
	float double_jump; // the upward speed that a jump gains when it soon follows another: 100 in CPMA
} sightgrid_tricks;

// Says what tricks a mod has. NULL, as at first, says that they are not known. They are then
// those of the matrix's game while the movement is that game's too. Under any other
// movement, fog supposes that a player can turn right round at any moment, and withholds fewer.
sightgrid_status sightgrid_set_tricks(sightgrid_handle handle, const sightgrid_tricks *tricks);

// Gives fog the game's gravity, if that changes in mid-map. Pads keep their aim.
sightgrid_status sightgrid_set_gravity(sightgrid_handle handle, float gravity);

// Sets send[viewer * count + other] to whether the viewer's client must be sent the other
// player. That is false only if it is proven that the other's body, gun and shadow stay
// off the viewer's screen, however the two move. It takes account of
// sightgrid_set_powers, sightgrid_set_poses and the closed doors. Call it once in each frame.
//
// Both players can move for the viewer's latency_ms and their own age_ms, and the viewer for
// prediction_ms too. A cheater can fake those, so their sum is capped at max_lag_ms. 400 covers
// a ping of 250. horizon_ms is further time to look ahead for everybody, and is usually 0.
//
// Teammates are always sent. An absent viewer who is not spectating is sent nobody. For a
// spectator who follows a player, use that player's row of send. A matrix that does not prove
// sight gives SIGHTGRID_BAD_FILE, and the error says why.
sightgrid_status sightgrid_fog(sightgrid_handle handle, const sightgrid_player *players,
	const sightgrid_client *clients, size_t count, int32_t horizon_ms, int32_t max_lag_ms, bool *send);

#ifdef __cplusplus
}
#endif

#endif
