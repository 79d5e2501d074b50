#include "fog.h"

#include <math.h>
#include <string.h>

#include "doors.h"
#include "engine.h"
#include "game.h"
#include "halt.h"
#include "level.h"
#include "players.h"
#include "settings.h"
#include "sounds.h"

enum { MAX_EVENTS = 1024 }; // as many as there are entities
enum { DEATH_CAMERA = 40 }; // how far from their body the dead watch it
enum { LONGEST_EXTRAPOLATION_MS = 100 };

static const char not_asked[] = "sightgrid_fog is 0";
static Halt halt = {.halted = "no fog", .resumed = "fog is on"};

static struct Fog {
	bool on;
	uint32_t watching;                    // a bit for each client that has a view of its own
	uint32_t withheld_from[MASK_CLIENTS]; // by player, a bit for each slot
	Entity *events[MAX_EVENTS];           // that the game has made since the last frame
	int event_count;
} fog;

static void note_event(Entity *event) {
	if (fog.event_count < MAX_EVENTS) fog.events[fog.event_count++] = event;
}

void fog_start(void) {
	fog = (struct Fog){0};
	strcpy(halt.reason, not_asked); // so that the console is told of anything else
	sounds_start();
}

// Some things that clients draw from a player's entity show round corners. The
// dead are no secret, since the game tells everyone where they fell.
static bool is_conspicuous(int client) {
	const Entity *player = game_entity(client);
	bool has_beam = player->flags & FLAG_FIRING && (player->weapon == WEAPON_LIGHTNING || player->weapon == WEAPON_GRAPPLE);
	return has_beam || player->powerups & (POWERUP_QUAD | POWERUP_FLAGS | POWERUP_SPHERE) || !game_is_alive(client);
}

// A client shows each snapshot until the next. Its moves bear the time of the one on
// its screen, so the age of its last move is how far it has run ahead of the server.
static sightgrid_client connection(int client, int now) {
	if (game_is_bot(client)) return (sightgrid_client){0}; // it sees the game itself
	int frame_ms = 1000 / (settings.frame_rate.integer < 1 ? 1 : settings.frame_rate.integer);
	int frames = (players_snapshot_ms(client) + frame_ms - 1) / frame_ms;
	return (sightgrid_client){
		.latency_ms = frame_ms * (frames < 1 ? 1 : frames),
		.prediction_ms = now - game_player(client)->command_time,
		.camera = game_is_playing(client) && !game_is_alive(client) ? DEATH_CAMERA : 0,
		.spectating = game_is_free_camera(client),
	};
}

// Others see a player where the server has them, however old that is. But OpenArena
// sends a guess for one whose moves are late.
static bool is_extrapolated(int client) {
	for (int axis = 0; axis < 3; axis++)
		if (fabsf(game_entity(client)->sent_origin[axis] - game_player(client)->origin[axis]) > 1) return true;
	return false;
}

// Fills in withheld_from. Returns NULL, or why there can be no fog.
static const char *decide(int now) {
	if (game_slots > MASK_CLIENTS) return "sv_maxclients is over 32, and the engine can withhold players only from slots 0 to 31";
	int horizon = settings.fog_horizon.integer, max_lag = settings.fog_max_lag.integer;
	if (horizon < 0 || horizon > 2000) return "sightgrid_fog_horizon must be from 0 to 2000 milliseconds";
	if (max_lag < 1 || max_lag > 2000) return "sightgrid_fog_max_lag must be from 1 to 2000 milliseconds";
	const char *misfit = level_misfit();
	if (misfit) return misfit;

	sightgrid_player players[MAX_CLIENTS];
	sightgrid_client clients[MASK_CLIENTS];
	int count = players_describe(now, players);
	fog.watching = 0;
	for (int client = 0; client < count; client++) {
		clients[client] = connection(client, now);
		players[client].age_ms = is_extrapolated(client) ? LONGEST_EXTRAPOLATION_MS : 0;
		if (game_is_playing(client) || clients[client].spectating) fog.watching |= 1u << client;
	}
	doors_update();
	bool send[MASK_CLIENTS * MASK_CLIENTS];
	if (sightgrid_fog(level.matrix, players, clients, (size_t)count, horizon, max_lag, send) != SIGHTGRID_OK)
		return sightgrid_last_error();

	for (int player = 0; player < count; player++) {
		if (is_conspicuous(player)) continue;
		uint32_t sent_to = 0;
		for (int viewer = 0; viewer < count; viewer++) sent_to |= (uint32_t)send[viewer * count + player] << viewer;
		fog.withheld_from[player] = ~sent_to;
	}
	return NULL;
}

static void withhold(Entity *entity, uint32_t from) {
	entity->server_flags = from ? entity->server_flags | SERVER_FLAG_MASKED : entity->server_flags & ~SERVER_FLAG_MASKED;
	entity->viewers = ~from;
}

// When a player has two events at once, the game sends the second in a copy of
// their entity, to all but themselves.
static void withhold_copy(Entity *event) {
	if (event->type <= ENTITY_EVENT || !(event->flags & FLAG_PLAYER_EVENT) || (unsigned)event->source >= MASK_CLIENTS) return;
	uint32_t from = fog.withheld_from[event->source];
	if (!from) return;
	event->server_flags &= ~SERVER_FLAG_ALL_BUT_ONE;
	withhold(event, from | 1u << event->source);
	sounds_add(event->source, event->type - ENTITY_EVENT, event->event_parameter);
}

void fog_frame(int now) {
	bool was_on = fog.on;
	memset(fog.withheld_from, 0, sizeof fog.withheld_from);
	const char *reason = settings.fog.integer ? decide(now) : not_asked;
	fog.on = !reason;
	halt_set(&halt, reason);
	game_on_event = fog.on ? note_event : NULL;
	if (!fog.on && !was_on) return;

	for (int i = 0; i < fog.event_count; i++) withhold_copy(fog.events[i]);
	fog.event_count = 0;
	for (int player = 0; player < game_slots; player++) {
		withhold(game_entity(player), fog.withheld_from[player]);
		sounds_frame(player, fog.withheld_from[player] & fog.watching, now);
	}
}

uint64_t fog_sent_to(int client) {
	uint64_t sent = 0;
	for (int other = 0; other < game_slots; other++)
		if (other != client && game_is_playing(other) && !(fog.on && fog.withheld_from[other] >> client & 1)) sent |= BIT(other);
	return sent;
}

void fog_report(void) {
	if (!halt_report(&halt)) engine_print("%s", halt.resumed);
}
