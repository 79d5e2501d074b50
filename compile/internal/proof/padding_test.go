package proof

import (
	"testing"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/testkit/testworld"
	"github.com/sightgrid/sightgrid/raycast"
)

func TestCellsWhoseLinesGrazeAWallMaySeeEachOther(t *testing.T) {
	const half = 30
	eyes := []v3{{-300, 0, 0}, {300, 0, 0}}
	var regions []prover.Region
	for _, eye := range eyes {
		box := geom.BoxAround(eye).Grown(half)
		regions = append(regions, prover.Region{Eyes: box, Bodies: box})
	}
	for over, want := range map[float32]bool{0.2: true, 1: false} {
		wall := testworld.Block(v3{0, -200, -200}, v3{8, 200, half + over})
		p := proofOf(t, newLevel(nil, raycast.NewScene(raycast.Geometry{Brushes: []raycast.Brush{wall}})), regions, eyes, 2, 1)
		if tile := recordPairs(t, p).Tiles[[3]int{testworld.VisibleLayer, 0, 0}]; testworld.Has(&tile, 1, 0) != want {
			t.Errorf("over a wall that is %g higher than the cells, seeing should be %t", over, want)
		}
	}
}
