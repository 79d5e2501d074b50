#include "aloft.h"

#include "game.h"
#include "level.h"
#include "sight.h"

// Returns a mask of the living players who have no cell.
static uint64_t find_aloft(const sightgrid_player players[], int count) {
	int clients[MAX_CLIENTS];
	sightgrid_vector origins[MAX_CLIENTS];
	size_t airborne = 0;
	for (int client = 0; client < count; client++) {
		if (players[client].presence != SIGHTGRID_ALIVE || game_player(client)->ground_entity != NO_ENTITY) continue;
		clients[airborne] = client;
		origins[airborne++] = players[client].origin;
	}
	if (!airborne) return 0;

	sightgrid_place places[MAX_CLIENTS];
	sightgrid_locate(level.matrix, origins, airborne, places); // an error leaves them all without a cell
	uint64_t aloft = 0;
	for (size_t i = 0; i < airborne; i++)
		if (places[i].count == 0) aloft |= BIT(clients[i]);
	return aloft;
}

static bool is_watched(int client, uint64_t aloft) {
	uint64_t unsure = aloft & BIT(client) ? UINT64_MAX : aloft;
	for (int other = 0; other < MAX_CLIENTS; other++)
		if (unsure & BIT(other) && game_is_alive(other) && sight_matters(client, other) && sight_eye_to_eye(client, other))
			return true;
	return false;
}

void aloft_veto(const sightgrid_player players[], int count, int32_t sleep_ms[]) {
	int first = 0;
	while (first < count && !sleep_ms[first]) first++;
	uint64_t aloft = first < count ? find_aloft(players, count) : 0;
	for (int client = first; aloft && client < count; client++) {
		if (!sleep_ms[client] || !is_watched(client, aloft)) continue;
		sleep_ms[client] = 0;
		sightgrid_leave(level.matrix, client);
	}
}
