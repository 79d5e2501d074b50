package game_test

import (
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

// Package travel's tests check the fixed solids against the engine's own collisions.
func TestSurfacesAreWhereAPlayerCanTouchSomething(t *testing.T) {
	type v = testmap.V
	b := testmap.New()
	b.Room(v{-2048, -512, 0}, v{2048, 512, 256}, testmap.Stone)
	b.Spawn(v{0, 0, 0}, 0)
	b.Ramp(v{-1900, 0, 0}, v{-1800, 100, 50}, testmap.East, testmap.PlayerClip)
	b.Box(v{-1500, 0, 0}, v{-1400, 100, 16}, testmap.Stone)
	b.Box(v{-1500, 0, 16}, v{-1400, 100, 32}, testmap.Stone)
	b.Ramp(v{-1200, 0, 0}, v{-1100, 100, 50}, testmap.East, testmap.Stone)
	b.Box(v{-1208, -8, 0}, v{-1092, 108, 64}, testmap.PlayerClip)
	b.CurvedWall([]v{{-800, 0, 0}, {-790, 0, 0}, {-790, 10, 0}}, 128, testmap.Stone)
	b.Box(v{-600, 0, 0}, v{-500, 100, 16}, testmap.Material{Name: "textures/common/botclip", Contents: 0x400000})
	b.Box(v{-400, 0, 0}, v{-300, 100, 50}, testmap.Water)
	b.BrushEntity("func_door", "angle", "90").Box(v{400, 0, 0}, v{432, 128, 128}, testmap.Stone)
	b.BrushEntity("func_plat", "height", "100").Box(v{800, 0, 100}, v{900, 100, 108}, testmap.Stone)
	b.BrushEntity("func_rotating", "origin", "1500 0 0").Box(v{-100, -8, 0}, v{100, 8, 64}, testmap.Stone)
	m, err := bsp.Parse("surfaces", b.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	surfaces, err := game.FindSurfaces(m, "", grid.QuakePlayer(), 0)
	if err != nil {
		t.Fatal(err)
	}
	up, west := [3]int32{0, 0, 32}, [3]int32{-32, 0, 0}
	for name, c := range map[string]struct {
		origin v
		kind   grid.SurfaceKind
		normal [3]int32
		want   bool
	}{
		"the floor":                  {v{0, 0, 24}, grid.Slab, up, true},
		"a ramp of clip":             {v{-1865, 50, 49}, grid.Face, [3]int32{-16, 0, 32}, true},
		"the top brick":              {v{-1450, 50, 56}, grid.Slab, up, true},
		"the brick under it":         {v{-1450, 50, 40}, grid.Slab, up, false},
		"the side of that brick":     {v{-1515, 50, 30}, grid.Face, west, true},
		"a ramp behind clip":         {v{-1165, 50, 49}, grid.Face, [3]int32{-16, 0, 32}, false},
		"the chord of a small curve": {v{-780, -10, 64}, grid.Face, [3]int32{32, -32, 0}, true},
		"a step for bots":            {v{-550, 50, 40}, grid.Face, up, true},
		"water to the waist":         {v{-350, 50, 50}, grid.Buoyant, [3]int32{}, true},
		"water to the ankles":        {v{-350, 50, 70}, grid.Buoyant, [3]int32{}, false},
		"a door, open":               {v{385, 240, 64}, grid.Face, west, true},
		"a floor in its doorway":     {v{416, 64, 64}, grid.Face, up, false},
		"a lift, half way":           {v{850, 50, 80}, grid.Face, up, true},
		"a turned bar":               {v{1570, 70, 32}, grid.Rough, [3]int32{}, true},
	} {
		found := slices.ContainsFunc(surfaces, func(s grid.Surface) bool {
			return s.Kind == c.kind && s.Normal == c.normal && s.Grown(0.01).Holds(c.origin)
		})
		if found != c.want {
			t.Errorf("%s: found is %v", name, found)
		}
	}
}
