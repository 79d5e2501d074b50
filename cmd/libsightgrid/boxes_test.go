//go:build cgo

package main

import (
	"testing"

	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
)

func TestBoxesAreHiddenByWallsAndClosedDoors(t *testing.T) {
	spec := corridor()
	spec.Scenery = &prover.Scenery{Shapes: []prover.Shape{testmatrix.Wall(600, 608, prover.NoDoor), testmatrix.Wall(1916, 1924, 0)}}
	h := openSpec(t, spec)
	at := func(x float32) cBox { return cBox{min: toC([3]float32{x, 0, 0}), max: toC([3]float32{x + 30, 30, 56})} }
	eyes, targets := [...]cBox{at(500), at(500), at(1800)}, [...]cBox{at(100), at(700), at(2000)}
	var hints [3]cHint
	var hidden [3]cBool
	for _, hints := range []*cHint{nil, &hints[0]} {
		want(t, sightgrid_hides(h, &eyes[0], &targets[0], 3, hints, &hidden[0]), ok, "")
		if hidden != [...]cBool{false, true, false} {
			t.Errorf("with the door open: %v", hidden)
		}
	}
	if hints[1] == (cHint{}) {
		t.Error("the hint was not filled in")
	}
	want(t, sightgrid_set_closed_doors(h, &[]cInt32{3, 7}[0], 2), ok, "")
	want(t, sightgrid_hides(h, &eyes[0], &targets[0], 3, &hints[0], &hidden[0]), ok, "")
	if hidden != [...]cBool{false, true, true} {
		t.Errorf("with the door closed: %v", hidden)
	}
	want(t, sightgrid_hides(h, nil, &targets[0], 3, nil, &hidden[0]), badArgument, "eyes")
	if hidden != [3]cBool{} {
		t.Errorf("after an error: %v", hidden)
	}
}
