#include "fog/fog.h"

#include <string.h>

#include "end.h"
#include "fog/earshot.h"
#include "fog/sounds.h"
#include "fog/stand_ins.h"
#include "fog/telltales.h"
#include "fog/views.h"
#include "game.h"
#include "level/doors.h"
#include "level/level.h"
#include "mod.h"
#include "players.h"
#include "settings.h"

enum { LONGEST_LOOK_MS = 2000 };

FogTotals fog_totals;

static struct Fog {
	bool on;
	uint64_t watching;                   // a bit for each client that has a view of its own
	uint64_t withheld_from[MAX_CLIENTS]; // by player, a bit for each slot
	sightgrid_handle told;               // the matrix that knows how this mod's players move
} fog;

void fog_start(void) {
	fog = (struct Fog){0};
	fog_totals = (FogTotals){0};
	sounds_start();
	telltales_start();
}

// Some things that clients draw from a player's entity show round corners. The
// dead are no secret, since the game tells everyone where they fell.
static bool is_conspicuous(int client) {
	const Entity *player = game_entity(client);
	bool has_beam = player->flags & FLAG_FIRING && (mod.beams | mod.grapples) >> (unsigned)player->weapon % MOD_BITS & 1;
	return has_beam || (uint32_t)player->powerups & mod.shown_powerups || player->server_flags & SERVER_FLAG_BROADCAST ||
		!game_is_alive(client);
}

// The library cannot tell where a player gets to who flies through walls, or moves in some mod's own way.
static bool is_unpredictable(int client) {
	int move = game_player(client)->move_type;
	return game_is_playing(client) && move != MOVE_NORMAL && move != MOVE_DEAD;
}

static const char *check_settings(void) {
	int horizon = settings.fog_horizon.integer, max_lag = settings.fog_max_lag.integer;
	if (!settings.fog.integer) return "sightgrid_fog is 0";
	if (horizon < 0 || horizon > LONGEST_LOOK_MS) return "sightgrid_fog_horizon must be from 0 to 2000 milliseconds";
	if (max_lag < 1 || max_lag > LONGEST_LOOK_MS) return "sightgrid_fog_max_lag must be from 1 to 2000 milliseconds";
	return end_cannot_withhold() ? end_cannot_withhold() : level_misfit();
}

// Fills in watching and withheld_from. Returns NULL, or why there can be no fog.
static const char *decide(int now) {
	const char *problem = check_settings();
	if (problem) return problem;
	sightgrid_handle matrix = level.matrix->handle;
	if (fog.told != matrix && mod.movement[1] > 0 &&
		sightgrid_set_movement(matrix, mod.movement[0], mod.movement[1], mod.movement[2]) != SIGHTGRID_OK)
		return sightgrid_last_error();
	fog.told = matrix;

	sightgrid_player players[MAX_CLIENTS];
	sightgrid_client clients[MAX_CLIENTS];
	sightgrid_pose poses[MAX_CLIENTS];
	int count = players_describe(now, players);
	uint64_t sent_everyone = 0;
	for (int client = 0; client < count; client++) {
		clients[client] = views_connection(client, now);
		poses[client] = views_pose(client, now);
		players[client].age_ms = views_age_ms(client);
		if (game_is_playing(client) || clients[client].spectating) fog.watching |= BIT(client);
		if (is_unpredictable(client)) sent_everyone |= BIT(client);
	}
	doors_update();
	int horizon = settings.fog_horizon.integer + mod.horizon_ms;
	bool send[MAX_CLIENTS * MAX_CLIENTS];
	if (sightgrid_set_poses(matrix, poses, (size_t)count) != SIGHTGRID_OK ||
		sightgrid_fog(matrix, players, clients, (size_t)count, horizon < LONGEST_LOOK_MS ? horizon : LONGEST_LOOK_MS,
			settings.fog_max_lag.integer, send) != SIGHTGRID_OK)
		return sightgrid_last_error();

	for (int player = 0; player < count; player++) {
		if (is_conspicuous(player)) continue;
		uint64_t sent_to = sent_everyone | BIT(player);
		for (int viewer = 0; viewer < count; viewer++) sent_to |= (uint64_t)send[viewer * count + player] << viewer;
		fog.withheld_from[player] = ~sent_to;
	}
	return NULL;
}

const char *fog_frame(int now) {
	bool was_on = fog.on;
	fog.watching = 0;
	memset(fog.withheld_from, 0, sizeof fog.withheld_from);
	const char *reason = decide(now);
	fog.on = !reason;

	stand_ins_expire(now);
	earshot_update(fog.watching);
	for (int player = 0; player < game_slots && (fog.on || was_on); player++) {
		uint64_t *from = &fog.withheld_from[player];
		*from &= ~sounds_frame(player, *from, now);
		end_withhold(player, *from);
		if (!fog.on || !game_is_playing(player)) continue;
		fog_totals.asked += (uint64_t)__builtin_popcountll(fog.watching & ~BIT(player));
		fog_totals.withheld += (uint64_t)__builtin_popcountll(fog.watching & *from);
	}
	telltales_frame(fog.withheld_from, fog.watching, now);
	return reason;
}

uint64_t fog_sent_to(int client) {
	uint64_t sent = 0;
	for (int other = 0; other < game_slots; other++)
		if (other != client && game_is_playing(other) && !(fog.withheld_from[other] >> client & 1)) sent |= BIT(other);
	return sent;
}
