package solid

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
)

const (
	// leastArea is the size of the smallest brush that the proof starts
	// from, in square units. A player is larger.
	leastArea = 32 * 32

	// Seeds that are close together grow into much the same solid. So space is divided
	// into cubes, and a seed is passed over if it lies in a solid that was grown from
	// the same cube, or if that cube has had its share of seeds.
	seedCubeSide, seedsPerCube = 64, 6

	// seedsPerPair is two, since many pairs are hidden only by two posts.
	seedsPerPair = 2
)

// seedCube is the cube that a seed lies in.
type seedCube [3]int32

func cubeOf(at geom.XYZ) seedCube {
	return seedCube{int32(math.Floor(at.X / seedCubeSide)), int32(math.Floor(at.Y / seedCubeSide)), int32(math.Floor(at.Z / seedCubeSide))}
}

// plant is a seed, and what it has grown into, which may be nothing.
type plant struct {
	seed    geom.XYZ
	isGrown bool
	planes  []geom.Plane
	like    likeness
}

// sowing records the plants of each cube.
type sowing map[seedCube][]plant

func (s sowing) add(other sowing) {
	for cube, grown := range other {
		s[cube] = append(s[cube], grown...)
	}
}

// stretch is a part of a line that runs through solid.
type stretch struct {
	enter, leave float64 // as fractions of the line
	largest      int32   // of the occluders that it passes
}

// seeder finds seeds. It looks at what has been grown, so as not to offer the same again.
type seeder struct {
	shell     *Shell
	sown      [2]sowing // before its trial, and during it
	stretches []stretch
	has       func(likeness) bool // reports whether a solid is among the trial's occluders
	seeds     []plant
}

// between returns new seeds that may help to hide two regions from each other. They
// lie in the middle of whatever blocks the line between the regions' eyes. The slice
// is valid until the next call.
func (s *seeder) between(a, b *prover.Region) []plant {
	scene, from, to := s.shell.scene, a.Eyes.Centre(), b.Eyes.Centre()
	s.seeds = s.seeds[:0]
	for _, st := range s.solidAlong(from, to) {
		next, isNew := s.plantAt(pointAlong(&from, &to, (st.enter+st.leave)/2))
		if !isNew {
			continue
		}
		if len(s.seeds) == 0 && seenOverTheTop(scene, a, b) {
			break
		}
		if s.seeds = append(s.seeds, next); len(s.seeds) == seedsPerPair {
			break
		}
	}
	return s.seeds
}

// plantAt returns the plant for a seed, and whether it is likely to add an occluder. A solid that was
// grown round the seed, but did not help then, gets another chance without being grown again.
func (s *seeder) plantAt(seed geom.XYZ) (next plant, isNew bool) {
	next.seed = seed
	count := 0
	for _, sown := range s.sown {
		for _, p := range sown[cubeOf(seed)] {
			count++
			if enter, leave := partWithin(p.planes, seed, seed); p.planes != nil && enter < leave {
				if s.has(p.like) {
					return next, false
				}
				next = p
			}
		}
	}
	return next, next.isGrown || count < seedsPerCube
}

// seenOverTheTop reports whether a line is clear between two regions' top corners. If
// so, no occluder can hide the pair, and four lines cost far less than growing one in
// vain.
func seenOverTheTop(scene *kernel.Scene, a, b *prover.Region) bool {
	for corner := range 4 {
		top := func(box *geom.Box) mgl32.Vec3 {
			return mgl32.Vec3{[2]float32{box.Min[0], box.Max[0]}[corner%2], [2]float32{box.Min[1], box.Max[1]}[corner/2], box.Max[2]}
		}
		if scene.Clear(top(&a.Eyes), top(&b.Bodies)) {
			return true
		}
	}
	return false
}

func pointAlong(from, to *mgl32.Vec3, fraction float64) geom.XYZ {
	return geom.Widen(from).Plus(geom.Widen(to).Minus(geom.Widen(from)).Times(fraction))
}

// solidAlong returns the stretches of a line, those with the largest occluders first.
func (s *seeder) solidAlong(from, to mgl32.Vec3) []stretch {
	scene, found := s.shell.scene, s.stretches[:0]
	path := kernel.NewSweep(&from, &to, &mgl32.Vec3{})
	scene.Indexed().AnyTouched(&path, func(i int32) bool {
		if o := &scene.Occluders[i]; o.Planes != nil && o.Area >= leastArea {
			if enter, leave := partWithin(o.Planes, geom.Widen(&from), geom.Widen(&to)); enter < leave {
				found = append(found, stretch{enter, leave, i})
			}
		}
		return false
	})
	slices.SortFunc(found, func(a, b stretch) int {
		return cmp.Or(cmp.Compare(a.enter, b.enter), cmp.Compare(a.largest, b.largest))
	})

	area, joined := func(st stretch) float32 { return scene.Occluders[st.largest].Area }, found[:0]
	for _, next := range found {
		last := len(joined) - 1
		if last < 0 ||
			next.enter > joined[last].leave+1e-6 && !s.shell.outside.seals(pointAlong(&from, &to, (joined[last].leave+next.enter)/2)) {
			joined = append(joined, next)
			continue
		}
		if joined[last].leave = max(joined[last].leave, next.leave); area(next) > area(joined[last]) {
			joined[last].largest = next.largest
		}
	}
	slices.SortStableFunc(joined, func(a, b stretch) int { return cmp.Compare(area(b), area(a)) })
	s.stretches = found
	return joined
}

// partWithin returns the part of a line that is behind all the planes, as fractions of it.
func partWithin(planes []geom.Plane, from, to geom.XYZ) (enter, leave float64) {
	leave = 1
	for i := range planes {
		plane := geom.HalfSpaceOf(&planes[i])
		switch start, end := plane.Distance(from), plane.Distance(to); {
		case start > 0 && end > 0:
			return 1, 0
		case start > 0:
			enter = max(enter, start/(start-end))
		case end > 0:
			leave = min(leave, start/(start-end))
		}
	}
	return enter, leave
}
