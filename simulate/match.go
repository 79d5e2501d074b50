package simulate

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// A Match is a trace and the matrix of its map. It never changes.
type Match struct {
	Matrix *matrix.Matrix
	Trace  *trace.Trace
	tracks [][]Sample    // by player
	period time.Duration // between a player's rows
	length time.Duration // for which anyone was in the match
}

// Load reads a matrix and the traces of its map that follow it. A path among them
// that ends in .sgm begins another map, so that a rotation can be pooled.
func Load(paths ...string) (matches []*Match, err error) {
	isMatrix := func(i int) bool { return i == 0 || strings.EqualFold(filepath.Ext(paths[i]), ".sgm") }
	var m *matrix.Matrix
	for i, path := range paths {
		if isMatrix(i) {
			if i+1 == len(paths) || isMatrix(i+1) {
				return nil, fmt.Errorf("%s has no trace after it: give each matrix before the traces of its map", path)
			}
			if m, err = matrix.Open(path); err != nil {
				return nil, err
			}
			continue
		}
		t, err := trace.Load(path)
		if err != nil {
			return nil, err
		}
		match, err := NewMatch(m, t)
		if err != nil {
			return nil, err
		}
		matches = append(matches, match)
	}
	return matches, nil
}

// mostStrays is the share of living players' rows that may lie off the grid. On the
// right map, OpenArena's matches have under a tenth of this share, and on a wrong map
// they have over twice as much.
const mostStrays = 0.2

// NewMatch refuses a trace that was not recorded on the matrix's map, or whose rows
// are too far apart to judge a sleep by.
func NewMatch(m *matrix.Matrix, t *trace.Trace) (*Match, error) {
	// A sight column can name a player who has no rows.
	match := &Match{Matrix: m, Trace: t, tracks: make([][]Sample, max(t.Players, trace.MaskBits))}
	match.period = t.Period()
	period, living, strays := min(match.period, trace.MaxGap), 0, 0
	for n, frame := range t.Frames {
		if n+1 < len(t.Frames) && t.Frames[n+1].Time-frame.Time <= trace.MaxGap {
			match.length += t.Frames[n+1].Time - frame.Time
		} else {
			match.length += period
		}
		for i := range frame.Rows {
			row := &frame.Rows[i]
			track, floor := match.tracks[row.Player], m.Grid.LocateFloor(row.Origin)
			if last := len(track) - 1; last >= 0 && frame.Time-track[last].Time <= trace.MaxGap {
				track[last].Until = frame.Time
			}
			sample := Sample{Row: row, Time: frame.Time, Until: frame.Time + period, closedDoors: frame.ClosedDoors, place: m.Grid.Locate(row.Origin)}
			sample.teleportBit = row.Teleported != (len(track) > 0 && track[len(track)-1].teleportBit)
			if !t.Has.Sight() {
				sample.eye, sample.hasEye = m.Grid.NearestEye(row.Origin)
			}
			match.tracks[row.Player] = append(track, sample)
			if row.Alive {
				living++
				if _, placed := floor.Best(); !placed || floor.Aloft && row.OnGround && t.Has.OnGround {
					strays++
				}
			}
		}
	}
	if share := float64(strays) / float64(living); share > mostStrays {
		return nil, fmt.Errorf("%s is not a match on %s: %.0f%% of its positions are where no player can be", t.Name, m.MapName, 100*share)
	}
	if err := match.checkRowRate(); err != nil {
		return nil, fmt.Errorf("%s: %w", t.Name, err)
	}
	return match, nil
}

// checkRowRate refuses rows so far apart that players could meet and part between
// two, and rows so close that their times cannot be milliseconds.
func (m *Match) checkRowRate() error {
	const shortest, longest = 2 * time.Millisecond, 250 * time.Millisecond
	if m.period < shortest {
		return fmt.Errorf("its rows are %v apart: is time_ms in seconds? It must be in milliseconds", m.period)
	}
	for player, track := range m.tracks {
		// A few long gaps are hitches, or the player leaving and coming back.
		var long []time.Duration
		var sparse, total time.Duration
		for i := 1; i < len(track); i++ {
			gap := track[i].Time - track[i-1].Time
			if total += min(gap, trace.MaxGap); gap > longest {
				long, sparse = append(long, gap), sparse+min(gap, trace.MaxGap)
			}
		}
		if len(long) >= 5 && sparse > total/5 {
			slices.Sort(long)
			return fmt.Errorf("player %d's rows are often %v apart, which would hide most meetings: give a row every 100ms or so", player, long[len(long)/2])
		}
	}
	return nil
}

// samePlay reports whether two matches are copies of one trace.
func (m *Match) samePlay(other *Match) bool {
	return m == other || slices.EqualFunc(m.Trace.Frames, other.Trace.Frames, func(a, b trace.Frame) bool { return slices.Equal(a.Rows, b.Rows) })
}

// Density is the paper's Eq. 4: the mean number of players over the grid's
// area, in cells of floor.
func (m *Match) Density(run Totals) float64 {
	area := 0
	for i := range m.Matrix.Grid.Cells {
		if m.Matrix.Grid.Cells[i].Medium != grid.Air {
			area++
		}
	}
	return share(run.Played, m.length) / float64(max(area, 1))
}
