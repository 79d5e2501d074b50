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
	stand_in->type = match->mod.event_type + number;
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

static Entity *emit_file(Match *match, int player, const Echo *echo, int sound, int now) {
	int number = mod_event(&match->mod, EVENT_SOUND);
	Entity *stand_in = sound && number ? emit(match, player, echo, number, now) : NULL;
	if (stand_in) stand_in->event_parameter = sound;
	return stand_in;
}

bool sounds_play_file(Match *match, int player, int sound, uint64_t clients, int now) {
	Echo echoes[MAX_CLIENTS];
	bool complete = true;
	for (int i = 0, count = earshot_echoes(match, player, clients, echoes); i < count; i++)
		complete = complete && emit_file(match, player, &echoes[i], sound, now);
	return complete;
}

// Returns whether a stand-in could be made.
static bool play(Match *match, int player, const Echo *echo, Event event, int now) {
	enum { HEALTH_PER_CRY = 25, FAINTEST_CRY = 3 };
	Sound *own_sound = &match->mod.event_sounds[event.number];
	Entity *stand_in = NULL;
	switch (match->mod.events[event.number]) {
	case EVENT_SILENT:
		return true;
	case EVENT_NOISE:
		return emit(match, player, echo, event.number, now);
	case EVENT_VOICE:
		return emit_voice(match, player, echo, event.number, now);
	// These two would draw a flash or smoke at the rough position, so only their sounds are played.
	case EVENT_ARRIVAL:
		return emit_file(match, player, echo, mod_sound(own_sound), now);
	case EVENT_PAD:
		return emit_file(match, player, echo, mod_sound(own_sound), now) && emit_voice(match, player, echo, match->mod.pad_voice, now);
	case EVENT_SOUND:
		if ((stand_in = emit_voice(match, player, echo, event.number, now))) stand_in->event_parameter = event.parameter;
		break;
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

// Makes this frame's sounds, and returns those who must be sent the player because no stand-in can make one of them.
static uint64_t stand_in_for(Match *match, int player, uint64_t withheld_from, int now) {
	SoundSource *source = &match->fog.sources[player];
	const Events *events = events_of(match, player);
	int sound = withheld_from ? hum_of(match, game_entity(match, player)) : 0;
	bool shown = now < source->shown_until;
	if (!shown && !sound && !events->count && !source->hum_count) return 0;

	bool complete = true;
	for (int i = 0; i < events->count; i++) complete &= match->mod.events[events->list[i].number] != EVENT_UNKNOWN;
	uint64_t listeners = earshot_of(match, player, withheld_from);
	Echo echoes[MAX_CLIENTS];
	int count = shown || !complete ? 0 : earshot_echoes(match, player, withheld_from, echoes);
	complete &= hum(match, player, sound, echoes, count, now);
	for (const Event *event = events->list; event < events->list + events->count; event++)
		for (int i = 0; i < count; i++) complete = complete && play(match, player, &echoes[i], *event, now);
	if (!complete) source->shown_until = now + sounds_hold_ms(match, listeners);
	return shown || !complete ? listeners : 0;
}

// A player's entity carries each event for 300 ms, and a client plays whatever it carries when the player enters its snapshots.
// A stand-in has played that event already, so it is ended early when the player stops being withheld from anybody.
// A client that has not had it yet gets a stand-in, as does one that the player is withheld from before it has.
static void play_carried_event_once(Match *match, int player, uint64_t withheld_from, int now) {
	SoundSource *source = &match->fog.sources[player];
	const Events *events = events_of(match, player);
	uint64_t sent_to = match->fog.watching & ~withheld_from, missing_it = 0;
	if (events->first_is_carried) {
		source->carried = events->list[0];
		source->owed = game_predicts_event(match, player) ? sent_to & ~BIT(player) : sent_to;
	} else if (source->withheld_from & sent_to) {
		game_end_event(match, player);
		missing_it = source->owed;
	} else {
		missing_it = source->owed & withheld_from;
	}
	source->owed &= ~(missing_it | match->fog.lag.due);
	source->withheld_from = withheld_from;

	Echo echoes[MAX_CLIENTS];
	for (int i = 0, count = earshot_echoes(match, player, missing_it, echoes); i < count; i++) play(match, player, &echoes[i], source->carried, now);
}

uint64_t sounds_frame(Match *match, int player, uint64_t withheld_from, int now) {
	if (mod_limited(match)) return earshot_of(match, player, withheld_from);
	uint64_t sent_after_all = stand_in_for(match, player, withheld_from, now);
	play_carried_event_once(match, player, withheld_from & ~sent_after_all, now);
	return sent_after_all;
}
