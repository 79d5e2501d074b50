#include "record/score.h"

#include "engine.h"
#include "game.h"

typedef struct {
	int start, end;
	bool ends_in_sight; // eye to eye, at its latest row
	bool seen;          // at any row
} Sleep;

static struct Score {
	Sleep latest[MAX_CLIENTS];
	int until;                                  // the end of the latest rows
	double played, slept, ended_in_sight, seen; // milliseconds, over all players
} score;

// Adds a sleep to the totals, cut short at a time, and forgets it.
static void settle(Sleep *sleep, int cut) {
	int length = (sleep->end < cut ? sleep->end : cut) - sleep->start;
	score.slept += length;
	score.ended_in_sight += sleep->ends_in_sight ? length : 0;
	score.seen += sleep->seen ? length : 0;
	*sleep = (Sleep){0};
}

static uint64_t opponents(int client) {
	uint64_t mask = 0;
	for (int other = 0; other < MAX_CLIENTS; other++)
		if (sight_matters(client, other)) mask |= BIT(other);
	return mask;
}

void score_rows(int now, int next, const Sight *sight) {
	score.until = next;
	for (int client = 0; client < MAX_CLIENTS; client++) {
		Sleep *sleep = &score.latest[client];
		if (!game_is_playing(client)) {
			settle(sleep, now);
			continue;
		}
		score.played += next - now;
		if (now > sleep->end) continue;
		sleep->ends_in_sight = sight->eye[client] & opponents(client);
		sleep->seen = sleep->seen || sight->body[client] & opponents(client);
	}
}

void score_sleep(int now, int client, int sleep_ms) {
	settle(&score.latest[client], now);
	score.latest[client] = (Sleep){.start = now, .end = now + sleep_ms};
}

void score_finish(void) {
	for (int client = 0; client < MAX_CLIENTS; client++) settle(&score.latest[client], score.until);
	double slept = score.slept > 0 ? score.slept : 1;
	engine_print("saved %.2f%%, accuracy %.2f%%, strict accuracy %.2f%%", 100 * score.slept / score.played,
		100 - 100 * score.ended_in_sight / slept, 100 - 100 * score.seen / slept);
	score = (struct Score){0};
}
