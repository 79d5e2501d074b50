#include "fog/lag.h"

#include <math.h>
#include <sys/param.h>

#include "end.h"
#include "game.h"
#include "match.h"
#include "settings.h"

// The time between snapshots that clients ask for unless they are told otherwise.
enum { USUAL_WAIT_MS = 50 };

// The game takes any older stamp to be this old.
enum { OLDEST_STAMP_MS = 1000 };

// A client's overrun is seen only in the frames in which it sends a packet, so the true one can be a little longer.
enum { UNSEEN_OVERRUN_MS = 10 };

// An honest client's move is as old as its ping and a wait between snapshots. This much more covers its
// frame, its wait between packets, and either some jitter or a cl_timeNudge.
enum { SLACK_MS = 80 };

// Moves can be older than that for half a second in all, which is as long as a client predicts at 125 frames
// a second. The allowance comes back twenty times as slowly as it is used.
enum { SPIKE_ALLOWANCE_MS = 500, SPIKE_REST = 20 };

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
static int in_whole_frames(const Match *match, int ms) {
	int frame_ms = settings_frame_ms(match);
	return roundup(MAX(ms, 1), frame_ms);
}

static int wait_ms(const Match *match, int client) {
	return in_whole_frames(match, end_snapshot_ms(client));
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

// How far fog must look ahead for a view. The viewer moves for both times, and the others only for the second.
typedef struct {
	int ahead_ms; // how far the client has run its own player ahead, when it reaches this frame's snapshot
	int lasts_ms; // how long it may then go on drawing from that snapshot
} Look;

static int ping_of(const Match *match, int client) {
	return MIN(MAX(game_player(match, client)->ping, 0), OLDEST_STAMP_MS);
}

// Returns what a view needs, if its clients' stamps and rates are honest. With hindsight, a snapshot
// lasts only for the client's overrun. A follower's snapshots may fall in other frames than the
// player's, so they must last until the next, as everybody's must without hindsight.
static Look claim(const Match *match, int client) {
	const ClientLag *c = &match->fog.lag.clients[client];
	Look look = {ms_between(game_player(match, client)->command_time, match->fog.lag.now), MAX(c->follower_wait_ms, 1)};
	if (game_is_bot(match, client)) return look;
	look.lasts_ms = MAX(look.lasts_ms, peak_value(&c->overrun_ms) + UNSEEN_OVERRUN_MS);
	if (lag_has_hindsight(match)) return look;
	look.lasts_ms = MAX(look.lasts_ms, wait_ms(match, client));
	// A client that nudges its clock ahead makes its moves look younger, and a module does not see the overrun.
	look.ahead_ms = MAX(look.ahead_ms, ping_of(match, client) + settings_frame_ms(match));
	return look;
}

// Returns as much of a claim as the client's ping explains.
static Look believe(Match *match, int client, Look claimed) {
	ClientLag *c = &match->fog.lag.clients[client];
	int usual_wait = in_whole_frames(match, USUAL_WAIT_MS), ping = ping_of(match, client);
	bool until_next = !lag_has_hindsight(match) || c->follower_wait_ms;

	int most = ping + usual_wait + SLACK_MS;
	if (excuse_spike(c, claimed.ahead_ms > most, match->fog.lag.elapsed_ms)) most = claimed.ahead_ms;
	most = MIN(most + (until_next ? usual_wait : UNSEEN_OVERRUN_MS), match->settings.fog_max_lag.integer);
	int total = MIN(claimed.ahead_ms + claimed.lasts_ms, most);

	// In an overrun, a client moves the others on for one wait at most, and then freezes them. A longer
	// wait between snapshots is believed as far as it shows in the ping, as it does in ioquake3.
	int lasts = MIN(MIN(claimed.lasts_ms, total), until_next ? MAX(usual_wait, ping) : usual_wait);
	return (Look){total - lasts, lasts};
}

sightgrid_client lag_describe(Match *match, int client, int32_t *age_ms) {
	Lag *lag = &match->fog.lag;
	ClientLag *c = &lag->clients[client];
	bool hindsight = lag_has_hindsight(match);
	Look claimed = claim(match, client), allowed = believe(match, client, claimed);
	c->claimed_ms = claimed.ahead_ms + claimed.lasts_ms;
	c->allowed_ms = allowed.ahead_ms + allowed.lasts_ms;

	// The library adds a player's age to their own view too, so it is taken out of their prediction.
	int backlog = MIN(backlog_ms(c, lag->now), allowed.ahead_ms);
	*age_ms = MAX(hindsight ? 0 : backlog, is_guessed(match, client) ? LONGEST_GUESS_MS : 0);

	sightgrid_client connection = {
		.latency_ms = allowed.lasts_ms,
		.prediction_ms = MAX(allowed.ahead_ms - *age_ms, 0),
		.hindsight = hindsight,
		.skipped = !(lag->due & BIT(client)),
		.interval_ms = interval_ms(match, client),
		.longest_move_ms = peak_value(&c->move_ms),
	};
	if (!connection.skipped) c->decided_at = lag->now;
	return connection;
}
