package rules

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/review/survey"
	"github.com/sightgrid/sightgrid/internal/say"
)

// maxPairs bounds the time and the report of one rule on one map. The engines
// allow about a thousand entities.
const maxPairs = 1 << 20

func (m *measuring) checkPairs() error {
	var from, to int
	for _, t := range m.targets {
		if t.isFrom {
			from++
		}
		if t.isTo {
			to++
		}
	}
	if from*to > maxPairs {
		return fmt.Errorf("the rule %q pairs %d entities with %d, and the limit is %d pairs", m.Name, from, to, maxPairs)
	}
	return nil
}

// pairs reports whether the rule compares two targets, in this order.
func (m *measuring) pairs(from, to int) bool {
	a, b := &m.targets[from], &m.targets[to]
	switch {
	case from == to || !a.isFrom || !b.isTo:
		return false
	case m.Between == Teams:
		return survey.Enemies(&a.Entity, &b.Entity)
	case m.Between == Opponents:
		return survey.Opponents(&a.Entity, &b.Entity)
	}
	return !survey.TakeTurns(&a.Entity, &b.Entity)
}

// sight finds the pairs in which one sees the other. Two targets that
// are each in both lists are one pair, which breaks the rule if either sees the other.
func (m *measuring) sight(ctx context.Context) {
	eyes, parts := make([]mgl32.Vec3, len(m.targets)), make([][]mgl32.Vec3, len(m.targets))
	for i, t := range m.targets {
		var box geom.Box
		if eyes[i], box = m.stance(t); !m.world.Clear(eyes[i], eyes[i]) {
			m.warn("the %s is in solid, so it neither sees nor is seen", survey.Label(t.Entity))
		} else if parts[i] = eyes[i : i+1 : i+1]; t.isTo && !m.EyeOnly {
			parts[i] = m.appendSurface(parts[i], eyes[i], box)
		}
	}
	look := func(from, to int) bool {
		distance := eyes[from].Sub(eyes[to]).Len()
		if m.Within != nil && float64(distance) > *m.Within {
			return false
		}
		part := slices.IndexFunc(parts[to], func(p mgl32.Vec3) bool { return m.world.Clear(eyes[from], p) })
		if part >= 0 {
			f := m.add(from, to, -float64(distance), "%s sees %s, %s away", m.label(from), m.label(to), say.Units(distance))
			f.Distance = distance
			f.setLine(survey.Line{From: eyes[from], To: parts[to][part]})
		}
		return part >= 0
	}
	for a := range m.targets {
		for b := 0; b < len(m.targets) && m.targets[a].isFrom && ctx.Err() == nil; b++ {
			if bothWays := m.pairs(b, a); m.pairs(a, b) && (!bothWays || a < b) {
				if m.traced++; !look(a, b) && bothWays {
					look(b, a)
				}
			}
		}
	}
}

// appendSurface appends points all over a box, which for Quake III's player are 7 to 8
// units apart. It leaves out those that the eye cannot see, since a box may reach through
// a wall and a body does not.
func (l *level) appendSurface(points []mgl32.Vec3, eye mgl32.Vec3, box geom.Box) []mgl32.Vec3 {
	const across, up = 4, 7
	box = box.Grown(-0.5) // to clear a floor or a wall that it touches
	size := box.Size()
	for z := up; z >= 0; z-- {
		for y := range across + 1 {
			for x := range across + 1 {
				p := box.Min.Add(mgl32.Vec3{size[0] * float32(x) / across, size[1] * float32(y) / across, float32(math.Round(8*float64(size[2])*float64(z)/up)) / 8})
				if onSurface := x%across == 0 || y%across == 0 || z%up == 0; onSurface && l.world.Clear(eye, p) {
					points = append(points, p)
				}
			}
		}
	}
	return points
}
