package grid

import (
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// The range of a lattice's pitch, in map units.
const (
	MinPitch = 1
	MaxPitch = 4096
)

// Validate reports a kind or pitch that no lattice can have.
func (l Lattice) Validate() error {
	if l.Kind > Cube {
		return fmt.Errorf("the grid's kind is %v", l.Kind)
	}
	if !(l.Pitch >= MinPitch && l.Pitch <= MaxPitch) {
		return fmt.Errorf("the pitch is %g units: it must be from %d to %d", l.Pitch, MinPitch, MaxPitch)
	}
	return nil
}

func (g *Grid) checkSettings() error {
	if err := g.Validate(); err != nil {
		return err
	}
	if !(g.Speed > 0) {
		return fmt.Errorf("the grid's speed is %g", g.Speed)
	}
	return g.Player.Validate()
}

func (g *Grid) checkContents() error {
	for i := range g.Cells {
		c := &g.Cells[i]
		if !inRange(c.Eye) || c.Scale > MaxScale || !inRange(g.Coarse(c.Scale).Centre(c.Coord)) || g.Coarse(c.Scale).Kind != Cube && c.Coord.Z != 0 ||
			i >= len(g.Floor()) && c.Exits != 0 || g.Covering && c.Footprint == 0 ||
			c.Low > c.High || c.High > c.Top || c.Exits>>1 > g.usualExits() || c.Medium > Ladder {
			return fmt.Errorf("cell %d is malformed", i)
		}
	}
	sound := func(cell CellID, points ...mgl32.Vec3) bool {
		return uint(cell) < uint(len(g.Floor())) && !slices.ContainsFunc(points, func(p mgl32.Vec3) bool { return !inRange(p) })
	}
	for _, list := range []struct {
		name     string
		firstBad int
	}{
		{"move", slices.IndexFunc(g.Links, func(l Link) bool { return !sound(l.From) || !sound(l.To) || l.Kind > Teleport })},
		{"spawn point", slices.IndexFunc(g.Spawns, func(s Spawn) bool { return !sound(s.Cell, s.Origin) })},
		{"teleporter", slices.IndexFunc(g.Teleporters, func(t Teleporter) bool { return !sound(t.To, t.Min, t.Max, t.Destination, t.Velocity) })},
		{"jump pad", slices.IndexFunc(g.Pads, func(p Pad) bool { return !sound(p.To, p.Min, p.Max, p.Velocity) })},
	} {
		if list.firstBad >= 0 {
			return fmt.Errorf("%s %d is malformed", list.name, list.firstBad)
		}
	}
	return nil
}
