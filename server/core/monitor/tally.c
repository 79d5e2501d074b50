#include "monitor/tally.h"

#include "match.h"
#include "record/sight.h"

void tally_start(Match *match) {
	match->tally = (Tally){0};
}

void tally_forget(Match *match, int client) {
	match->tally.clients[client] = (ClientTally){0};
}

uint64_t tally_people(const Match *match) {
	uint64_t people = 0;
	FOR_EACH_CLIENT(client, match->running ? match->fog.lag.moving : 0)
		if (!game_is_bot(match, client)) people |= BIT(client);
	return people;
}

static void add(Share *share, bool withheld) {
	share->asked++;
	share->withheld += withheld;
}

static void count_view(Match *match, int viewer) {
	int team = game_is_playing(match, viewer) ? game_team(match, viewer) : 0;
	uint64_t sent = fog_sent_to(match, viewer);
	FOR_EACH_CLIENT(other, sight_in_pvs(match, viewer)) {
		if (!game_is_alive(match, other) || (team && team == game_team(match, other))) continue;
		add(&match->tally.total, !(sent & BIT(other)));
		add(&match->tally.clients[viewer].share, !(sent & BIT(other)));
	}
}

static void count_lag(ClientTally *tally, const ClientLag *lag, int elapsed_ms) {
	tally->frames++;
	tally->allowed_ms += lag->allowed_ms;
	tally->claimed_ms += lag->claimed_ms;
	if (lag->claimed_ms > lag->allowed_ms) tally->uncovered_ms += elapsed_ms;
}

void tally_frame(Match *match) {
	Tally *tally = &match->tally;
	uint64_t people = match->fog.on ? tally_people(match) & match->fog.watching : 0;
	if (!people) return;
	const Lag *lag = &match->fog.lag;
	FOR_EACH_CLIENT(client, people) count_lag(&tally->clients[client], &lag->clients[client], lag->elapsed_ms);
	do tally->turn = (tally->turn + 1) % MAX_CLIENTS;
	while (!(people & BIT(tally->turn)));
	count_view(match, tally->turn);
}
