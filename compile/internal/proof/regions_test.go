package proof

import (
	"testing"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/testkit/testworld"
	"github.com/sightgrid/sightgrid/raycast"
)

func TestARegionHoldsEveryStanceAtEveryOrigin(t *testing.T) {
	player := grid.QuakePlayer()
	fit := func(origins geom.Box, brushes ...raycast.Brush) prover.Region {
		f := regionFitter{grid: &grid.Grid{Player: player}, crouching: player.Crouching()}
		f.walls = appendWalls(nil, (*kernel.Scene)(raycast.NewScene(raycast.Geometry{Brushes: brushes})), new(origins.Grown(100)))
		return f.fit(origins)
	}
	origins := geom.Box{Min: v3{0, 0, 24}, Max: v3{16, 16, 26}}

	// Under a ceiling at 50 nobody stands, but a player on the way up reaches it.
	if r := fit(origins, testworld.Block(v3{-100, -100, 50}, v3{100, 100, 60})); r.Bodies.Max[2] < 50 || r.Bodies.Max[2] > 51 {
		t.Errorf("under a low ceiling the bodies are %v", r.Bodies)
	}
	walls := []raycast.Brush{testworld.Block(v3{-100, -100, 0}, v3{-2, 100, 100}), testworld.Block(v3{18, -100, 0}, v3{100, 100, 100})}
	if r, want := fit(origins, walls...), origins.Plus(new(player.Crouching())); !r.Bodies.Contains(&want) {
		t.Errorf("between walls where nobody fits, the bodies are %v", r.Bodies)
	}
}
