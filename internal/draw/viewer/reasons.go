package viewer

import (
	"fmt"
	"slices"
	"sort"
	"time"

	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// Why a player is awake. The page fills in {opponent} and {time}.
const (
	justWoken   = "has just woken"
	unheard     = "not yet known to be alive"
	ownPlace    = "the server has no place for them"
	otherPlace  = "player {opponent} could be anywhere"
	mayBeSeen   = "player {opponent} may see them now"
	mayMeet     = "player {opponent} may see them in {time}"
	mayRespawn  = "player {opponent} is dead, and may respawn in sight"
	respawned   = "the server has not yet heard that player {opponent} has respawned"
	someRisk    = "the policy fears a meeting"
	isSeen      = "in sight of player {opponent}"
	willBeSeen  = "will meet player {opponent} too soon"
	commandLate = "the command to sleep has not arrived"
	wokeToFire  = "woke early, to fire"
	undecided   = "waits for the next decision"
)

// reasonFor puts a planner's refusal into words.
func reasonFor(player int, why lookahead.Refusal, opponentIsDead bool) string {
	switch named := why.Opponent != lookahead.NoOpponent; {
	case why.Reason == lookahead.Unplaced && why.Opponent == player:
		return ownPlace
	case why.Reason == lookahead.Unplaced:
		return otherPlace
	case opponentIsDead:
		return mayRespawn
	case named && why.Step > 0:
		return mayMeet
	case named:
		return mayBeSeen
	case why.Reason == lookahead.Risk:
		return someRisk
	case why.Reason == lookahead.NotAlive:
		return unheard
	case why.Reason == lookahead.CatchingUp:
		return justWoken
	case why.Reason == lookahead.Asleep || why.Reason == lookahead.NotRefused:
		return undecided // if they are awake at all: the sleep ended since
	default:
		return why.Reason.String()
	}
}

// setReason numbers each reason as it is first used.
func (r *recorder) setReason(row *row, reason string, opponent int) {
	number := slices.Index(r.Reasons, reason)
	if number < 0 {
		number, r.Reasons = len(r.Reasons), append(r.Reasons, reason)
	}
	row[rowReason], row[rowOpponent] = int32(number), int32(opponent)
}

// addDecision notes what the planner knew on the rows up to the next decision.
func (r *recorder) addDecision(d simulate.Decision) {
	for player, sleep := range d.Sleeps {
		why := lookahead.Refusal{Opponent: lookahead.NoOpponent}
		if sleep == 0 {
			why = d.Planner.Explain(player)
		}
		reason := reasonFor(player, why, why.Opponent != lookahead.NoOpponent && d.Known[why.Opponent].Status == lookahead.Dead)
		if why.Reason == lookahead.KeptAwake {
			reason, why.Opponent = isSeen, r.firstToMeet(player, d.Time, 0)
		}
		if why.Opponent == player {
			why.Opponent = none
		}
		for t, row := range r.rows(player, d.Time, d.Time+r.config.DecideEvery) {
			r.setReason(row, reason, why.Opponent)
			if reason == mayRespawn {
				row[rowRespawns] = 1
				if opponent := r.replayed.At(why.Opponent, t); opponent != nil && opponent.Alive {
					r.setReason(row, respawned, why.Opponent)
				}
			}
			if why.Opponent != none {
				row[rowThreatIn], row[rowAge] = inMillis(why.Step), inMillis(min(d.Known[why.Opponent].Age, trace.MaxLength))
				r.addTruth(row, t, max(why.Step, r.shortestSleep))
			}
		}
	}
}

// addForesight gives the reasons of the clairvoyant policy, which has no planner.
func (r *recorder) addForesight() {
	for i, f := range r.replayed.Trace.Frames {
		for j := range r.Frames[i].Rows {
			row := &r.Frames[i].Rows[j]
			if opponent := r.firstToMeet(int(row[rowPlayer]), f.Time, r.shortestSleep); opponent != none {
				r.setReason(row, willBeSeen, opponent)
				r.addTruth(row, f.Time, r.shortestSleep)
			}
		}
	}
}

// addTruth notes whom a row's player really saw within a time, and when. To be hidden
// from the opponent whom the planner feared is not to be hidden from all.
func (r *recorder) addTruth(row *row, now, within time.Duration) {
	player := int(row[rowPlayer])
	samples := r.samples(player, now, now+within)
	meets := func(other int) bool {
		for i := range samples {
			if sight := r.replayed.Sight(&samples[i], other, samples[i].Time); sight != simulate.Hidden {
				row[rowMetBy], row[rowSight], row[rowHiddenFor] = int32(other), int32(sight), inMillis(samples[i].Time-now)
				return true
			}
		}
		return false
	}
	if meets(int(row[rowOpponent])) {
		return
	}
	if other := r.firstToMeet(player, now, within); other == none || !meets(other) {
		row[rowMetBy], row[rowHiddenFor] = none, inMillis(within)
	}
}

// firstToMeet returns the first opponent whom a player really saw within a time.
func (r *recorder) firstToMeet(player int, now, within time.Duration) int {
	samples := r.samples(player, now, now+within)
	for i := range samples {
		own := &samples[i]
		for _, other := range r.Players {
			if r.replayed.Sight(own, other, own.Time) != simulate.Hidden &&
				(!r.config.IgnoreTeammates || !simulate.Teammates(own, r.replayed.At(other, own.Time))) {
				return other
			}
		}
	}
	return none
}

// samples returns a player's samples from start to end, both included.
func (r *recorder) samples(player int, start, end time.Duration) []simulate.Sample {
	track := r.replayed.Track(player)
	first := sort.Search(len(track), func(i int) bool { return track[i].Time >= start })
	last := first
	for last < len(track) && track[last].Time <= end {
		last++
	}
	return track[first:last]
}

// explainError says in a sentence why a sleeper came into sight.
func (r *recorder) explainError(s simulate.Sleep) string {
	const unknown = ", which the server had not heard when it decided"
	var cause string
	switch s.Cause {
	case simulate.Respawn:
		cause = r.lastTo(s, func(before, now *simulate.Sample) bool { return now.Alive && (before == nil || !before.Alive) }) + " spawned" + unknown
	case simulate.Teleport:
		cause = r.lastTo(s, func(before, now *simulate.Sample) bool { return now.Teleported && before != nil && before.Alive }) + " teleported" + unknown
	case simulate.Sampling:
		cause = "the matrix wrongly calls their two places hidden from each other"
	default:
		cause = "they moved into view of each other sooner than the policy allowed for"
	}
	return fmt.Sprintf("Player %d came into sight of player %d, %d ms into a sleep of %d ms, because %s.",
		s.Player, s.SeenBy, inMillis(s.SeenAt-s.Decided), inMillis(s.Length), cause)
}

// lastTo names whichever of an error's two players was the last to do something.
func (r *recorder) lastTo(s simulate.Sleep, did func(before, now *simulate.Sample) bool) string {
	const longestSilence = 5 * time.Second // of a player who slept, or whose packets were lost
	who, when := "one of them", s.Decided-longestSilence
	for _, player := range [...]int{s.Player, s.SeenBy} {
		samples := r.samples(player, when, s.SeenAt)
		for i := range samples {
			if did(r.replayed.At(player, samples[i].Time-1), &samples[i]) {
				who, when = fmt.Sprint("player ", player), samples[i].Time
			}
		}
	}
	return who
}

func inMillis(d time.Duration) int32 { return int32(d.Milliseconds()) }
