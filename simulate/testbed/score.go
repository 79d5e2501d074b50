package testbed

import (
	"slices"
	"time"

	"github.com/sightgrid/sightgrid/client"
	"github.com/sightgrid/sightgrid/simulate"
)

// tolerance is how near the truth a guess must be to count as feedback, and
// how far a player must go to have moved: about a player's width.
const tolerance = 32

// A score is what one replay measures, with the recording as the truth.
type score struct {
	recording *recording

	moves, hits, answers []*timing // the three kinds of response, in order of action
	unseenMoves          map[pair][]*timing
	shots                map[shot]shotTimings

	drawings      int     // of a player in view, one a frame
	positionError float64 // their sum
	slept, played time.Duration
	inView        int // pairs in view when the server wrote an update
	withheld      int // those of them that it left out
	up, down      Traffic
}

type pair struct{ viewer, mover int }

type shotTimings struct{ hit, answer *timing }

// A timing is how long an action took to show, at most [client.Patience].
type timing struct {
	start               time.Duration
	feedback, confirmed time.Duration
}

func (t *timing) hint(now time.Duration) { t.feedback = min(t.feedback, now-t.start) }

func (t *timing) confirm(now time.Duration) {
	t.hint(now)
	t.confirmed = min(t.confirmed, now-t.start)
}

// moveLength is how much motion makes one multi-packet action: ten updates.
const moveLength = 500 * time.Millisecond

func newScore(r *recording) *score {
	sc := &score{recording: r, played: r.Played(r.start + r.length), unseenMoves: map[pair][]*timing{}, shots: map[shot]shotTimings{}}
	for player := range r.Trace.Players {
		track, start := r.Track(player), 0 // of the move under way
		for i := 1; i < len(track) && track[i].Time < r.start+r.length; i++ {
			if end := &track[i]; !continues(&track[i-1], end) {
				start = i
			} else if end.Time-track[start].Time >= moveLength {
				if p := (pair{r.facing(end), player}); p.viewer != nobody && distance(track[start].Origin, end.Origin) > tolerance {
					sc.unseenMoves[p] = append(sc.unseenMoves[p], sc.begin(&sc.moves, end.Time-r.start))
				}
				start = i
			}
		}
	}
	return sc
}

// begin starts a timing, which counts unless the replay ends too soon to tell.
func (sc *score) begin(kind *[]*timing, start time.Duration) *timing {
	t := &timing{start, client.Patience, client.Patience}
	if start+client.Patience <= sc.recording.length {
		*kind = append(*kind, t)
	}
	return t
}

func (sc *score) fired(s shot, at time.Duration) {
	sc.shots[s] = shotTimings{sc.begin(&sc.hits, at), sc.begin(&sc.answers, at)}
}

func (sc *score) hit(s shot, now time.Duration) {
	if t, ok := sc.shots[s]; ok {
		t.hit.confirm(now)
	}
}

func (sc *score) answered(s shot, now time.Duration) {
	if t, ok := sc.shots[s]; ok {
		t.answer.confirm(now)
	}
}

// drew notes how viewer's screen shows another player.
func (sc *score) drew(viewer *simulate.Sample, player int, d client.Drawing, now time.Duration) {
	if sc.recording.sees(viewer, player, now) {
		if m, ok := sc.recording.state(player, now); ok {
			sc.drawings++
			sc.positionError += distance(d.Position, m.Position)
		}
	}

	p := pair{viewer.Player, player}
	moves := sc.unseenMoves[p]
	known := d.Known - clockLead(player)
	for ; len(moves) > 0 && moves[0].start <= known; moves = moves[1:] {
		moves[0].confirm(now)
		sc.unseenMoves[p] = moves[1:]
	}
	shown := known + d.Guessed
	if len(moves) == 0 || moves[0].start > shown {
		return
	}
	if m, ok := sc.recording.state(player, shown); ok && distance(d.Position, m.Position) <= tolerance {
		for ; len(moves) > 0 && moves[0].start <= shown; moves = moves[1:] {
			moves[0].hint(now)
		}
	}
}

// add pools another match's score into sc.
func (sc *score) add(other *score) {
	sc.moves = slices.Concat(sc.moves, other.moves)
	sc.hits = slices.Concat(sc.hits, other.hits)
	sc.answers = slices.Concat(sc.answers, other.answers)
	sc.drawings += other.drawings
	sc.positionError += other.positionError
	sc.slept += other.slept
	sc.played += other.played
	sc.inView += other.inView
	sc.withheld += other.withheld
	sc.up.add(other.up)
	sc.down.add(other.down)
}
