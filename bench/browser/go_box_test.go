package browser_test

import (
	"fmt"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/matrix"
)

// gatedField is the field with two spawn points and two doors. Door 19 cuts the railgun's row after
// its 20th cell. Its teleporter lies beyond the last cell, as one does that no player can stand in.
func gatedField() testmatrix.Spec {
	spec := field()
	spec.Header.Entities = append(spec.Header.Entities,
		entity.Entity{Class: "info_player_deathmatch", Origin: mgl32.Vec3{32, 32, 24}, Kind: entity.Spawn},
		entity.Entity{Class: "team_CTF_blueplayer", Origin: mgl32.Vec3{160, 32, 24}, Kind: entity.Spawn, Team: "blue"})
	spec.Grid.Spawns = []grid.Spawn{{Origin: mgl32.Vec3{32, 32, 33}, Cell: 0}, {Origin: mgl32.Vec3{160, 32, 33}, Cell: 2}}
	spec.Header.Doors = []matrix.Door{
		{Models: []int{19}, Min: mgl32.Vec3{1260, 970, 0}, Max: mgl32.Vec3{1276, 1014, 128}},
		{Models: []int{1, 2, 3}, Name: "gate", Min: mgl32.Vec3{80, 1860, 0}, Max: mgl32.Vec3{112, 1870, 128}},
	}
	spec.Hides = func(door int, a, b grid.CellID) bool { return door == 0 && a/30 == 15 && a%30 >= 20 && b%30 < 20 }
	spec.Grid.Teleporters[0].Min[0], spec.Grid.Teleporters[0].Max[0] = 2100, 2116
	return spec
}

func TestTheGoBoxKnowsSpawnPointsDoorsAndTeleporters(t *testing.T) {
	b := newBrowser(t)
	b.writePage(gatedField())
	b.withEachHand(func(b browser) {
		for _, c := range []struct {
			typed string
			cell  int
			reply string
		}{
			{"spawn", 0, "info_player_deathmatch at 32, 32, 24. That is 1 of 2"},
			{"blue spawn", 2, "team_CTF_blueplayer"},
			{"door 19", 469, "door 19."},
			{"door 1", 871, "door 1, 2, 3 (gate)."},
			{"teleporter A", 779, "teleporter A: no player can stand there, so this is the nearest cell."},
			{"door 1, 2, 3", 871, "door 1, 2, 3 (gate)."},
			{"door 9", 871, "Nothing here has that name."},
		} {
			b.goTo(c.typed)
			b.expectAnswer("#cell", fmt.Sprintf("Cell %d,", c.cell))
			b.expectAnswer("#found", c.reply)
		}
		for _, moveOn := range []func(){b.letGo, func() { b.choose("#furthest") }} {
			b.goTo("rail")
			moveOn()
			b.expect("!document.getElementById('found').textContent", "the reply is still there")
		}
	})
}

func TestTheGoListFollowsClosedDoors(t *testing.T) {
	b := newBrowser(t)
	b.writePage(gatedField())
	b.withEachHand(func(b browser) {
		const items = "#places details:last-of-type "
		b.choose("#door-0")
		b.choose(items + "summary")
		b.expectText(items, "weapon_railgun at 992, 992, 16: 2.1%") // 19 of the 899 other cells
		b.choose("#door-0")
		b.expectText(items, "weapon_railgun at 992, 992, 16: 3.2%") // 29
	})
}

func TestALineSaysThatAClosedDoorIsInItsWay(t *testing.T) {
	b := newBrowser(t)
	b.compileArena()
	b.write("sightgrid.toml", []byte("[[rule]]\nname = 'the hall'\nfrom = '-288,32,24'\nto = '-736,32,24'\n"))
	b.shell("sightgrid view arena.sgm --against arena.bsp -o page.html")
	b.withEachHand(func(b browser) {
		b.choose("#rules summary")
		b.choose("#rules button")
		b.expect("!document.body.innerText.includes('every door open')", "the page speaks of doors while all are open")
		b.choose("#door-0")
		b.expectAnswer("#finding", "That is with every door open. Closed door 1")
		b.expectText("#finding", " blocks the line.")
		b.expectText("#prints", "It prints 1, with every door open.")
		for _, list := range []string{"#rules", "#report"} {
			b.middleOf(list + " h2")
			b.expectAnswer(list+" h2 span", "with every door open")
		}
	})
}
