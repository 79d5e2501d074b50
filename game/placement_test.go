package game_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/engine"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
)

func TestAPlayerIsCalledStuckWhereTheEngineCannotMoveThem(t *testing.T) {
	type V = testmap.V
	program, err := engine.Build(realmaps.Reference(t, "engines", "ioq3.tar.xz"))
	if err != nil {
		t.Fatal(err)
	}
	b, path := testmap.New(), filepath.Join(t.TempDir(), "room.bsp")
	b.Room(V{}, V{512, 512, 256}, testmap.Stone)
	if err := os.WriteFile(path, b.Bytes(), 0o644); err != nil {
		t.Fatal(err)
	}
	e, err := engine.Start(program, path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = e.Close() }()
	placement, err := game.NewPlacement(parse(t, b), "", grid.QuakePlayer())
	if err != nil {
		t.Fatal(err)
	}
	for depth := float32(0); depth < 32; depth++ {
		// The spawn point sinks into the west wall, the floor and the ceiling. The player runs east, standing and crouching.
		for _, origin := range []V{{15 - depth, 256, 24}, {64, 256, 15 - depth}, {64, 256, 215 + depth}} {
			spawn := entity.Entity{Kind: entity.Spawn, Origin: origin}
			players := make([]engine.Player, 2)
			for i, up := range []int32{0, -127} {
				players[i] = engine.Player{Origin: game.OriginAt(spawn), Ground: engine.InAir, Command: engine.Command{Forward: 127, Up: up, Millis: 8}}
			}
			for range 250 {
				if err := e.Move(players, new(grid.Grid)); err != nil {
					t.Fatal(err)
				}
			}
			isStuck := max(players[0].Origin[0], players[1].Origin[0]) < origin[0]+32
			if flaw := placement.Flaw(spawn); strings.Contains(flaw, "cannot move") != isStuck {
				t.Errorf("at %v: the flaw is %q, and the players got to %v and %v", origin, flaw, players[0].Origin, players[1].Origin)
			}
		}
	}
}
