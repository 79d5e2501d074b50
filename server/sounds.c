#include "sounds.h"

#include <math.h>
#include <string.h>

#include "engine.h"
#include "game.h"

// A stand-in is at the middle of the cube of this side that its player is in.
// That is over four players wide, and a tenth of the range at which sounds fade out.
static const float roughness = 128;

// A client plays an event when a snapshot first has it. So a stand-in keeps each
// state for a beat, the usual time between snapshots. While nothing waits, it
// keeps an event for two, in case one is lost.
enum { BEAT_MS = 50, MAX_WAITING = 4 };

typedef struct {
	int number, parameter;
} Event;

typedef struct {
	Event waiting[MAX_WAITING];
	int waiting_count;
	int last_event; // of the player's entity
	int played;     // how many events it has had
	bool resting;   // it has no event now
	int since;      // when its state last changed
} StandIn;

static StandIn stand_ins[MASK_CLIENTS];

// The sounds that clients loop over a player of their own accord. The first that fits is played.
static struct {
	int weapon, flags, powerups;
	const char *name;
	int number; // 0 until it is needed
} loops[] = {
	{WEAPON_GAUNTLET, FLAG_FIRING, 0, "sound/weapons/melee/fstrun.wav", 0},
	{WEAPON_CHAINGUN, FLAG_FIRING, 0, "sound/weapons/vulcan/wvulfire.wav", 0},
	{0, 0, POWERUP_FLIGHT, "sound/items/flight.wav", 0},
	{WEAPON_LIGHTNING, 0, 0, "sound/weapons/melee/fsthum.wav", 0},
	{WEAPON_RAILGUN, 0, 0, "sound/weapons/railgun/rg_hum.wav", 0},
	{WEAPON_BFG, 0, 0, "sound/weapons/bfg/bfg_hum.wav", 0},
};

void sounds_start(void) {
	for (int player = 0; player < MASK_CLIENTS; player++) stand_ins[player] = (StandIn){.resting = true};
	for (size_t i = 0; i < COUNT(loops); i++) loops[i].number = 0;
}

void sounds_add(int player, int event, int parameter) {
	StandIn *s = &stand_ins[player];
	int number = event & EVENT_NUMBER;
	bool silent = number == 0 || (number >= EVENT_STAIR && number <= EVENT_TALLEST_STAIR);
	if (!silent && s->waiting_count < MAX_WAITING) s->waiting[s->waiting_count++] = (Event){number, parameter};
}

static int loop_sound(const Entity *player) {
	if (player->loop_sound) return player->loop_sound;
	for (size_t i = 0; i < COUNT(loops); i++) {
		if (loops[i].weapon && loops[i].weapon != player->weapon) continue;
		if (loops[i].flags & ~player->flags || loops[i].powerups & ~player->powerups) continue;
		if (!loops[i].number) loops[i].number = engine_sound(loops[i].name);
		return loops[i].number;
	}
	return 0;
}

// Clients choose a voice by the entity's number. To pass for the player, a stand-in
// must become an entity that is only an event, and clients play one of those only
// after a rest. Steps and shots, which come too fast for that, need no voice.
static bool needs_voice(Event event) {
	return event.number > EVENT_SWIM && event.number != EVENT_FIRE;
}

static void rest(StandIn *s, Entity *entity, int now) {
	entity->type = ENTITY_INVISIBLE;
	entity->flags = entity->event = entity->event_parameter = 0;
	s->resting = true;
	s->since = now;
}

static void play(StandIn *s, Entity *entity, int now) {
	Event event = s->waiting[0];
	memmove(s->waiting, s->waiting + 1, (size_t)--s->waiting_count * sizeof event);
	rest(s, entity, now);
	s->resting = false;
	entity->event_parameter = event.parameter;
	if (needs_voice(event)) {
		entity->type = ENTITY_EVENT + event.number;
		entity->flags = FLAG_PLAYER_EVENT;
	} else {
		entity->event = event.number + (1 + s->played++ % 3) * EVENT_COUNTER;
	}
}

// Takes the next step, if one is due, and returns whether that began an event.
static bool advance(StandIn *s, Entity *entity, int now) {
	if (now - s->since < (s->waiting_count ? BEAT_MS : 2 * BEAT_MS)) return false;
	bool ready = s->waiting_count && (s->resting || !needs_voice(s->waiting[0]));
	if (ready)
		play(s, entity, now);
	else if (!s->resting)
		rest(s, entity, now);
	return ready;
}

// The server links the stand-in where the player really is, so it goes to the very
// clients that the stock engine would have sent the player to.
static void follow(Entity *entity, const Entity *player, bool new_event) {
	bool moved = false;
	for (int axis = 0; axis < 3; axis++) {
		float rough = (floorf(player->origin[axis] / roughness) + 0.5f) * roughness;
		moved |= rough != entity->sent_origin[axis];
		entity->sent_origin[axis] = rough;
		entity->origin[axis] = player->origin[axis];
		entity->low[axis] = player->low[axis];
		entity->high[axis] = player->high[axis];
	}
	if (moved || new_event || !entity->linked) engine_link(entity);
}

void sounds_frame(int client, uint32_t listeners, int now) {
	// Fog needs a server of at most 32 slots, so the game leaves the next 32 entities unused.
	Entity *entity = game_entity(MASK_CLIENTS + client);
	const Entity *player = game_entity(client);
	StandIn *s = &stand_ins[client];
	if (player->event != s->last_event) sounds_add(client, player->event, player->event_parameter);
	s->last_event = player->event;
	if (!listeners) s->waiting_count = 0;

	bool new_event = advance(s, entity, now);
	int loop = listeners ? loop_sound(player) : 0;
	if (!listeners || (s->resting && !loop && !s->waiting_count && now - s->since >= 2 * BEAT_MS)) {
		engine_unlink(entity);
		return;
	}
	if (s->resting) entity->type = ENTITY_INVISIBLE;
	entity->number = MASK_CLIENTS + client;
	entity->client = entity->source = client;
	entity->weapon = player->weapon;
	entity->loop_sound = loop;
	entity->server_flags = SERVER_FLAG_MASKED;
	entity->viewers = listeners;
	if (new_event || loop || !entity->linked) follow(entity, player, new_event);
}
