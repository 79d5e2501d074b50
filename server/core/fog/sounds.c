#include "fog/sounds.h"

#include <string.h>

#include "end.h"
#include "fog/earshot.h"
#include "fog/events.h"
#include "fog/stand_ins.h"
#include "game.h"
#include "match.h"
#include "mod.h"
#include "settings.h"

int sounds_hold_ms(const Match *match, uint64_t clients) {
	enum { GAMES_OWN_MS = 300 };
	int longest = settings_frame_ms(match);
	FOR_EACH_CLIENT(client, clients)
		if (end_snapshot_ms(client) > longest) longest = end_snapshot_ms(client);
	return 2 * longest < GAMES_OWN_MS ? 2 * longest : GAMES_OWN_MS;
}

// Returns a stand-in that is only an event, or NULL.
static Entity *emit(Match *match, int player, const Echo *echo, int number, int now) {
	Entity *stand_in = stand_in_create(match, player, echo->point, echo->listeners, now + sounds_hold_ms(match, echo->listeners));
	if (!stand_in) return NULL;
	stand_in->type = ENTITY_EVENT + number;
	// Every event has some client's number. A listener's own would make their view dip on a landing.
	stand_in->client = 63 - __builtin_clzll(~echo->listeners);
	return stand_in;
}

static Entity *emit_voice(Match *match, int player, const Echo *echo, int number, int now) {
	Entity *stand_in = emit(match, player, echo, number, now);
	if (!stand_in) return NULL;
	stand_in->flags = FLAG_PLAYER_EVENT;
	stand_in->client = stand_in->source = player;
	return stand_in;
}

// An event that draws something would draw it at the rough position, so only its sound is played.
static Entity *emit_sound(Match *match, int player, const Echo *echo, int number, int now) {
	int sound = mod_sound(&match->mod.event_sounds[number]);
	Entity *stand_in = sound && match->mod.sound_event ? emit(match, player, echo, match->mod.sound_event, now) : NULL;
	if (stand_in) stand_in->event_parameter = sound;
	return stand_in;
}

// Returns whether a stand-in could be made.
static bool play(Match *match, int player, const Echo *echo, Event event, int now) {
	enum { HEALTH_PER_CRY = 25, FAINTEST_CRY = 3 };
	Entity *stand_in = NULL;
	switch (match->mod.events[event.number]) {
	case EVENT_NOISE:
		return emit(match, player, echo, event.number, now);
	case EVENT_VOICE:
		return emit_voice(match, player, echo, event.number, now);
	case EVENT_ARRIVAL:
		return emit_sound(match, player, echo, event.number, now);
	case EVENT_PAD:
		return emit_sound(match, player, echo, event.number, now) && emit_voice(match, player, echo, match->mod.pad_voice, now);
	case EVENT_SHOT:
		if ((stand_in = emit(match, player, echo, event.number, now))) stand_in->weapon = event.weapon;
		break;
	case EVENT_PICKUP:
		if ((stand_in = emit(match, player, echo, event.number, now))) stand_in->event_parameter = event.parameter;
		break;
	case EVENT_PAIN: {
		int cry = event.parameter / HEALTH_PER_CRY;
		if ((stand_in = emit_voice(match, player, echo, event.number, now)))
			stand_in->event_parameter = HEALTH_PER_CRY * (cry < FAINTEST_CRY ? cry : FAINTEST_CRY);
		break;
	}
	default:
		break;
	}
	return stand_in;
}

// Clients loop some sounds over a player of their own accord. An entity can loop only one.
static int hum_of(Match *match, const Entity *player) {
	if (player->loop_sound) return player->loop_sound;
	unsigned weapon = (unsigned)player->weapon % MOD_BITS;
	int hum = player->flags & FLAG_FIRING ? mod_sound(&match->mod.firing_hums[weapon]) : 0;
	FOR_EACH_CLIENT(powerup, (uint32_t)player->powerups)
		if (!hum) hum = mod_sound(&match->mod.powerup_hums[powerup]);
	return hum ? hum : mod_sound(&match->mod.hums[weapon]);
}

// Returns the last frame's stand-in for this sound and point, unless the game has since taken its entity.
static Entity *same_hum(Match *match, const SoundSource *source, int sound, const Echo *echo) {
	for (int i = 0; i < source->hum_count; i++) {
		Entity *hum = source->hums[i];
		if (hum->number >= game_entity_count(match) && hum->loop_sound == sound && memcmp(hum->position.base, echo->point, sizeof echo->point) == 0)
			return hum;
	}
	return NULL;
}

// A hum's stand-in outlives its frame, so that the next can renew it. If that does not, it is sent to nobody.
static bool hum(Match *match, int player, int sound, const Echo echoes[], int count, int now) {
	SoundSource *source = &match->fog.sources[player];
	int until = now + 100, made = 0;
	if (now >= source->hums_until) source->hum_count = 0;
	for (int i = 0; i < source->hum_count; i++)
		if (source->hums[i]->number >= game_entity_count(match)) end_withhold(match, source->hums[i]->number, UINT64_MAX);

	Entity *hums[MAX_CLIENTS];
	for (const Echo *echo = echoes; sound && echo < echoes + count; echo++) {
		Entity *stand_in = same_hum(match, source, sound, echo);
		if (stand_in)
			stand_in_renew(match, stand_in, player, echo->listeners, until);
		else if ((stand_in = stand_in_create(match, player, echo->point, echo->listeners, until)))
			stand_in->loop_sound = sound;
		if (stand_in) hums[made++] = stand_in;
	}
	memcpy(source->hums, hums, (size_t)made * sizeof *hums);
	source->hum_count = made;
	source->hums_until = until;
	return !sound || made == count;
}

uint64_t sounds_frame(Match *match, int player, uint64_t withheld_from, int now) {
	if (!match->mod.known) return earshot_of(match, player, withheld_from);
	SoundSource *source = &match->fog.sources[player];
	const Events *events = events_of(match, player);
	int sound = withheld_from ? hum_of(match, game_entity(match, player)) : 0;
	bool shown = now < source->shown_until;
	if (!shown && !sound && !events->count && !source->hum_count) return 0;

	uint64_t listeners = earshot_of(match, player, withheld_from);
	Echo echoes[MAX_CLIENTS];
	int count = shown ? 0 : earshot_echoes(match, player, listeners, echoes);
	bool complete = hum(match, player, sound, echoes, count, now);
	for (const Event *event = events->list; event < events->list + events->count; event++) {
		EventKind kind = match->mod.events[event->number];
		complete &= kind != EVENT_UNKNOWN;
		for (int i = 0; i < count && kind != EVENT_SILENT; i++) complete &= play(match, player, &echoes[i], *event, now);
	}
	if (!complete) source->shown_until = now + sounds_hold_ms(match, listeners);
	return shown || !complete ? listeners : 0;
}
