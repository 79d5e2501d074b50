// Package testmap builds small maps that the game's engine can load.
//
// It shares no code with package bsp, so each checks the other.
package testmap

import (
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/vec"
)

// V is a point.
type V = mgl32.Vec3

// Material is a shader's name and its flags as the file holds them.
type Material struct {
	Name              string
	Contents, Surface uint32
}

// Materials with the flags that Quake III's compiler gives them.
var (
	Stone      = Material{"textures/test/stone", 0x1, 0}
	Caulk      = Material{"textures/common/caulk", 0x1, 0x80}
	Sky        = Material{"textures/skies/test", 0x1, 0x4}
	Glass      = Material{"textures/test/glass", 0x20000001, 0}
	Mirror     = Material{"textures/common/mirror", 0x1, 0}
	WeaponClip = Material{"textures/common/weapclip", 0x20000001, 0x80}
	PlayerClip = Material{"textures/common/clip", 0x20010000, 0x80}
	Trigger    = Material{"textures/common/trigger", 0x1, 0x80}
	Water      = Material{"textures/liquids/water", 0x20000020, 0}
	Lava       = Material{"textures/liquids/lava", 0x20000008, 0}
)

// Builder collects a map. The methods of its embedded Model add to the world.
type Builder struct {
	Model
	Format Format

	models   []*Model
	entities [][]string // keys and values in turn
}

// Model is the geometry of the world or of an entity.
type Model struct {
	brushes  []*Brush
	surfaces []surface
}

// Brush is a convex solid.
type Brush struct {
	min, max V
	material Material
	sides    []side
}

type side struct {
	normal   V
	dist     float32
	material Material
}

// surface is a patch, or a flat polygon if it has no width.
type surface struct {
	material Material
	width    int
	normal   V
	points   []V
}

// Side names a side of a box.
type Side int

// The sides of a box, in the file's order.
const (
	West  Side = iota // -x
	East              // +x
	South             // -y
	North             // +y
	Bottom
	Top
)

func (s Side) normal() (n V) {
	n[s/2] = float32(s%2*2 - 1)
	return n
}

// New returns an empty IBSP 46 map whose worldspawn has the given keys and
// values, in turn.
func New(pairs ...string) *Builder {
	b := &Builder{Format: Quake3}
	b.Entity("worldspawn", pairs...)
	return b
}

// Entity adds an entity with the given keys and values, in turn.
func (b *Builder) Entity(class string, pairs ...string) {
	b.entities = append(b.entities, append([]string{"classname", class}, pairs...))
}

// BrushEntity adds an entity, such as a door, and returns its model to be filled.
func (b *Builder) BrushEntity(class string, pairs ...string) *Model {
	b.models = append(b.models, &Model{})
	b.Entity(class, append([]string{"model", fmt.Sprint("*", len(b.models))}, pairs...)...)
	return b.models[len(b.models)-1]
}

// Text formats a point as an entity's value.
func Text(p V) string { return fmt.Sprintf("%g %g %g", p[0], p[1], p[2]) }

// standing returns the origin of a player whose feet are at floor.
func standing(floor V) string { return Text(floor.Add(V{0, 0, 24})) }

// Spawn adds a spawn point over a point of the floor.
func (b *Builder) Spawn(floor V, yaw int) {
	b.Entity("info_player_deathmatch", "origin", standing(floor), "angle", fmt.Sprint(yaw))
}

// Teleporter adds a trigger box that sends players to a point of the floor.
func (b *Builder) Teleporter(low, high, floor V, yaw int) {
	name := fmt.Sprint("exit", len(b.entities))
	b.BrushEntity("trigger_teleport", "target", name).Box(low, high, Trigger)
	b.Entity("misc_teleporter_dest", "targetname", name, "origin", standing(floor), "angle", fmt.Sprint(yaw))
}

// JumpPad adds a trigger box that throws players through apex.
func (b *Builder) JumpPad(low, high, apex V) {
	name := fmt.Sprint("apex", len(b.entities))
	b.BrushEntity("trigger_push", "target", name).Box(low, high, Trigger)
	b.Entity("target_position", "targetname", name, "origin", Text(apex))
}

// Box adds a box.
func (m *Model) Box(low, high V, material Material) *Brush {
	b := &Brush{min: low, max: high, material: material}
	for axis := range Side(3) {
		b.sides = append(b.sides,
			side{(2 * axis).normal(), -low[axis], material},
			side{(2*axis + 1).normal(), high[axis], material})
	}
	m.brushes = append(m.brushes, b)
	return b
}

// Paint gives some sides a material of their own.
func (b *Brush) Paint(material Material, sides ...Side) *Brush {
	for _, s := range sides {
		b.sides[s].material = material
	}
	return b
}

// Cut removes what lies in front of the plane through a point. The normal may
// have any length.
func (b *Brush) Cut(normal, through V) *Brush {
	normal = vec.Scale(normal, 1/vec.Length(normal))
	b.sides = append(b.sides, side{normal, vec.Dot(normal, through), b.material})
	return b
}

// Ramp adds a wedge that fills half of a box, and rises towards one of its
// four upright sides.
func (m *Model) Ramp(low, high V, towards Side, material Material) *Brush {
	size := high.Sub(low)
	normal := vec.Scale(towards.normal(), -size[2]).Add(V{0, 0, size[towards/2]})
	return m.Box(low, high, material).Cut(normal, vec.Lerp(low, high, 0.5))
}

// Stairs adds steps 16 units high that fill a box as Ramp would.
func (m *Model) Stairs(low, high V, towards Side, material Material) {
	const rise = 16
	steps, axis := int(math.Ceil(float64(high[2]-low[2])/rise)), towards/2
	tread := (high[axis] - low[axis]) / float32(steps)
	for range steps {
		m.Box(low, V{high[0], high[1], min(low[2]+rise, high[2])}, material)
		low[2] += rise
		if towards%2 == 1 {
			low[axis] += tread
		} else {
			high[axis] -= tread
		}
	}
}

// Room adds six walls, 32 units thick, round an empty box.
func (m *Model) Room(low, high V, material Material) {
	thickness := V{32, 32, 32}
	for axis := range 3 {
		outerLow, outerHigh := low.Sub(thickness), high.Add(thickness)
		innerHigh, innerLow := outerHigh, outerLow
		innerHigh[axis], innerLow[axis] = low[axis], high[axis]
		m.Box(outerLow, innerHigh, material)
		m.Box(innerLow, outerHigh, material)
	}
}

// Gap is a hole in a wall: its extent along the wall, and in height.
type Gap struct{ From, To, Bottom, Top float32 }

// Wall adds a box with gaps, which are in order along its longer level edge.
func (m *Model) Wall(low, high V, material Material, gaps ...Gap) {
	axis := 0
	if high[1]-low[1] > high[0]-low[0] {
		axis = 1
	}
	piece := func(from, to, bottom, top float32) {
		if from < to && bottom < top {
			a, b := V{low[0], low[1], bottom}, V{high[0], high[1], top}
			a[axis], b[axis] = from, to
			m.Box(a, b, material)
		}
	}
	at := low[axis]
	for _, gap := range gaps {
		piece(at, gap.From, low[2], high[2])
		piece(gap.From, gap.To, low[2], gap.Bottom)
		piece(gap.From, gap.To, gap.Top, high[2])
		at = gap.To
	}
	piece(at, high[axis], low[2], high[2])
}

// Patch adds a curved sheet from rows of control points.
func (m *Model) Patch(width int, points []V, material Material) {
	m.surfaces = append(m.surfaces, surface{material: material, width: width, points: slices.Clone(points)})
}

// CurvedWall adds a patch that rises from a row of control points. Its front
// is on the right of someone who walks along them.
func (m *Model) CurvedWall(foot []V, height float32, material Material) {
	var points []V
	for _, z := range []float32{0, height / 2, height} {
		for _, p := range foot {
			points = append(points, p.Add(V{0, 0, z}))
		}
	}
	m.Patch(len(foot), points, material)
}

// DrawSurface adds a flat drawn surface, which is not solid, from the corners round it.
// A mirror needs one.
func (m *Model) DrawSurface(normal V, corners []V, material Material) {
	m.surfaces = append(m.surfaces, surface{material: material, normal: normal, points: slices.Clone(corners)})
}

func (m *Model) bounds() (low, high V) {
	var points []V
	for _, b := range m.brushes {
		points = append(points, b.min, b.max)
	}
	for _, s := range m.surfaces {
		points = append(points, s.points...)
	}
	for i, p := range points {
		if i == 0 {
			low, high = p, p
		}
		for axis := range p {
			low[axis], high[axis] = min(low[axis], p[axis]), max(high[axis], p[axis])
		}
	}
	return low, high
}
