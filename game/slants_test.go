package game_test

import (
	"slices"
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/matrix"
)

func TestSlantsHoldWhatCanTurnAPlayerAndLittleElse(t *testing.T) {
	type v = testmap.V
	b := testmap.New()
	b.Room(v{-2048, -512, 0}, v{2048, 512, 256}, testmap.Stone)
	b.Spawn(v{0, 0, 0}, 0)
	b.Ramp(v{-1900, 0, 0}, v{-1800, 100, 50}, testmap.East, testmap.PlayerClip)
	b.Box(v{-1500, 0, 0}, v{-1100, 32, 256}, testmap.Stone).Cut(v{1, 1, 0}, v{-1100, 0, 0})
	b.CurvedWall([]v{{-800, 0, 0}, {-700, 0, 0}, {-700, 100, 0}}, 128, testmap.Stone)
	b.Ramp(v{-400, 0, 0}, v{-300, 100, 50}, testmap.East, testmap.Water)
	b.BrushEntity("func_door", "angle", "90").Ramp(v{400, 0, 0}, v{432, 128, 128}, testmap.East, testmap.Stone)
	b.BrushEntity("func_door", "angle", "90").Box(v{800, 0, 0}, v{832, 128, 128}, testmap.Stone)
	b.BrushEntity("func_rotating", "origin", "1500 0 0").Box(v{-100, -8, 0}, v{100, 8, 64}, testmap.Stone)
	m, err := bsp.Parse("slants", b.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	boxes, err := game.Slants(m, "", 18)
	if err != nil {
		t.Fatal(err)
	}
	slants := matrix.NewSlants(boxes)
	for name, c := range map[string]struct {
		at   v
		want bool
	}{
		"a step over a ramp of clip": {v{-1801, 50, 67}, true},
		"a wall's mitred end":        {v{-1116, 16, 100}, true},
		"its flat side":              {v{-1300, 0, 100}, false},
		"a curve":                    {v{-725, 25, 64}, true},
		"water":                      {v{-350, 50, 25}, false},
		"a slanted door, open":       {v{416, 240, 64}, true},
		"a flat door":                {v{816, 64, 64}, false},
		"a turned bar":               {v{1570, 70, 32}, true},
		"the floor":                  {v{0, 0, 0}, false},
	} {
		if slices.ContainsFunc(slants, func(s matrix.Slant) bool { return s.Box().Holds(c.at) }) != c.want {
			t.Errorf("%s: marked is %v", name, !c.want)
		}
	}
}
