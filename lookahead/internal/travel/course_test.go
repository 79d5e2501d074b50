package travel_test

import (
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

type v = testmap.V

// courses are small rooms, each round one thing that takes a player further than their
// keys alone would.
var courses = map[string]func(b *testmap.Builder){
	"flat": func(*testmap.Builder) {},
	"stairs": func(b *testmap.Builder) {
		b.Stairs(v{0, -192, 0}, v{128, -32, 256}, testmap.East, testmap.Stone)
		b.Stairs(v{0, 32, 0}, v{192, 192, 256}, testmap.East, testmap.Stone)
		b.Box(v{128, -192, 0}, v{192, -32, 256}, testmap.Stone)
	},
	"steep stairs": func(b *testmap.Builder) {
		b.Stairs(v{0, -192, 0}, v{96, -32, 384}, testmap.East, testmap.Stone)
		b.Stairs(v{0, 32, 0}, v{24, 192, 384}, testmap.East, testmap.PlayerClip)
		b.Box(v{24, 32, 0}, v{192, 192, 384}, testmap.Stone)
	},
	"stairs under a sloping roof": func(b *testmap.Builder) {
		b.Stairs(v{-96, -192, 0}, v{192, 192, 144}, testmap.East, testmap.Stone)
		b.Box(v{-96, -192, 0}, v{192, 192, 512}, testmap.Stone).Cut(v{1, 0, -2}, v{-96, 0, 76})
		b.Spawn(v{-150, 0, 0}, 0)
	},
	"a sloping roof over a pit": func(b *testmap.Builder) {
		b.Box(v{-192, -192, 0}, v{0, 192, 256}, testmap.Stone)
		b.Spawn(v{-100, 0, 256}, 0)
		b.Box(v{0, -192, 128}, v{192, 192, 512}, testmap.Stone).Cut(v{-1, 0, -1}, v{0, 0, 340})
	},
	"a hump and a vault": func(b *testmap.Builder) {
		arch := func(x, foot, crown, y0, y1 float32) (points []v) {
			for _, y := range []float32{y0, (y0 + y1) / 2, y1} {
				points = append(points, v{-x, y, foot}, v{-x / 2, y, crown}, v{0, y, crown}, v{x / 2, y, crown}, v{x, y, foot})
			}
			return points
		}
		b.Patch(5, arch(160, 0, 100, 0, 128), testmap.Stone)
		b.Patch(5, arch(128, 0, 110, -32, -96), testmap.Stone)
	},
	"ramps": func(b *testmap.Builder) {
		b.Ramp(v{64, -192, 0}, v{192, -64, 128}, testmap.East, testmap.Stone)
		b.Ramp(v{64, -64, 0}, v{192, 64, 160}, testmap.East, testmap.Stone)
		b.Ramp(v{64, 64, 0}, v{192, 192, 320}, testmap.East, testmap.Stone)
		b.Ramp(v{-192, -192, 0}, v{-32, 192, 64}, testmap.West, testmap.Stone)
	},
	"quarter pipe": func(b *testmap.Builder) {
		for _, cut := range [][2]v{{{-1, 0, 4}, {96, 0, 0}}, {{-1, 0, 1}, {140, 0, 10}}, {{-4, 0, 1}, {172, 0, 42}}} {
			b.Box(v{0, -192, 0}, v{192, 192, 400}, testmap.Stone).Cut(cut[0], cut[1])
		}
	},
	"sloping roofs": func(b *testmap.Builder) {
		b.Box(v{0, -192, 0}, v{192, 0, 512}, testmap.Stone).Cut(v{1, 0, -2}, v{0, 0, 50})
		b.Box(v{0, 0, 0}, v{192, 192, 512}, testmap.Stone).Cut(v{1, 0, -1}, v{0, 0, 50})
		b.Box(v{-192, -192, 0}, v{-64, 192, 512}, testmap.Stone).Cut(v{1, 0, -1}, v{-64, 0, 180})
	},
	"curved wall": func(b *testmap.Builder) {
		b.CurvedWall([]v{{0, 48, 0}, {48, 48, 0}, {48, 0, 0}, {48, -48, 0}, {0, -48, 0}}, 256, testmap.Stone)
	},
	"ice": func(b *testmap.Builder) {
		ice := testmap.Material{Name: "textures/test/ice", Contents: 1, Surface: 2}
		b.Box(v{-192, -192, 0}, v{192, 192, 8}, ice)
		b.Ramp(v{0, -192, 8}, v{192, 192, 168}, testmap.East, ice)
	},
	"pool": func(b *testmap.Builder) {
		b.Box(v{0, -192, 0}, v{192, 192, 128}, testmap.Stone)
		b.Box(v{-192, -192, 0}, v{0, 192, 120}, testmap.Water)
	},
	"ledges and a thin wall": func(b *testmap.Builder) {
		b.Box(v{0, -192, 0}, v{8, 192, 512}, testmap.Stone)
		b.Spawn(v{100, 0, 0}, 0)
		b.Box(v{-192, -192, 0}, v{-96, -96, 36}, testmap.Stone)
		b.Box(v{-192, 96, 100}, v{-64, 192, 108}, testmap.Stone)
		b.Box(v{96, -192, 0}, v{100, 192, 60}, testmap.Stone)
	},
	"pads and teleporters": func(b *testmap.Builder) {
		b.JumpPad(v{-64, -32, 0}, v{-32, 32, 8}, v{900, 0, 100})
		b.Teleporter(v{32, -32, 0}, v{48, 32, 128}, v{-100, 140, 0}, 0)
		b.JumpPad(v{-64, 120, 0}, v{-32, 160, 64}, v{-48, 140, 480})
	},
}

func course(name string) []byte {
	b := testmap.New()
	b.Room(v{-192, -192, 0}, v{192, 192, 512}, testmap.Stone)
	b.Spawn(v{-24, -120, 140}, 0)
	courses[name](b)
	return b.Bytes()
}
