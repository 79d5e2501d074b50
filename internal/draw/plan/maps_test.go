package plan_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/plan"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/raycast"
)

const arena = "../../../testdata/arena.bsp"

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func planOf(t *testing.T, m *bsp.Map, kind grid.Kind) *plan.Plan {
	options := compile.DefaultOptions()
	options.Grid, options.Sampling = kind, compile.Centre
	return plan.New(must(compile.Cells(t.Context(), m, options)))
}

func TestSectionsCoverJustWhatIsSolidAtEyeHeight(t *testing.T) {
	m := must(bsp.Load(arena, ""))
	world := must(game.FindOccluders(m, game.Options{})).World
	world.Meshes = nil // a point cannot be inside one
	p, scene := planOf(t, m, grid.Square), raycast.NewScene(world)
	sections, random, solid := p.Sections(world), rand.New(rand.NewPCG(1, 2)), 0
	for id := range grid.CellID(len(p.Cells)) {
		if len(p.InColumn(p.Cells[id].Coord)) > 1 {
			continue
		}
		for range 10 {
			at := p.Middle(id).Add(mgl32.Vec2{random.Float32()*62 - 31, random.Float32()*62 - 31})
			covers := func(s plan.Section) bool {
				for i, corner := range s.Corners {
					if side, to := s.Corners[(i+1)%len(s.Corners)].Sub(corner), at.Sub(corner); side[0]*to[1] < side[1]*to[0] {
						return false
					}
				}
				return s.Z == p.Height(id)
			}
			eye := at.Vec3(p.Cells[id].Eye[2])
			want := !scene.Clear(eye, eye.Add(mgl32.Vec3{0, 0, 0.01}))
			if want {
				solid++
			}
			if slices.ContainsFunc(sections, covers) != want {
				t.Fatalf("at %v the tracer says solid = %t, and the sections do not", eye, want)
			}
		}
	}
	if solid < 100 {
		t.Errorf("only %d points were in walls", solid)
	}
}

// stuck traces the edges and diagonals of a standing player's box.
func stuck(scene *raycast.Scene, origin mgl32.Vec3) bool {
	corner := func(i int) mgl32.Vec3 {
		return origin.Add(mgl32.Vec3{float32(i&1*30 - 15), float32(i>>1&1*30 - 15), float32(i>>2*56 - 23)})
	}
	for a := range 8 {
		for b := range a {
			if !scene.Clear(corner(a), corner(b)) {
				return true
			}
		}
	}
	return false
}

func TestAPlayerIsNeverPutDownInSolid(t *testing.T) {
	for _, name := range []string{"arena", "kaos2", "oa_bases5", "oa_dm3"} {
		t.Run(name, func(t *testing.T) {
			path := arena
			if name != "arena" {
				path = realmaps.Map(t, name)
			}
			m := must(bsp.Load(path, ""))
			scene := raycast.NewScene(must(game.FindOccluders(m, game.Options{Rule: game.Solid})).World)
			for _, kind := range []grid.Kind{grid.Square, grid.Hex, grid.Cube} {
				p := planOf(t, m, kind)
				room := plan.NewRoom(p, nil, must(game.FindTerrain(m, "", p.Player)))
				placed := 0
				for id := range grid.CellID(len(p.Cells)) {
					if origin, found := room.Near(id); found {
						if placed++; stuck(scene, origin) {
							t.Fatalf("%v: cell %d puts a player in solid at %v", kind, id, origin)
						}
					}
				}
				if placed < len(p.Cells)*99/100 {
					t.Errorf("%v: only %d of %d cells have room", kind, placed, len(p.Cells))
				}
			}
		})
	}
}
