package lookahead

import "time"

// static is the policy that does not look ahead.
type static struct{ *match }

func (static) begin() {}

func (s static) choose(player int) time.Duration {
	if s.watcher(player) != NoOpponent {
		return 0
	}
	i := len(s.Sleeps) - 1
	for !s.endsInTime(s.Sleeps[i]) {
		i--
	}
	return s.Sleeps[i]
}

func (s static) explain(player int, sleep time.Duration, _ float64) Refusal {
	r := Refusal{Reason: Risk, Opponent: s.watcher(player), Sleep: sleep}
	if r.Opponent != NoOpponent {
		r.Score = 1
	}
	return r
}
