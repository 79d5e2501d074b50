package main

import (
	"bytes"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/raycast"
)

func TestThePlayersAreWithheldAtFirstAndNeverLate(t *testing.T) {
	arena, err := bsp.Load("../../testdata/arena.bsp", "")
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	if _, err := compile.Compile(t.Context(), arena, compile.DefaultOptions(), &file); err != nil {
		t.Fatal(err)
	}
	m, err := matrix.Parse(file.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	occluders, err := game.FindOccluders(arena, game.Options{})
	if err != nil {
		t.Fatal(err)
	}
	scene, sent := raycast.NewScene(occluders.World), [2]map[time.Duration]bool{{}, {}}
	serve(m, func(now time.Duration, viewer, _ int) { sent[viewer][now] = true })

	// By the end of an update's time on the screen, the viewer has run ahead by the ping and two ticks.
	eye := mgl32.Vec3{2: m.Grid.Player.Eye}
	for viewer := range sent {
		seen := 0
		for now := time.Duration(0); now < matchLength; now += tick {
			if scene.Clear(play(viewer, now+ping+2*tick).Origin.Add(eye), play(1-viewer, now+tick).Origin) {
				if seen++; !sent[viewer][now] {
					t.Errorf("at %v, player %d lacks an enemy in sight", now, viewer)
				}
			}
		}
		if seen == 0 || sent[viewer][0] {
			t.Errorf("player %d sees the enemy in %d updates, and is sent them at first: %v", viewer, seen, sent[viewer][0])
		}
	}
}
