#include "sleep/downlink.h"

#include "game.h"

// A client acts on a command as it draws the snapshot that brought it, so its last
// move is a frame or two later on the server's clock, whatever its latency.
enum { LAST_MOVE_MS = 150 };

static uint64_t asleep;
static uint64_t restless; // those who never fell silent in their last sleep, and so are not muted in the next
static struct {
	int start, end;
	int silent_by; // if no later move has come by then
} sleeps[MAX_CLIENTS];

void downlink_start(void) {
	asleep = restless = 0;
}

void downlink_forget(int client) {
	asleep &= ~BIT(client);
	restless &= ~BIT(client);
}

void downlink_sleep(int client, int now, int sleep_ms) {
	asleep |= BIT(client);
	sleeps[client].start = now;
	sleeps[client].end = now + sleep_ms;
	sleeps[client].silent_by = now + 2 * LAST_MOVE_MS + (now - game_player(client)->command_time);
}

uint64_t downlink_woken(int now) {
	uint64_t woken = 0;
	FOR_EACH_CLIENT(client, asleep) {
		if (now >= sleeps[client].end)
			asleep &= ~BIT(client);
		else if (game_player(client)->command_time > sleeps[client].start + LAST_MOVE_MS)
			woken |= BIT(client);
		if (now >= sleeps[client].silent_by || !(asleep & BIT(client)))
			restless &= ~BIT(client);
		else
			restless |= woken & BIT(client);
	}
	asleep &= ~woken;
	return woken;
}

uint64_t downlink_silenced(int now) {
	uint64_t silenced = 0;
	FOR_EACH_CLIENT(client, asleep & ~restless)
		if (now != sleeps[client].start) silenced |= BIT(client);
	return silenced;
}
