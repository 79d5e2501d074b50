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

// Returns those of some clients who may see where a blast lands.
static uint64_t may_see_impacts(const Match *match, const Entity *blast, uint64_t clients) {
	const float stray = 64; // how far an eye gets, at a run, while the puffs last
	sightgrid_box impacts = impacts_of(blast), eyes[MAX_CLIENTS], targets[MAX_CLIENTS];
	size_t count = 0;
	FOR_EACH_CLIENT(client, clients) {
		float eye[3];
		game_eye(match, client, eye);
		eyes[count] = box_round(eye, stray);
		targets[count++] = impacts;
	}
	bool hidden[MAX_CLIENTS], *next = hidden;
	sightgrid_hides(match->level.matrix->handle, eyes, targets, count, NULL, hidden);
	uint64_t seeing = 0;
	FOR_EACH_CLIENT(client, clients) seeing |= (uint64_t)!*next++ << client;
	return seeing;
}

static void hold(Match *match, Telltale telltale, const uint64_t withheld_from[MAX_CLIENTS], uint64_t watching, int now) {
	const Entity *entity = game_entity(match, telltale.entity);
	Held h = {.telltale = telltale, .type = entity->type, .from = withheld_from[telltale.player]};
	EventKind kind = event_is_copy(entity) ? EVENT_UNKNOWN : match->mod.events[telltale.number];
	// A hit also draws the shooter's tracer.
	if (kind == EVENT_HIT && (unsigned)entity->source < MAX_CLIENTS) h.from &= withheld_from[entity->source];
	if (kind == EVENT_BLAST && h.from & watching) h.from &= ~may_see_impacts(match, entity, h.from & watching);
	h.played_by = now + sounds_hold_ms(match, watching & ~h.from);
	if (match->fog.telltales.count < MAX_ENTITIES) match->fog.telltales.held[match->fog.telltales.count++] = h;
}

// Returns whether the telltale still exists.
static bool update(const Match *match, Held *h, const uint64_t withheld_from[MAX_CLIENTS], int now) {
	const Entity *entity = game_entity(match, h->telltale.entity);
	bool exists = entity->linked && entity->type == h->type;
	// An arrival's flash lasts, so whoever comes into sight of the player gets it late.
	if (match->mod.events[h->telltale.number] == EVENT_ARRIVAL) h->from &= withheld_from[h->telltale.player];
	if (now >= h->played_by) h->from |= withheld_from[h->telltale.player];
	end_withhold(match, h->telltale.entity, exists ? h->from : 0);
	return exists;
}

void telltales_frame(Match *match, const uint64_t withheld_from[MAX_CLIENTS], uint64_t watching, int now) {
	int kept = 0;
	for (int i = 0; i < match->fog.telltales.count; i++)
		if (update(match, &match->fog.telltales.held[i], withheld_from, now)) match->fog.telltales.held[kept++] = match->fog.telltales.held[i];
	match->fog.telltales.count = kept;

	const Telltales *fresh = events_new_telltales(match);
	for (int i = 0; watching && i < fresh->count; i++) hold(match, fresh->list[i], withheld_from, watching, now);
	for (int i = kept; i < match->fog.telltales.count; i++) update(match, &match->fog.telltales.held[i], withheld_from, now);
}
