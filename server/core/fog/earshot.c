#include "fog/earshot.h"

#include <math.h>
#include <string.h>
#include <sys/random.h>

#include "game.h"
#include "match.h"

// The engine's own mixer fades a sound evenly, from full volume at 80 units to nothing at 1,330. OpenAL
// goes on to 1,536. A client hears from a little ahead of where the server has it.
static const float earshot = 1536 + 50;
static const float faint = 1250; // but still heard with either mixer

// A player is never further from their cube's middle than its corners are.
static const float corner = 0.8661f; // in sides

// A listener gets the largest cube whose middle is at least 1.25 times its side away. A sound
// is then at most 44 degrees from the truth, and its volume is off by about a tenth of the full one.
static const float sides_away = 1.25f;

void earshot_update(Match *match, uint64_t clients) {
	match->fog.ears.clients = clients;
	FOR_EACH_CLIENT(client, clients) game_eye(match, client, match->fog.ears.points[client]);
}

static bool within(const float a[3], const float b[3], float distance) {
	return distance_squared(a, b) < distance * distance;
}

static uint64_t ears_within(const Ears *ears, uint64_t clients, const float point[3], float distance) {
	uint64_t near = 0;
	FOR_EACH_CLIENT(client, clients & ears->clients) near |= (uint64_t)within(ears->points[client], point, distance) << client;
	return near;
}

uint64_t earshot_of(const Match *match, int player, uint64_t clients) {
	return ears_within(&match->fog.ears, clients, game_player(match, player)->origin, earshot);
}

void earshot_cube_at(const float point[3], float side, float middle[3]) {
	for (int axis = 0; axis < 3; axis++) middle[axis] = (floorf(point[axis] / side) + 0.5f) * side;
}

// Stretches the part of a player's offset that lies outside their cube, and sees whether they are still within its sphere.
static bool keeps(const Cube *cube, float side, const float origin[3]) {
	if (cube->grace == 0) return false;
	float stretched[3];
	for (int axis = 0; axis < 3; axis++) {
		float inside = fminf(fmaxf(origin[axis], cube->middle[axis] - side / 2), cube->middle[axis] + side / 2);
		stretched[axis] = inside + (origin[axis] - inside) / cube->grace;
	}
	return within(stretched, cube->middle, corner * side);
}

// Returns the middle of a player's cube of one size.
static const float *cube_of(Match *match, int player, int size) {
	Cube *cube = &match->fog.ears.cubes[player][size];
	const float *origin = game_player(match, player)->origin;
	float side = (float)(SMALLEST_CUBE << size);
	if (keeps(cube, side, origin)) return cube->middle;
	earshot_cube_at(origin, side, cube->middle);
	uint8_t secret;
	cube->grace = getrandom(&secret, sizeof secret, GRND_NONBLOCK) > 0 ? (float)(secret + 1) / 256 : 1;
	return cube->middle;
}

static int add(Echo echoes[], int count, const float point[3], int listener) {
	int i = 0;
	while (i < count && memcmp(echoes[i].point, point, sizeof echoes[i].point) != 0) i++;
	if (i == count) echoes[count++] = (Echo){.point = {point[0], point[1], point[2]}};
	echoes[i].listeners |= BIT(listener);
	return count;
}

// A cube's middle can be too far off to be heard when the player is not. This moves the point towards the listener
// until it is faintly heard, or is as near as the player can be. It moves in steps, so that listeners can share a stand-in.
static void bring_within_earshot(float point[3], float side, const float ear[3]) {
	float enough = fmaxf(faint, sqrtf(distance_squared(point, ear)) - corner * side);
	while (!within(point, ear, enough))
		for (int axis = 0; axis < 3; axis++)
			if (fabsf(ear[axis] - point[axis]) > side) point[axis] += copysignf(side / 4, ear[axis] - point[axis]);
}

int earshot_echoes(Match *match, int player, uint64_t clients, Echo echoes[MAX_CLIENTS]) {
	const Ears *ears = &match->fog.ears;
	int count = 0;
	for (int size = CUBE_SIZES - 1; clients; size--) {
		const float *middle = cube_of(match, player, size);
		float side = (float)(SMALLEST_CUBE << size);
		clients = ears_within(ears, clients, middle, earshot + corner * side);
		uint64_t too_near = size ? ears_within(ears, clients, middle, sides_away * side) : 0;
		FOR_EACH_CLIENT(listener, clients & ~too_near) {
			float point[3] = {middle[0], middle[1], middle[2]};
			bring_within_earshot(point, side, ears->points[listener]);
			count = add(echoes, count, point, listener);
		}
		clients = too_near;
	}
	return count;
}
