package cells

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
)

// launch is the flights from one part of a pad. The first leaves from its middle
// and is not steered.
type launch struct {
	pad     *game.Trigger
	part    area
	start   spanRef
	flights []flight
}

// launchesOf follows the flights from a pad. A player leaves from wherever they
// touch it, so a large one is taken in parts.
func (f *heightfield) launchesOf(pad *game.Trigger, speed float32) []launch {
	const widestPart, mostParts = 192, 8
	whole, size := f.under(pad.Touch), pad.Touch.Size()
	parts := column{min(ceil(size[0]/widestPart), mostParts), min(ceil(size[1]/widestPart), mostParts)}
	edge := func(n column) column {
		return column{whole.min.i + (whole.max.i+1-whole.min.i)*n.i/parts.i, whole.min.j + (whole.max.j+1-whole.min.j)*n.j/parts.j}
	}
	var launches []launch
	for n := range (area{max: parts.plus(column{-1, -1})}).all {
		l := launch{pad: pad, part: area{edge(n), edge(n.plus(column{1, 1})).plus(column{-1, -1})}}
		var found bool
		if l.start, found = f.takeOff(pad, l.part, l.part); !found {
			continue
		}
		l.flights = f.steeredFlights(f.throwFrom(pad, l.start), speed)
		// From a corner, a flight may clear what one from the middle runs into.
		for _, c := range [...]column{l.part.min, l.part.max, {l.part.min.i, l.part.max.j}, {l.part.max.i, l.part.min.j}} {
			corner, _ := f.takeOff(pad, l.part, area{c, c})
			l.flights = append(l.flights, f.fly(f.throwFrom(pad, corner), mgl32.Vec2{}, speed))
		}
		launches = append(launches, l)
	}
	return launches
}

// throwFrom returns a pad's throw of a player who touches it in a span.
func (f *heightfield) throwFrom(pad *game.Trigger, at spanRef) throw {
	return throw{at, f.centre(at.column).Vec3(max(at.lo.inUnits(), pad.Touch.Min[2])), pad.Velocity, pad}
}

// takeOff returns the span of a part of a pad that is nearest to the middle of
// aim, if possible one where a standing player touches the pad.
func (f *heightfield) takeOff(pad *game.Trigger, part, aim area) (start spanRef, found bool) {
	var least int64
	for s := range f.touching(pad, part) {
		di, dj := int64(2*s.i-aim.min.i-aim.max.i), int64(2*s.j-aim.min.j-aim.max.j)
		distance := di*di + dj*dj
		if s.surface < toHeight(pad.Touch.Min[2]) {
			distance += 1 << 48
		}
		if !found || distance < least {
			start, least, found = s, distance, true
		}
	}
	return start, found
}

// touching visits the spans in a in which players reach t.
func (f *heightfield) touching(t *game.Trigger, a area) func(yield func(spanRef) bool) {
	return func(yield func(spanRef) bool) {
		lo, hi := toHeight(t.Touch.Min[2])-unit, toHeight(t.Touch.Max[2])+unit
		for c := range a.within(f.bounds).all {
			spans := f.known(c)
			for n := range spans {
				if s := &spans[n]; s.lo <= hi && s.top >= lo && !yield(spanRef{c, s}) {
					return
				}
			}
		}
	}
}
