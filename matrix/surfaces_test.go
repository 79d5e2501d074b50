package matrix_test

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/matrix"
)

func TestStoredSurfacesHoldEveryOriginOfTheExactOnes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	point := func(size float64) geom.XYZ {
		return geom.XYZ{X: size * random.NormFloat64(), Y: size * random.NormFloat64(), Z: size * random.NormFloat64()}
	}
	normals := []geom.XYZ{{X: 1}, {Z: 1}, {X: 1, Y: 2}, {X: -3, Y: 1}, {X: 1, Z: 4}, {Y: 1, Z: -1}, {X: 1, Z: -9}}
	var exact []grid.Surface
	var origins [][]geom.XYZ
	for i := range 1000 {
		at := point(60)
		origins = append(origins, []geom.XYZ{at, at.Plus(point(8)), at.Plus(point(8))})
		exact = append(exact, grid.NewFace(normals[i%len(normals)], origins[i]))
	}
	text, err := json.Marshal(matrix.NewSurfaces(exact))
	if err != nil {
		t.Fatal(err)
	}
	var stored matrix.Surfaces
	if err := json.Unmarshal(text, &stored); err != nil || len(stored) > len(exact)*2/3 {
		t.Fatalf("%d of %d are left: %v", len(stored), len(exact), err)
	}
	for i, want := range exact {
		for _, o := range origins[i] {
			if !slices.ContainsFunc(stored, func(s grid.Surface) bool {
				x, y, z := s.Normal[0], s.Normal[1], s.Normal[2]
				// Another slanted wall may stand for a slanted wall, and a steeper roof for a roof.
				alike := s.Normal == want.Normal || z == 0 && want.Normal[2] == 0 && x*y*want.Normal[0]*want.Normal[1] != 0 || y > 0 && z < 0 && want.Normal[2] < 0
				return alike && s.Grown(0.02).Holds(o.Narrow()) && o.Dot(geom.XYZ{X: float64(x), Y: float64(y), Z: float64(z)}) <= float64(s.Dist)+1
			}) {
				t.Fatalf("nothing holds %v of %+v", o, want)
			}
		}
	}
}

func TestSurfacesOutOfRangeAreRefused(t *testing.T) {
	good := []string{"[0]", "[0]", "[0]", "[32]", "[1]", "[2]", "[3]", "[4]", "[5]", "[0]", "[0]"}
	parse := func(columns []string) error {
		return json.Unmarshal([]byte("["+strings.Join(columns, ",")+"]"), new(matrix.Surfaces))
	}
	if err := parse(good); err != nil {
		t.Fatal(err)
	}
	for column, bad := range map[int]string{0: "[4]", 1: "[33]", 2: "[0,0]", 3: "[0]", 4: "[2000000000]", 7: "[-1]", 10: "[-1]"} {
		if parse(slices.Replace(slices.Clone(good), column, column+1, bad)) == nil {
			t.Errorf("column %d may be %s", column, bad)
		}
	}
}
