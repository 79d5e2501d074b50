#include "sleep/downlink.h"

#include "game.h"
#include "match.h"

// A client acts on a command as it draws the snapshot that brought it, so its last
// move is a frame or two later on the server's clock, whatever its latency.
enum { LAST_MOVE_MS = 150 };

void downlink_start(Match *match) {
	match->sleep.downlink.asleep = match->sleep.downlink.restless = 0;
}

void downlink_forget(Match *match, int client) {
	match->sleep.downlink.asleep &= ~BIT(client);
	match->sleep.downlink.restless &= ~BIT(client);
}

void downlink_sleep(Match *match, int client, int now, int sleep_ms) {
	match->sleep.downlink.asleep |= BIT(client);
	match->sleep.downlink.sleeps[client].start = now;
	match->sleep.downlink.sleeps[client].end = now + sleep_ms;
	match->sleep.downlink.sleeps[client].silent_by = now + 2 * LAST_MOVE_MS + (now - game_player(match, client)->command_time);
}

uint64_t downlink_woken(Match *match, int now) {
	uint64_t woken = 0;
	FOR_EACH_CLIENT(client, match->sleep.downlink.asleep) {
		if (now >= match->sleep.downlink.sleeps[client].end)
			match->sleep.downlink.asleep &= ~BIT(client);
		else if (game_player(match, client)->command_time > match->sleep.downlink.sleeps[client].start + LAST_MOVE_MS)
			woken |= BIT(client);
		if (now >= match->sleep.downlink.sleeps[client].silent_by || !(match->sleep.downlink.asleep & BIT(client)))
			match->sleep.downlink.restless &= ~BIT(client);
		else
			match->sleep.downlink.restless |= woken & BIT(client);
	}
	match->sleep.downlink.asleep &= ~woken;
	return woken;
}

uint64_t downlink_silenced(const Match *match, int now) {
	uint64_t silenced = 0;
	FOR_EACH_CLIENT(client, match->sleep.downlink.asleep & ~match->sleep.downlink.restless)
		if (now != match->sleep.downlink.sleeps[client].start) silenced |= BIT(client);
	return silenced;
}
