package simulate

import (
	"sort"
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// A Sample is a row of the trace. It is the truth about its player from Time
// until their next row or, if they leave the match, for one period.
type Sample struct {
	*trace.Row
	Time, Until time.Duration
	closedDoors uint64
	teleportBit bool // flips at each teleport
	place       grid.Place
	// For a trace without sight columns, the cell whose eye stands for the player's.
	eye    grid.CellID
	hasEye bool
}

// Track returns a player's samples in order. The caller must not change them.
func (m *Match) Track(player int) []Sample { return m.tracks[player] }

// At returns a player's sample for a time, or nil while they are not in the match.
func (m *Match) At(player int, t time.Duration) *Sample {
	track := m.tracks[player]
	if i := sort.Search(len(track), func(i int) bool { return track[i].Until > t }); i < len(track) && track[i].Time <= t {
		return &track[i]
	}
	return nil
}

// Played returns the players' total time in the match, up to end.
func (m *Match) Played(end time.Duration) (total time.Duration) {
	for _, track := range m.tracks {
		for _, s := range track {
			total += max(0, min(s.Until, end)-s.Time)
		}
	}
	return total
}

// Sight is how well two players see each other.
type Sight uint8

// The degrees of sight, in rising order.
const (
	Hidden   Sight = iota
	Glimpsed       // one's eye sees some part of the other
	EyeToEye
)

// Sight returns how well viewer saw another player at a time: by the trace's
// sight columns or, if it has none, by the matrix. A nil viewer sees nobody.
func (m *Match) Sight(viewer *Sample, other int, t time.Duration) Sight {
	if viewer == nil || viewer.Player == other {
		return Hidden
	}
	if m.Trace.Has.Sight() {
		return Sight(viewer.SeesBody>>other&1 + viewer.SeesEye>>other&1)
	}
	target := m.At(other, t)
	if target == nil || !viewer.Alive || !target.Alive {
		return Hidden
	}
	from, viewerPlaced := viewer.place.Best()
	to, targetPlaced := target.place.Best()
	if closed := doorSet(viewer.closedDoors); !viewerPlaced || !targetPlaced || !m.Matrix.VisibleWith(from, to, &closed) {
		return Hidden
	}
	if viewer.hasEye && target.hasEye && m.Matrix.EyesSee(viewer.eye, target.eye) {
		return EyeToEye
	}
	return Glimpsed
}

// Teammates reports whether two players who are in the match share a team.
func Teammates(a, b *Sample) bool { return a != nil && b != nil && a.Team != 0 && a.Team == b.Team }

// bestSeen returns the opponent whom a player saw best at a time, and how well.
func (m *Match) bestSeen(player int, t time.Duration, ignoreTeammates bool) (opponent int, best Sight) {
	viewer := m.At(player, t)
	if viewer == nil || m.Trace.Has.Sight() && viewer.SeesBody == 0 {
		return 0, Hidden
	}
	for other := 0; other < len(m.tracks) && best < EyeToEye; other++ {
		if sight := m.Sight(viewer, other, t); sight > best && (!ignoreTeammates || !Teammates(viewer, m.At(other, t))) {
			opponent, best = other, sight
		}
	}
	return opponent, best
}

func doorSet(doors uint64) (set matrix.DoorSet) {
	for door := 0; doors>>door != 0; door++ {
		if doors>>door&1 != 0 {
			set.Add(matrix.DoorAt(door))
		}
	}
	return set
}
