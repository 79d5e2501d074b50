#include "fog/telltales.h"

#include <math.h>

#include "end.h"
#include "engine.h"
#include "fog/events.h"
#include "fog/sounds.h"
#include "game.h"
#include "level/level.h"
#include "match.h"
#include "mod.h"

static sightgrid_box box_round(const float p[3], float margin) {
	return (sightgrid_box){{p[0] - margin, p[1] - margin, p[2] - margin}, {p[0] + margin, p[1] + margin, p[2] + margin}};
}

// Returns a box round where a blast's pellets land, going by the middle and the corners of their spread.
static sightgrid_box impacts_of(const Entity *blast) {
	const float spread = 0.09f, range = 8192, mark = 24;
	const float *muzzle = blast->position.base, *aim = blast->aim;
	float yaw = atan2f(aim[1], aim[0]), pitch = atan2f(aim[2], hypotf(aim[0], aim[1]));
	const float ahead[3] = {cosf(pitch) * cosf(yaw), cosf(pitch) * sinf(yaw), sinf(pitch)};
	const float left[3] = {-sinf(yaw), cosf(yaw), 0}, up[3] = {-sinf(pitch) * cosf(yaw), -sinf(pitch) * sinf(yaw), cosf(pitch)};
	static const float offsets[][2] = {{0, 0}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}};

	float low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
	for (size_t i = 0; i < COUNT(offsets); i++) {
		float far[3], end[3];
		for (int axis = 0; axis < 3; axis++)
			far[axis] = muzzle[axis] + range * (ahead[axis] + spread * (offsets[i][0] * left[axis] + offsets[i][1] * up[axis]));
		engine_shoot(blast->source, muzzle, far, end);
		for (int axis = 0; axis < 3; axis++) {
			low[axis] = fminf(low[axis], end[axis]);
			high[axis] = fmaxf(high[axis], end[axis]);
		}
	}
	return (sightgrid_box){box_round(low, mark).min, box_round(high, mark).max};
}

// Returns a box round a missile's explosion on a player. What lies under their feet is left out, since that is usually floor.
static sightgrid_box fireball_of(const Match *match, const Entity *missile) {
	const float radius = 72; // of the sprite that clients draw, at its largest
	const Entity *victim = game_entity(match, missile->source);
	sightgrid_box box = box_round(missile->position.base, radius);
	box.min.z = fminf(missile->position.base[2], victim->origin[2] + victim->low[2]);
	return box;
}

// Returns those of some clients who cannot see into a box.
static uint64_t blind_to(const Match *match, sightgrid_box effect, uint64_t clients) {
	const float stray = 64; // how far an eye gets, at a run, while the effect lasts
	sightgrid_box eyes[MAX_CLIENTS] = {0}, targets[MAX_CLIENTS] = {0};
	size_t count = 0;
	FOR_EACH_CLIENT(client, clients) {
		float eye[3];
		game_eye(match, client, eye);
		eyes[count] = box_round(eye, stray);
		targets[count++] = effect;
	}
	bool hidden[MAX_CLIENTS] = {0}, *next = hidden;
	sightgrid_hides(match->level.matrix->handle, eyes, targets, count, NULL, hidden);
	uint64_t blind = 0;
	FOR_EACH_CLIENT(client, clients) blind |= (uint64_t)*next++ << client;
	return blind;
}

// Returns those of some clients who can do without a telltale, and has stand-ins make its sound for them.
// A copy's sound and an arrival's are among their player's events, and so have had stand-ins already.
static uint64_t replace(Match *match, Telltale telltale, uint64_t clients, int now) {
	const Entity *entity = game_entity(match, telltale.entity);
	if (!clients || entity_is_event_copy(entity)) return clients;
	int sound = 0;
	switch (match->mod.events[telltale.number]) {
	case EVENT_HIT: // it also draws the shooter's tracer
		return (unsigned)entity->source < MAX_CLIENTS ? clients & match->fog.withheld_from[entity->source] : clients;
	case EVENT_BLAST:
		return blind_to(match, impacts_of(entity), clients);
	case EVENT_WOUND: {
		// Blood alone stays within the player's box.
		sound = mod_sound(&match->mod.explosions[(unsigned)entity->weapon % MOD_BITS]);
		if (sound) clients = blind_to(match, fireball_of(match, entity), clients);
		break;
	}
	case EVENT_SOUND:
		sound = entity->event_parameter;
		break;
	default:
		break;
	}
	return !sound || sounds_play_file(match, telltale.player, sound, clients, now) ? clients : 0;
}

static void hold(Match *match, Telltale telltale, int now) {
	Fog *fog = &match->fog;
	if (fog->telltales.count == MAX_ENTITIES) return;
	uint64_t withheld_from = fog->withheld_from[telltale.player];
	uint64_t from = (withheld_from & ~fog->watching) | replace(match, telltale, withheld_from & fog->watching, now);
	fog->telltales.held[fog->telltales.count++] =
		(Held){telltale, events_in(match, telltale.entity), from, now + sounds_hold_ms(match, fog->watching & ~from)};
}

// Returns whether the telltale still exists.
static bool update(const Match *match, Held *h, int now) {
	bool exists = events_in(match, h->telltale.entity) == h->event;
	if (now >= h->played_by) h->from |= match->fog.withheld_from[h->telltale.player];
	end_withhold(match, h->telltale.entity, exists ? h->from : 0);
	return exists;
}

void telltales_frame(Match *match, int now) {
	HeldTelltales *telltales = &match->fog.telltales;
	int kept = 0;
	for (int i = 0; i < telltales->count; i++)
		if (update(match, &telltales->held[i], now)) telltales->held[kept++] = telltales->held[i];
	telltales->count = kept;

	const Telltales *fresh = events_new_telltales(match);
	for (int i = 0; match->fog.watching && i < fresh->count; i++) hold(match, fresh->list[i], now);
	for (int i = kept; i < telltales->count; i++) update(match, &telltales->held[i], now);
}
