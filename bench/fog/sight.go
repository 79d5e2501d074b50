package main

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/testkit/engine"
	"github.com/sightgrid/sightgrid/raycast"
)

// A look is an eye, and the box of a player whom it may see.
type look struct {
	eye   mgl32.Vec3
	body  geom.Box
	doors []*raycast.Scene // those that are closed, since the engine traces only the world
}

func (l level) look(viewer, other *engine.Player) look {
	size := l.matrix.Grid.Player
	return look{viewer.Origin.Add(mgl32.Vec3{2: size.Eye}), other.Body(size), nil}
}

// The lines of a look go to the eight corners of the box, and then to its middle.
const (
	corners = 8
	middle  = corners
)

func (l *look) line(n int) engine.Line {
	to := l.body.Centre()
	for axis := 0; axis < 3 && n < corners; axis++ {
		to[axis] = [...]float32{l.body.Min[axis], l.body.Max[axis]}[n>>axis&1]
	}
	return engine.Line{From: l.eye, To: to}
}

// anyOpen reports, for each look, whether the engine finds any of its lines from first to
// last open.
func anyOpen(e *engine.Engine, looks []look, first, last int) ([]bool, error) {
	seen := make([]bool, len(looks))
	for n := last; n >= first; n-- {
		var lines []engine.Line
		var asked []int
		for i := range looks {
			if !seen[i] {
				lines, asked = append(lines, looks[i].line(n)), append(asked, i)
			}
		}
		open, _, err := e.Trace(lines)
		if err != nil {
			return nil, err
		}
		for j, i := range asked {
			seen[i] = open[j] && !slices.ContainsFunc(looks[i].doors, func(door *raycast.Scene) bool { return !door.Clear(lines[j].From, lines[j].To) })
		}
	}
	return seen, nil
}

// inPVS reports, for each look, whether the map's PVS lets the engine send the player.
func inPVS(e *engine.Engine, looks []look) ([]bool, error) {
	const originHeight = 24
	lines := make([]engine.Line, len(looks))
	for i, l := range looks {
		lines[i] = engine.Line{From: l.eye, To: l.body.Centre().Vec2().Vec3(l.body.Min[2] + originHeight)}
	}
	return e.InPVS(lines)
}
