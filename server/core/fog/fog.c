#include "fog/fog.h"

#include <string.h>

#include "end.h"
#include "fog/earshot.h"
#include "fog/lag.h"
#include "fog/sounds.h"
#include "fog/stand_ins.h"
#include "fog/telltales.h"
#include "fog/views.h"
#include "game.h"
#include "level/doors.h"
#include "level/level.h"
#include "match.h"
#include "mod.h"
#include "players.h"
#include "settings.h"

enum { LONGEST_LOOK_MS = 2000 };

void fog_start(Match *match) {
	match->fog = (Fog){0};
}

// Some things that clients draw from a player's entity show round corners. The
// dead are no secret, since the game tells everyone where they fell.
static bool is_conspicuous(const Match *match, int client) {
	const Entity *player = game_entity(match, client);
	bool has_beam = player->flags & FLAG_FIRING && (match->mod.beams | match->mod.grapples) >> (unsigned)player->weapon % MOD_BITS & 1;
	return has_beam || (uint32_t)player->powerups & match->mod.shown_powerups || player->server_flags & SERVER_FLAG_BROADCAST ||
		(match->mod.has_skulls && player->skulls) || !game_is_alive(match, client);
}

// The library cannot tell where a player gets to who flies through walls, or moves in some mod's own way.
static bool is_unpredictable(const Match *match, int client) {
	int move = game_player(match, client)->move_type;
	return game_is_playing(match, client) && move != MOVE_NORMAL && move != MOVE_DEAD;
}

static const char *check_settings(const Match *match) {
	int horizon = match->settings.fog_horizon.integer, max_lag = match->settings.fog_max_lag.integer;
	if (!match->settings.fog.integer) return "sightgrid_fog is 0";
	if (horizon < 0 || horizon > LONGEST_LOOK_MS) return "sightgrid_fog_horizon must be from 0 to 2000 milliseconds";
	if (max_lag < 1 || max_lag > LONGEST_LOOK_MS) return "sightgrid_fog_max_lag must be from 1 to 2000 milliseconds";
	return end_cannot_withhold(match) ? end_cannot_withhold(match) : level_misfit(match);
}

// Takes the library's answer for each view that is due. The others keep their last.
static void take_answers(Match *match, const bool send[], int count) {
	Fog *fog = &match->fog;
	uint64_t kept = fog->watching & ~fog->lag.due;
	for (int player = 0; player < count; player++) fog->hidden_from[player] |= ~kept;
	FOR_EACH_CLIENT(viewer, fog->watching & fog->lag.due) {
		uint64_t needed = 0;
		for (int player = 0; player < count; player++) {
			if (!send[viewer * count + player]) continue;
			fog->hidden_from[player] &= ~BIT(viewer);
			if (game_is_playing(match, player)) needed |= BIT(player);
		}
		if (lag_has_hindsight(match)) end_need(viewer, needed);
	}
}

// A cvar can change how a mod's players move at any time. The library keeps the last movement that it was
// told, so once it has had one, an entry that gives none is taken to mean Quake III's.
static bool tell_movement(Match *match, sightgrid_handle matrix) {
	static const Movement quake = {.friction = 6, .acceleration = 10, .air_acceleration = 1, .knows_tricks = true};
	bool given = match->mod.movement.acceleration > 0;
	if (!(match->fog.told_movement |= given)) return true;
	const Movement *m = given ? &match->mod.movement : &quake;
	return sightgrid_set_movement(matrix, m->friction, m->acceleration, m->air_acceleration) == SIGHTGRID_OK &&
		sightgrid_set_tricks(matrix, m->knows_tricks ? &m->tricks : NULL) == SIGHTGRID_OK;
}

// Fills in watching, hidden_from and withheld_from. Returns NULL, or why there can be no fog.
static const char *decide(Match *match, int now) {
	const char *problem = check_settings(match);
	if (problem) return problem;
	sightgrid_handle matrix = match->level.matrix->handle;
	if (!tell_movement(match, matrix)) return sightgrid_last_error();

	sightgrid_player players[MAX_CLIENTS];
	sightgrid_client clients[MAX_CLIENTS];
	sightgrid_pose poses[MAX_CLIENTS];
	int count = players_describe(match, now, players);
	uint64_t sent_everyone = 0;
	for (int client = 0; client < count; client++) {
		clients[client] = views_connection(match, client, &players[client].age_ms);
		poses[client] = views_pose(match, client, now);
		if (game_is_playing(match, client) || clients[client].spectating) match->fog.watching |= BIT(client);
		if (is_unpredictable(match, client)) sent_everyone |= BIT(client);
	}
	doors_update(match);
	int horizon = match->settings.fog_horizon.integer + match->mod.horizon_ms;
	bool send[MAX_CLIENTS * MAX_CLIENTS];
	if (sightgrid_set_gravity(matrix, (float)match->level.conditions.gravity) != SIGHTGRID_OK ||
		sightgrid_set_poses(matrix, poses, (size_t)count) != SIGHTGRID_OK ||
		sightgrid_fog(matrix, players, clients, (size_t)count, horizon < LONGEST_LOOK_MS ? horizon : LONGEST_LOOK_MS,
			match->settings.fog_max_lag.integer, send) != SIGHTGRID_OK)
		return sightgrid_last_error();

	take_answers(match, send, count);
	for (int player = 0; player < count; player++)
		if (!is_conspicuous(match, player)) match->fog.withheld_from[player] = match->fog.hidden_from[player] & ~(sent_everyone | BIT(player));
	return NULL;
}

// With no fog, the last snapshots need everybody too.
static void lift(Match *match) {
	memset(match->fog.hidden_from, 0, sizeof match->fog.hidden_from);
	for (int viewer = 0; viewer < MAX_CLIENTS && lag_has_hindsight(match); viewer++) end_need(viewer, UINT64_MAX);
}

const char *fog_frame(Match *match, int now) {
	bool was_on = match->fog.on;
	match->fog.watching = 0;
	memset(match->fog.withheld_from, 0, sizeof match->fog.withheld_from);
	lag_frame(match, now);
	const char *reason = decide(match, now);
	match->fog.on = !reason;
	if (reason && was_on) lift(match);

	stand_ins_expire(match, now);
	earshot_update(match, match->fog.watching);
	for (int player = 0; player < match->game.slots && (match->fog.on || was_on); player++) {
		uint64_t *from = &match->fog.withheld_from[player];
		*from &= ~sounds_frame(match, player, *from, now);
		end_withhold(match, player, *from);
	}
	telltales_frame(match, now);
	return reason;
}

uint64_t fog_sent_to(const Match *match, int client) {
	uint64_t sent = 0;
	for (int other = 0; other < match->game.slots; other++)
		if (other != client && game_is_playing(match, other) && !(match->fog.withheld_from[other] >> client & 1)) sent |= BIT(other);
	return sent;
}
