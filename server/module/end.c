// How a game module withholds entities and silences clients, with what a stock engine offers.
#include "end.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "engine.h"
#include "game.h"
#include "match.h"
#include "module.h"

enum { MASK_CLIENTS = 32 }; // as many as an entity's mask of viewers has room for

static uint64_t silenced;
static Entity *sleepers[MAX_CLIENTS]; // the entities of the silenced
static int snapshot_ms[MAX_CLIENTS];

bool module_is_in_quake3e(void) {
	static int answer = -1;
	char version[MAX_CVAR];
	if (answer < 0) {
		engine_cvar_text("version", version);
		answer = strstr(version, "1.32e") != NULL;
	}
	return answer;
}

const char *end_cannot_withhold(const Match *match) {
	return match->game.slots > MASK_CLIENTS ? "sv_maxclients is over 32, which needs an engine from server/build-engine" : NULL;
}

const char *end_cannot_silence(void) {
	return module_is_in_quake3e() ? "a stock Quake3e goes on sending to sleepers, so build it with server/build-engine" : NULL;
}

// The mask shares its field with the number of the one client that the game leaves out
// of a copy of a player's event. That client is the event's source.
void end_withhold(const Match *match, int number, uint64_t from) {
	Entity *entity = game_entity(match, number);
	if (!from && !(entity->server_flags & SERVER_FLAG_MASKED)) return;
	if (entity->type > ENTITY_EVENT && entity->flags & FLAG_PLAYER_EVENT) from |= BIT((unsigned)entity->source % MAX_CLIENTS);
	entity->server_flags &= ~(SERVER_FLAG_MASKED | SERVER_FLAG_ALL_BUT_ONE);
	if (from) entity->server_flags |= SERVER_FLAG_MASKED;
	entity->viewers = from ? (uint32_t)~from : 0;
}

bool end_has_hindsight(void) {
	return false;
}

void end_need(UNUSED int viewer, UNUSED uint64_t players) {}

// A module is not told in which frames the engine sends to a client.
bool end_is_due(UNUSED int client) {
	return true;
}

// ioquake3 sends no snapshots to bots, so a sleeper passes for one until the engine next calls the game.
void end_silence(const Match *match, uint64_t clients) {
	silenced = clients;
	FOR_EACH_CLIENT(client, silenced) {
		sleepers[client] = game_entity(match, client);
		sleepers[client]->server_flags |= SERVER_FLAG_BOT;
	}
}

void module_end_silence(void) {
	FOR_EACH_CLIENT(client, silenced) sleepers[client]->server_flags &= ~SERVER_FLAG_BOT;
	silenced = 0;
}

static int userinfo_number(int client, const char *key, int usual) {
	const char *text = engine_userinfo(client, key);
	return text[0] ? atoi(text) : usual;
}

// A module is not told when a client's rate holds a snapshot back. So this allows the time that a busy one takes.
void module_read_userinfo(int client) {
	enum { BUSY_SNAPSHOT_BYTES = 500, LOWEST_RATE = 1000, USUAL_RATE = 25000 };
	int rate = userinfo_number(client, "rate", USUAL_RATE), least = engine_cvar_number("sv_minRate"), most = engine_cvar_number("sv_maxRate");
	if (rate <= 0 && module_is_in_quake3e()) rate = USUAL_RATE; // there it means no limit
	if (most > 0) rate = MIN(rate, most);
	rate = MAX(rate, MAX(least, LOWEST_RATE));
	int snaps = userinfo_number(client, "snaps", 20);
	snapshot_ms[client] = MAX(1000 / MAX(snaps, 1), 1000 * BUSY_SNAPSHOT_BYTES / rate);
}

int end_snapshot_ms(int client) {
	return snapshot_ms[client];
}
