#include "record/score.h"

#include "engine.h"
#include "game.h"
#include "match.h"

// Adds a sleep to the totals, cut short at a time, and forgets it.
static void settle(Match *match, ScoredSleep *sleep, int cut) {
	int length = (sleep->end < cut ? sleep->end : cut) - sleep->start;
	match->recording.score.slept += length;
	match->recording.score.ended_in_sight += sleep->ends_in_sight ? length : 0;
	match->recording.score.seen += sleep->seen ? length : 0;
	*sleep = (ScoredSleep){0};
}

static uint64_t opponents(const Match *match, int client) {
	uint64_t mask = 0;
	for (int other = 0; other < MAX_CLIENTS; other++)
		if (sight_matters(match, client, other)) mask |= BIT(other);
	return mask;
}

void score_rows(Match *match, int now, int next, const Sight *sight) {
	match->recording.score.until = next;
	for (int client = 0; client < MAX_CLIENTS; client++) {
		ScoredSleep *sleep = &match->recording.score.latest[client];
		if (!game_is_playing(match, client)) {
			settle(match, sleep, now);
			continue;
		}
		match->recording.score.played += next - now;
		if (now > sleep->end) continue;
		sleep->ends_in_sight = sight->eye[client] & opponents(match, client);
		sleep->seen = sleep->seen || sight->body[client] & opponents(match, client);
	}
}

void score_sleep(Match *match, int now, int client, int sleep_ms) {
	settle(match, &match->recording.score.latest[client], now);
	match->recording.score.latest[client] = (ScoredSleep){.start = now, .end = now + sleep_ms};
}

void score_finish(Match *match) {
	for (int client = 0; client < MAX_CLIENTS; client++) settle(match, &match->recording.score.latest[client], match->recording.score.until);
	double slept = match->recording.score.slept > 0 ? match->recording.score.slept : 1;
	engine_print("saved %.2f%%, accuracy %.2f%%, strict accuracy %.2f%%", 100 * match->recording.score.slept / match->recording.score.played,
		100 - 100 * match->recording.score.ended_in_sight / slept, 100 - 100 * match->recording.score.seen / slept);
	match->recording.score = (Score){0};
}
