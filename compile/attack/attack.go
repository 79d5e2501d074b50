// Package attack tries to break the guarantee of a compiled file: that no line of
// sight joins two players whom it calls hidden. It knows nothing of the proof. It
// asks the file about players, and traces single lines through the map.
//
// [Run] traces them among the solids, and [Screen] among what a renderer draws.
package attack

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

// Sighting is a line of sight between two players whom a file calls hidden. It is an error.
type Sighting struct {
	Viewer, Seen mgl32.Vec3  // their origins
	From, To     mgl32.Vec3  // the viewer's eye or camera, and a point of the other's box
	Closed       []int       // the doors that are closed
	Undrawn      bool        // the line may pass through solids, where nothing opaque is drawn
	OfBoxes      bool        // the players' cells may see each other, and it is Matrix.Hides that errs
	Mirror       *mgl32.Vec3 // where the line is reflected, if it is
}

func (s *Sighting) Error() string {
	point := func(p mgl32.Vec3) string { return fmt.Sprintf("%g,%g,%g", p[0], p[1], p[2]) }
	fault := "the line %s,%s is clear"
	if s.Undrawn {
		fault = "nothing opaque is drawn across the line %s,%s"
	}
	text := fmt.Sprintf("the players at %s,%s are called hidden, but "+fault, point(s.Viewer), point(s.Seen), point(s.From), point(s.To))
	if s.OfBoxes {
		text = strings.Replace(text, "called hidden", "called hidden at their exact positions", 1)
	}
	if s.Mirror != nil {
		text += " by way of the mirror at " + point(*s.Mirror)
	}
	if len(s.Closed) > 0 {
		text += fmt.Sprintf(" with the doors %v closed", s.Closed)
	}
	return text
}

// An attack is divided into jobs, each with a seed of its own.
const (
	jobSize  = 10_000 // lines or pairs
	patience = 2_000  // tries before a job gives up; it earns 8 more for each line or pair
)

// target is a file under attack, and the solids of its map.
type target struct {
	file      *matrix.Matrix
	options   compile.Options
	occluders *game.Occluders
	world     *raycast.Scene
	doors     []*raycast.Scene
	solids    []raycast.Brush       // those of World, and the world's solid brushes that sight can enter
	fences    func() *raycast.Scene // the world's brushes that stop players, clip included
}

func newTarget(m *bsp.Map, file *matrix.Matrix) (t *target, err error) {
	if err := file.CheckProof(); err != nil {
		return nil, err
	}
	t = &target{file: file}
	if t.options, err = compile.OptionsOf(file); err != nil {
		return nil, err
	}
	if t.occluders, err = game.FindOccluders(m, t.options.Rules()); err != nil {
		return nil, err
	}
	if len(t.occluders.Doors) != len(file.Doors) {
		return nil, fmt.Errorf("the map has %d doors, and the file has %d", len(t.occluders.Doors), len(file.Doors))
	}
	t.solids = slices.Clone(t.occluders.World.Brushes)
	isListed := map[int32]bool{}
	for _, b := range t.solids {
		isListed[b.ID] = true
	}
	solid, err := game.FindOccluders(m, game.Options{Rule: game.Solid, Profile: t.options.Profile})
	if err != nil {
		return nil, err
	}
	t.solids = append(t.solids, slices.DeleteFunc(solid.World.Brushes, func(b raycast.Brush) bool { return isListed[b.ID] })...)
	t.fences = sync.OnceValue(func() *raycast.Scene { return fencesOf(m) })
	t.world = raycast.NewScene(t.occluders.World)
	for _, door := range t.occluders.Doors {
		t.doors = append(t.doors, raycast.NewScene(door.Closed))
	}
	return t, nil
}

func fencesOf(m *bsp.Map) *raycast.Scene {
	var g raycast.Geometry
	for _, b := range m.Models[0].Brushes {
		if m.Materials[b.Material].Contents&bsp.StopsPlayers != 0 {
			var fence raycast.Brush
			for _, side := range b.Sides {
				fence.Planes = append(fence.Planes, side.Plane)
			}
			g.Brushes = append(g.Brushes, fence)
		}
	}
	return raycast.NewScene(g)
}

func (t *target) hidesNothing() bool {
	cells := int64(len(t.file.Grid.Cells))
	return cells == 0 || len(t.doors) == 0 && t.file.VisiblePairs() == cells*(cells-1)/2
}
