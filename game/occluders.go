package game

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/vec"
	"github.com/sightgrid/sightgrid/raycast"
)

// Rule chooses what blocks.
type Rule uint8

const (
	// Sight blocks on the solid brushes that have no see-through side, and on the opaque
	// sides of other brushes, in the world and in each func_static that is always there.
	Sight Rule = iota
	// Solid blocks on what stops the engine's point trace in the world model.
	Solid
)

func (r Rule) String() string {
	if r == Solid {
		return "solid"
	}
	return "sight"
}

// MarshalText returns the rule's name.
func (r Rule) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads a rule's name.
func (r *Rule) UnmarshalText(text []byte) error {
	for _, rule := range [...]Rule{Sight, Solid} {
		if strings.EqualFold(string(text), rule.String()) {
			*r = rule
			return nil
		}
	}
	return fmt.Errorf("unknown occluders %q: use sight or solid", text)
}

// Options chooses what blocks. The zero value is the default.
type Options struct {
	Rule Rule
	// Profile names the game. If it is empty, the game is detected.
	Profile string
	// SeeThrough names further materials that do not block sight, and Opaque some
	// that do whatever their names, flags and scripts suggest. See [MaterialMatches].
	// A material that both name is see-through.
	SeeThrough, Opaque []string
}

// Occluders is what blocks lines in one map.
type Occluders struct {
	Rule       Rule
	World      raycast.Geometry // with every door open
	Doors      []Door
	SeeThrough []string          // sorted names of the materials that let sight through a solid
	Why        map[string]Reason // for each of those
	Warnings   []string          // of what the rules could only guess at

	// Map is the map as its game loads it, which may be with the entities of a .ent file.
	Map *bsp.Map

	level      *level
	placed     []placement // the models in World
	seeThrough []Reason    // by material
	opaque     []bool      // likewise
}

// FindOccluders returns what blocks lines in m. It fails on an unknown profile,
// and on a map over a limit.
func FindOccluders(m *bsp.Map, o Options) (*Occluders, error) {
	l, err := newLevel(m, o.Profile)
	if err != nil {
		return nil, err
	}
	c := newCollector(l, o)
	s := &Occluders{Map: l.Map, Why: c.seenThrough, level: l, Rule: o.Rule, seeThrough: c.seeThrough, opaque: c.opaque}
	s.placed = []placement{{}}
	if o.Rule == Sight {
		for e := range l.brushEntities {
			if l.isFixture(e) {
				s.placed = append(s.placed, placement{e.number, e.Origin()})
			}
		}
	}
	for _, at := range s.placed {
		c.add(&s.World, m.Models[at.model], at.offset)
	}
	s.Doors = findDoors(l, c)
	if c.err != nil {
		return nil, c.err
	}
	s.SeeThrough = slices.Sorted(maps.Keys(c.seenThrough))
	s.Warnings = l.unknownClasses()
	if o.Rule == Sight {
		s.Warnings = append(s.Warnings, l.missingScripts(c.seeThrough, s.Why)...)
	}
	return s, nil
}

// Reasons returns Why as a matrix's header keeps it, which is nil if it is empty.
func (s *Occluders) Reasons() map[string]string {
	if len(s.Why) == 0 {
		return nil
	}
	reasons := map[string]string{}
	for name, why := range s.Why {
		reasons[name] = string(why)
	}
	return reasons
}

// unknownClasses returns a warning for each class of brush entity that the
// profile does not know.
func (l *level) unknownClasses() (warnings []string) {
	const most = 8
	counts := map[string]int{}
	for e := range l.brushEntities {
		if e.does == unknown && e.Class != "" { // every game drops an entity with no class
			counts[e.Class]++
		}
	}
	for i, class := range slices.Sorted(maps.Keys(counts)) {
		if i == most {
			return append(warnings, fmt.Sprintf("and %d more unknown classes", len(counts)-most))
		}
		warnings = append(warnings, fmt.Sprintf("the %s profile does not know the brush entity %.64q (%d in the map): it is taken to block nothing", l.profile.Name, class, counts[class]))
	}
	return warnings
}

// Part is a brush or patch of the map.
type Part struct {
	Kind     string // "brush" or "patch"
	Number   int32  // in the file
	Model    int    // 0 is the world
	Material string
}

func (p Part) String() string {
	text := fmt.Sprintf("%s %d", p.Kind, p.Number)
	if p.Model != 0 {
		text += fmt.Sprintf(" of model *%d", p.Model)
	}
	return fmt.Sprintf("%s (%s)", text, p.Material)
}

func brushID(b bsp.Brush) int32 { return 2 * b.Number }
func patchID(p bsp.Patch) int32 { return 2*p.Number + 1 }

// Describe returns the part that a raycast.Hit's ID stands for.
func (s *Occluders) Describe(id int32) Part {
	materials := s.Map.Materials
	for i, model := range s.Map.Models {
		if at, ok := slices.BinarySearchFunc(model.Brushes, id, func(b bsp.Brush, id int32) int { return int(brushID(b) - id) }); ok {
			b := model.Brushes[at]
			return Part{"brush", b.Number, i, materials[b.Material].Name}
		}
		if at, ok := slices.BinarySearchFunc(model.Patches, id, func(p bsp.Patch, id int32) int { return int(patchID(p) - id) }); ok {
			p := model.Patches[at]
			return Part{"patch", p.Number, i, materials[p.Material].Name}
		}
	}
	return Part{}
}

// SideOf returns the brush that a part is, and its side on which a hit with this normal lies.
// The part must be a brush.
func (s *Occluders) SideOf(part Part, normal mgl32.Vec3) (bsp.Brush, bsp.Side) {
	brushes := s.Map.Models[part.Model].Brushes
	brush := brushes[slices.IndexFunc(brushes, func(b bsp.Brush) bool { return b.Number == part.Number })]
	facing := func(normal mgl32.Vec3) bsp.Side {
		return slices.MaxFunc(brush.Sides, func(a, b bsp.Side) int {
			return cmp.Compare(vec.Dot(a.Plane.Normal, normal), vec.Dot(b.Plane.Normal, normal))
		})
	}
	if side := facing(normal); s.seeThrough[side.Material] == "" {
		return brush, side
	}
	return brush, facing(normal.Mul(-1)) // the line came in by that side, and met another from behind
}
