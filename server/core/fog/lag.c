#include "fog/lag.h"

#include <math.h>
#include <sys/param.h>

#include "end.h"
#include "game.h"
#include "match.h"
#include "settings.h"

// The time between snapshots that clients ask for unless they are told otherwise.
enum { USUAL_WAIT_MS = 50 };

// The game treats a stamp that is older than this as if it were not.
enum { OLDEST_STAMP_MS = 1000 };

// A client's overrun is seen only in the frames in which it sends a packet, so the true one can be a little longer.
enum { UNSEEN_OVERRUN_MS = 10 };

// An honest client's move is as old as its ping and a wait between snapshots. This much more covers its
// frame, its wait between packets, and either some jitter or a cl_timeNudge.
enum { SLACK_MS = 80 };

// Moves can be older than that for a second in all. The allowance comes back twenty times as slowly as it is used.
enum { SPIKE_ALLOWANCE_MS = 1000, SPIKE_REST = 20 };

// OpenArena sends a guess of up to this far ahead for a player whose moves are late.
enum { LONGEST_GUESS_MS = 100 };

// A client can send any stamp, so the difference between two need not fit an int.
static int ms_between(int earlier, int later) {
	return (int)MIN(MAX((int64_t)later - earlier, 0), OLDEST_STAMP_MS);
}

void lag_note_move(Match *match, int client, int stamp, int newest_snapshot) {
	Lag *lag = &match->fog.lag;
	ClientLag *c = &lag->clients[client];
	if (lag->moving & BIT(client)) {
		int length = ms_between(c->stamp, stamp);
		peak_note(&c->move_ms, lag->now, length);
		// A move is sent in the frame after the one whose time it bears.
		if (newest_snapshot != UNKNOWN_TIME) peak_note(&c->overrun_ms, lag->now, ms_between(newest_snapshot - length, stamp));
	} else {
		peak_note(&c->overrun_ms, lag->now, USUAL_WAIT_MS - UNSEEN_OVERRUN_MS); // until more is known
	}
	lag->moving |= BIT(client);
	c->stamp = stamp;
}

void lag_forget(Match *match, int client) {
	match->fog.lag.moving &= ~BIT(client);
	match->fog.lag.clients[client] = (ClientLag){0};
}

void lag_excuse(Match *match, uint64_t clients) {
	FOR_EACH_CLIENT(client, clients) match->fog.lag.clients[client].rest_ms = 0;
}

// Snapshots are sent in frames, so the wait for one is a whole number of those.
static int wait_ms(const Match *match, int client) {
	int frame_ms = settings_frame_ms(match);
	return roundup(MAX(end_snapshot_ms(client), 1), frame_ms);
}

void lag_frame(Match *match, int now) {
	Lag *lag = &match->fog.lag;
	lag->elapsed_ms = ms_between(lag->now, now);
	lag->now = now;
	lag->due = 0;
	for (int client = 0; client < match->game.slots; client++) lag->clients[client].follower_wait_ms = 0;

	for (int client = 0; client < match->game.slots; client++) {
		unsigned followed = (unsigned)game_player(match, client)->client;
		int view = lag->moving & BIT(client) && followed < MAX_CLIENTS ? (int)followed : client;
		ClientLag *c = &lag->clients[view];
		// A bot has a snapshot built in every frame, but it sees the game itself.
		bool bot = game_is_bot(match, client);
		if (end_is_due(client) && !(bot && ms_between(c->decided_at, now) < USUAL_WAIT_MS)) lag->due |= BIT(view);
		if (view != client && !bot) c->follower_wait_ms = MAX(c->follower_wait_ms, wait_ms(match, client));
	}
}

bool lag_has_hindsight(const Match *match) {
	return end_has_hindsight() && match->mod.hindsight;
}

// Returns whether a client whose moves are too old for its ping may still be believed.
static bool excuse_spike(ClientLag *c, bool spiking, int elapsed_ms) {
	c->rest_ms += spiking ? elapsed_ms * SPIKE_REST : -elapsed_ms;
	c->rest_ms = MIN(MAX(c->rest_ms, 0), SPIKE_ALLOWANCE_MS * SPIKE_REST);
	return spiking && c->rest_ms < SPIKE_ALLOWANCE_MS * SPIKE_REST;
}

// Returns how much older a player's last move is than their moves have lately been. If their
// packets have bunched, they may catch up by that much before the next snapshot.
static int backlog_ms(ClientLag *c, int now) {
	int freshness = OLDEST_STAMP_MS - ms_between(c->stamp, now);
	peak_note(&c->freshness, now, freshness);
	return peak_value(&c->freshness) - freshness;
}

static bool is_guessed(const Match *match, int client) {
	for (int axis = 0; axis < 3; axis++)
		if (fabsf(game_entity(match, client)->position.base[axis] - game_player(match, client)->origin[axis]) > 1) return true;
	return false;
}

// Returns the time since the last snapshot of a view, or 0 if its snapshots may not be in the frames in which it was due.
static int interval_ms(const Match *match, int client) {
	const ClientLag *c = &match->fog.lag.clients[client];
	bool in_every_frame = MAX(wait_ms(match, client), c->follower_wait_ms) == settings_frame_ms(match);
	return in_every_frame || (end_has_hindsight() && !c->follower_wait_ms) ? ms_between(c->decided_at, match->fog.lag.now) : 0;
}

sightgrid_client lag_describe(Match *match, int client, int32_t *age_ms) {
	Lag *lag = &match->fog.lag;
	ClientLag *c = &lag->clients[client];
	const PlayerState *state = game_player(match, client);
	bool bot = game_is_bot(match, client), hindsight = lag_has_hindsight(match);
	int frame_ms = settings_frame_ms(match), usual_wait = MAX(frame_ms, USUAL_WAIT_MS), ping = MIN(MAX(state->ping, 0), OLDEST_STAMP_MS);

	// `shown` is how long after its own time a snapshot must do for, and `ahead` is how far the viewer has run ahead at that
	// time. Without hindsight a snapshot must do until the next. So it must for a follower, whose snapshots may fall in other frames.
	int shown = MAX(c->follower_wait_ms, 1), ahead = ms_between(state->command_time, lag->now);
	if (!bot) shown = MAX(shown, peak_value(&c->overrun_ms) + UNSEEN_OVERRUN_MS);
	if (!bot && !hindsight) {
		shown = MAX(shown, wait_ms(match, client));
		ahead = MAX(ahead, ping + frame_ms); // a client can nudge its clock to make its moves look younger
	}
	bool guesses = !hindsight || c->follower_wait_ms;

	int most_ahead = ping + usual_wait + SLACK_MS;
	if (excuse_spike(c, ahead > most_ahead, lag->elapsed_ms)) most_ahead = ahead;
	c->claimed_ms = ahead + shown;
	int most = MIN(most_ahead + (guesses ? usual_wait : UNSEEN_OVERRUN_MS), match->settings.fog_max_lag.integer);
	c->allowed_ms = MIN(c->claimed_ms, most);

	// A client that overruns a snapshot moves the others on for one wait at most, and then freezes them.
	int latency = MIN(MIN(shown, guesses ? usual_wait + ping : usual_wait), c->allowed_ms);
	int prediction = c->allowed_ms - latency;

	// The library adds a player's age to their own view too, so it is taken out of their prediction.
	int backlog = MIN(backlog_ms(c, lag->now), prediction);
	*age_ms = MAX(hindsight ? 0 : backlog, is_guessed(match, client) ? LONGEST_GUESS_MS : 0);

	sightgrid_client connection = {
		.latency_ms = latency,
		.prediction_ms = MAX(prediction - *age_ms, 0),
		.hindsight = hindsight,
		.skipped = !(lag->due & BIT(client)),
		.interval_ms = interval_ms(match, client),
		.longest_move_ms = peak_value(&c->move_ms),
	};
	if (!connection.skipped) c->decided_at = lag->now;
	return connection;
}
