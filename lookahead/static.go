package lookahead

import "time"

// static is the policy that does not look ahead.
type static struct{ *scene }

func (static) begin() {}

func (s static) choose(player int) time.Duration {
	if s.explain(player, 0).Opponent != NoOpponent {
		return 0
	}
	return s.longestSleep()
}

func (s static) explain(player int, sleep time.Duration) Refusal {
	for other := range s.slots {
		if s.threatens(other, player) && s.sight.matrix.PlacesSee(s.slots[player].place, s.slots[other].place, s.sight.closed) {
			return Refusal{Reason: Risk, Opponent: other, Sleep: sleep, Score: 1}
		}
	}
	return Refusal{Opponent: NoOpponent}
}
