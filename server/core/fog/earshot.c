#include "fog/earshot.h"

#include <math.h>
#include <string.h>

#include "game.h"
#include "match.h"

// The engine's mixer fades a sound evenly, from full volume at 80 units to nothing at 1,330.
// A client hears from a little ahead of where the server has it.
static const float earshot = 1330 + 50;
static const float faint = 1250;

// A listener gets the largest cube whose middle is at least 1.25 times its side away. A sound
// is then at most 44 degrees from the truth, and its volume is off by about a tenth of the full one.
static const float largest_side = 512, smallest_side = 64, sides_away = 1.25f;

void earshot_update(Match *match, uint64_t clients) {
	match->fog.ears.clients = clients;
	FOR_EACH_CLIENT(client, clients) game_eye(match, client, match->fog.ears.points[client]);
}

static int within(const float a[3], const float b[3], float distance) {
	float x = a[0] - b[0], y = a[1] - b[1], z = a[2] - b[2];
	return x * x + y * y + z * z < distance * distance;
}

uint64_t earshot_of(const Match *match, int player, uint64_t clients) {
	const float *origin = game_player(match, player)->origin;
	uint64_t listeners = 0;
	FOR_EACH_CLIENT(client, clients & match->fog.ears.clients) listeners |= (uint64_t)within(match->fog.ears.points[client], origin, earshot) << client;
	return listeners;
}

static int add(Echo echoes[], int count, const float point[3], int listener) {
	int i = 0;
	while (i < count && memcmp(echoes[i].point, point, sizeof echoes[i].point) != 0) i++;
	if (i == count) echoes[count++] = (Echo){.point = {point[0], point[1], point[2]}};
	echoes[i].listeners |= BIT(listener);
	return count;
}

// A cube's middle can be too far off to be heard when the player is not. This moves the
// point to the face, edge or corner of the cube that is nearest to the listener.
static void bring_within_earshot(float point[3], float side, const float ear[3]) {
	for (int axis = 0; axis < 3; axis++)
		if (fabsf(ear[axis] - point[axis]) > side / 2) point[axis] += copysignf(side / 2, ear[axis] - point[axis]);
}

int earshot_echoes(const Match *match, int player, uint64_t listeners, Echo echoes[MAX_CLIENTS]) {
	const float *origin = game_player(match, player)->origin;
	int count = 0;
	for (float side = largest_side; listeners; side /= 2) {
		float middle[3];
		for (int axis = 0; axis < 3; axis++) middle[axis] = (floorf(origin[axis] / side) + 0.5f) * side;
		FOR_EACH_CLIENT(listener, listeners) {
			if (side > smallest_side && within(match->fog.ears.points[listener], middle, sides_away * side)) continue;
			float point[3] = {middle[0], middle[1], middle[2]};
			if (!within(match->fog.ears.points[listener], middle, faint)) bring_within_earshot(point, side, match->fog.ears.points[listener]);
			count = add(echoes, count, point, listener);
			listeners &= ~BIT(listener);
		}
	}
	return count;
}
