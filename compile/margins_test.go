package compile

import (
	"testing"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/matrix"
)

func hidesPoint(file *matrix.Matrix, eye, point v3, closed *matrix.DoorSet) bool {
	return file.Hides(matrix.Box{Min: eye, Max: eye}, matrix.Box{Min: point, Max: point}, closed, nil)
}

// partedBySky has a wall of sky from some x to 128, and a PVS that hides each side of x = 0 from the other.
func partedBySky(t *testing.T, from float32, add func(*testmap.Builder)) *matrix.Matrix {
	b := testmap.New()
	b.Room(v3{-512, -512, 0}, v3{512, 512, 256}, testmap.Stone)
	b.Box(v3{from, -512, 0}, v3{128, 512, 256}, testmap.Sky)
	b.Spawn(v3{-256, 0, 0}, 0)
	b.Spawn(v3{256, 0, 0}, 0)
	add(b)
	f := b.File()
	f.SetPVS(false, false)
	m, err := bsp.Parse("test", f.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	o := options(grid.Square, Cover)
	o.Pitch = 62 // a part of a cell then ends at x = -15.5, where a player's box ends at -0.5
	return compileMatrix(t, m, o)
}

// The server links an entity into every cluster within a unit of its box.
func TestAPlayerWithinAUnitOfAClusterIsSentToIt(t *testing.T) {
	for wall, want := range map[float32]bool{-0.5: true, -4: false} {
		file, against := partedBySky(t, wall, func(*testmap.Builder) {}), v3{wall - 15.125, 0, 24}
		if !file.Grid.Locate(against).Covered() || file.Sees(against, east, nil) != want {
			t.Errorf("against a wall at %g, a player should have a cell, and being seen should be %t", wall, want)
		}
	}
}

func TestAMarkerWithinAUnitOfAClusterIsSentToIt(t *testing.T) {
	for marker, want := range map[float32]bool{0.5: true, 4: false} {
		file := partedBySky(t, -128, func(b *testmap.Builder) {
			b.Entity("misc_portal_surface", "origin", testmap.Text(v3{marker, 0, 64}), "target", "east")
			b.Entity("misc_portal_camera", "origin", "256 0 64", "targetname", "east")
		})
		if got := file.Sees(west, east, nil); got != want {
			t.Errorf("with a marker at %g, seeing is %t", marker, got)
		}
	}
}

func TestAnUndrawnStripOneUnitWideLeaks(t *testing.T) {
	for width, want := range map[float32]bool{0: true, 1: false} {
		file := compileMatrix(t, parse(t, twoRooms(func(b *testmap.Builder, low, high v3) {
			b.Box(low, high, testmap.Caulk)
			for _, y := range [][2]float32{{low[1], 0}, {width, high[1]}} {
				b.DrawSurface(v3{-1, 0, 0}, []v3{{-8, y[0], 0}, {-8, y[1], 0}, {-8, y[1], 128}, {-8, y[0], 128}}, testmap.Material{Name: "models/test/bark"})
			}
		})), options(grid.Square, Cover))
		if got := hidesPoint(file, v3{-256, 0.5, 50}, v3{256, 0.5, 50}, nil); got != want {
			t.Errorf("behind a strip of %g, hidden is %t", width, got)
		}
	}
}
