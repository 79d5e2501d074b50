// Package fog decides which players a client must be sent. Package lookahead's Interest
// is its public face.
//
// For each player it works out a view, which is everywhere that their camera can be
// before the next update is on their screen, and a figure, which is everywhere that
// something of them can be drawn (outline.go, drawing.go). A player is withheld if their figure is
// proven hidden from the client's view: by the file's occluders (boxes.go) or, in a file
// that has none, by the matrix's cells (cells.go).
package fog

import (
	"slices"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/lookahead/internal/player"
	"github.com/sightgrid/sightgrid/lookahead/internal/travel"
	"github.com/sightgrid/sightgrid/matrix"
)

// Fog is the state of one match.
type Fog struct {
	matrix   *matrix.Matrix
	settings Settings
	on       bool // there has been an Update, with a proven matrix and a valid movement
	bound    *travel.Bound

	clients  []Client
	poses    []Pose
	subjects []subject

	reported matrix.DoorSet
	staying  matrix.DoorSet  // the closed doors that nobody is about to open
	closed   *matrix.DoorSet // staying, or nil if it is empty

	memories []memory      // by viewer and other
	cells    []grid.CellID // scratch
}

// A subject is a player as of the last Update.
type subject struct {
	facts
	watching bool // playing or spectating
	unplaced bool // nothing can be said of where they may get to
	place    grid.Place
	cell     grid.CellID // of place, if it has one

	// These are worked out when they are first needed.
	view    outline
	figures []outline // one for each time that a viewer has needed
}

// facts are what the server says of a player.
type facts struct {
	player.Player
	Client
	Pose
}

func (s *subject) playing() bool { return s.Status == player.Alive || s.Status == player.Dead }

// New returns the fog of a match on the matrix's map.
func New(m *matrix.Matrix) *Fog { return &Fog{matrix: m, bound: travel.NewBound(m)} }

// SetClient describes a player's connection, for the following Updates.
func (f *Fog) SetClient(player int, client Client) { f.clients = with(f.clients, player, client) }

// SetPose describes a player further, for the following Updates.
func (f *Fog) SetPose(player int, pose Pose) { f.poses = with(f.poses, player, pose) }

// Update takes the players of a frame.
func (f *Fog) Update(players []player.Player, settings Settings) {
	afresh := settings != f.settings || len(players) != len(f.subjects)
	f.settings, f.bound.Movement = settings, settings.Movement
	f.on = f.matrix.Grid.Proven && settings.Movement.Validate() == nil
	f.subjects = resized(f.subjects, len(players))
	for i := range players {
		// A player of whom nothing has changed, such as one who is dead or lies in wait,
		// keeps the outlines of an earlier frame.
		if now := (facts{players[i], at(f.clients, i), at(f.poses, i)}); afresh || now != f.subjects[i].facts {
			f.observe(&f.subjects[i], &now)
		}
	}
	if f.matrix.HasOccluders() {
		f.memories = resized(f.memories, min(len(players)*len(players), mostMemories))
	}
	if f.on {
		f.shutDoors()
	}
}

// fastestSane is the speed, in units a second, above which a player could be anywhere.
const fastestSane = 5000

func (f *Fog) observe(s *subject, now *facts) {
	s.facts, s.place = *now, f.matrix.Grid.Locate(now.Origin)
	s.cell, _ = s.place.Best()
	s.watching = s.playing() || s.Spectating
	sane := s.Velocity.Len()+s.Carried.Len() <= fastestSane && s.Origin.Len() <= grid.MaxCoordinate
	// A spectator's camera flies where no player can stand, so it often has no cell. The
	// occluders need none.
	s.unplaced = !sane || !s.place.Covered() && (s.playing() || !f.matrix.HasOccluders())
	s.view.forget()
	s.figures = s.figures[:0]
}

// Why says whether viewer's client must be sent other, and why.
func (f *Fog) Why(viewer, other int) Reason {
	if !f.on {
		return NoProof
	}
	if uint(viewer) >= uint(len(f.subjects)) || uint(other) >= uint(len(f.subjects)) {
		return NoPart
	}
	a, b := &f.subjects[viewer], &f.subjects[other]
	switch {
	case !a.watching || !b.playing():
		return NoPart
	case a == b || a.Team != 0 && a.Team == b.Team:
		return Friend
	case a.unplaced || b.unplaced:
		return Unplaced
	case f.cellsSee(a, b):
		return Near
	case f.viewOf(a).anywhere || f.figureOf(b, a).anywhere:
		return Unplaced
	case (!f.matrix.HasOccluders() || f.settings.Likely > 0) && f.cellsHide(a, b):
		return CellsHidden
	case !f.matrix.HasOccluders():
		return Near
	}
	return f.proveHidden(a, b, &f.memories[(viewer*len(f.subjects)+other)%len(f.memories)])
}

// resized returns s with length n, keeping its contents.
func resized[T any](s []T, n int) []T { return slices.Grow(s, max(0, n-len(s)))[:n] }

// with returns s with a value at index i. A negative index changes nothing.
func with[T any](s []T, i int, value T) []T {
	if i >= 0 {
		s = resized(s, max(len(s), i+1))
		s[i] = value
	}
	return s
}

// at returns s[i], or the zero value past the end.
func at[T any](s []T, i int) (value T) {
	if i < len(s) {
		return s[i]
	}
	return value
}
