//go:build linux

package test

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/compile"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/testkit/realmaps"
	"github.com/sightgrid/sightgrid/raycast"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

const frameMS = 50

// An event with this flag is that of the player who is its source.
const namesSource = 0x10

// A snapshot is what a client was sent in one frame, as its demo has it.
type snapshot struct {
	time, client int
	eye          v
	entities     []sentEntity
}

type sentEntity struct {
	number, kind, flags, event, source int
	at, muzzle                         v
}

// decode has the client play a demo to testdata/snapshots.c. Of a snapshot that was sent twice it keeps the second
// sending, which has all that the first has.
func decode(tb testing.TB, demo []byte) (snapshots []snapshot) {
	home := tb.TempDir()
	folder, listing := filepath.Join(home, "baseoa"), filepath.Join(home, "snapshots.txt")
	must(tb, os.MkdirAll(filepath.Join(folder, "demos"), 0o755))
	must(tb, os.WriteFile(filepath.Join(folder, "demos", "match.dm_71"), demo, 0o644))
	must(tb, os.Symlink(built(tb, "snapshots.so"), filepath.Join(folder, strings.Replace(filepath.Base(realGame(tb)), "qa", "c", 1))))
	command := client(tb, home, "vm_cgame", "0", "s_initsound", "0")
	command.Env = append(command.Env, "SNAPSHOTS="+listing)
	p := start(tb, command)
	p.until(1, " frames ", "set timedemo 1", "demo match")
	p.quit()

	text, err := os.ReadFile(listing)
	must(tb, err)
	for line := range strings.Lines(string(text)) {
		n := console(line).numbers(` (\S+)`)
		point := func(i int) v { return v{float32(n[i]), float32(n[i+1]), float32(n[i+2])} }
		if strings.HasPrefix(line, "snapshot") {
			if last := len(snapshots) - 1; last >= 0 && snapshots[last].time == int(n[0]) {
				snapshots = snapshots[:last]
			}
			snapshots = append(snapshots, snapshot{int(n[0]), int(n[1]), point(2), nil})
			continue
		}
		last := &snapshots[len(snapshots)-1]
		last.entities = append(last.entities, sentEntity{int(n[0]), int(n[1]), int(n[2]), int(n[3]) & 0xFF, int(n[4]), point(5), point(8)})
	}
	return snapshots
}

func (s snapshot) player(number int) (sentEntity, bool) {
	i := slices.IndexFunc(s.entities, func(e sentEntity) bool { return e.number == number })
	if i < 0 {
		return sentEntity{}, false
	}
	return s.entities[i], true
}

// places reports whether any sound or event that may be a player's lies within 128 units of them,
// impacts aside. A sound that names nobody counts even if it is somebody else's.
func (s snapshot) places(player trace.Row) bool {
	const respawningItem, bounce, firstImpact, lastImpact, railTrail, obituary, score = 40, 44, 48, 52, 53, 60, 65
	return slices.ContainsFunc(s.entities, func(e sentEntity) bool {
		switch event := e.kind - eventEntity; {
		case event <= 0 && e.kind != invisibleEntity, event >= firstImpact && event <= lastImpact,
			event == respawningItem, event == bounce, event == obituary, event == score,
			(e.flags&namesSource != 0 || event == blast) && e.source != player.Player:
			return false
		case event == railTrail:
			e.at = e.muzzle
		}
		return e.number >= 64 && e.at.Sub(player.Origin).Len() <= 128
	})
}

// truth is the server's recording of every frame, and the map.
type truth struct {
	frames map[int]*trace.Frame // by the server's time
	events map[[2]int][]int     // by that and the player
	world  *raycast.Scene
	doors  []*raycast.Scene
}

func loadTruth(s *server, mapName string) *truth {
	file := "traces/" + mapName + "-0001.csv"
	recorded, err := trace.Load(s.path(file))
	must(s, err)
	rows, err := csv.NewReader(bytes.NewReader(s.read(file))).ReadAll()
	must(s, err)
	t := &truth{frames: map[int]*trace.Frame{}, events: map[[2]int][]int{}}
	clock, events := slices.Index(rows[0], "server_time_ms"), slices.Index(rows[0], "events")
	number := func(text string) int { n, _ := strconv.Atoi(text); return n }
	for i, frame := range recorded.Frames {
		t.frames[number(rows[1][clock])+int(frame.Time.Milliseconds())] = &recorded.Frames[i]
	}
	for _, row := range rows[1:] {
		key := [2]int{number(row[clock]), number(row[1])}
		for event := range strings.SplitSeq(row[events], "+") {
			t.events[key] = append(t.events[key], number(event))
		}
	}

	source := s.path("maps/" + mapName + ".bsp")
	if _, err := os.Stat(source); err != nil {
		source = realmaps.GameFolder(s)
	}
	m, err := bsp.Load(source, mapName)
	must(s, err)
	occluders, err := game.FindOccluders(m, compile.DefaultOptions().For(m).Rules())
	must(s, err)
	t.world = raycast.NewScene(occluders.World)
	for _, door := range occluders.Doors {
		t.doors = append(t.doors, raycast.NewScene(door.Closed))
	}
	return t
}

// sees reports whether an eye has a clear line to the middle or a corner of a player.
func (t *truth) sees(frame *trace.Frame, eye, origin v) bool {
	for corner := range 9 {
		point := origin
		if corner < 8 {
			point = point.Add(v{float32(corner&1*28 - 14), float32(corner>>1&1*28 - 14), float32(corner>>2*51 - 22)})
		}
		seen := t.world.Clear(eye, point)
		for i, door := range t.doors {
			seen = seen && (frame.ClosedDoors>>i&1 == 0 || door.Clear(eye, point))
		}
		if seen {
			return true
		}
	}
	return false
}

// A verdict counts enemies whom a stock server would have sent, once for each snapshot.
type verdict struct {
	unseen, withheld, denied int
	inSight, missing         int
	sounds, played, stoodIn  int      // steps and shots in earshot
	degrees                  float64  // between a stand-in and its player, summed
	faults                   []string // the circumstances of each enemy who is missing, and each sound not played
}

// judge goes through a demo's snapshots. What the client draws between them is for judgeScreen.
func (t *truth) judge(demo []snapshot, into *verdict) {
	for i := 1; i < len(demo); i++ {
		s := demo[i]
		frame := t.frames[s.time]
		if frame == nil {
			continue
		}
		viewer := frame.Row(s.client)
		if viewer == nil || !viewer.Alive {
			continue
		}
		// A client plays an event in the first snapshot that has it.
		fresh := slices.DeleteFunc(slices.Clone(s.entities), func(e sentEntity) bool { _, old := demo[i-1].player(e.number); return old })
		for _, enemy := range frame.Rows {
			if !enemy.Alive || viewer.InPVS>>enemy.Player&1 == 0 {
				continue
			}
			t.judgeSight(s, enemy, into)
			fresh = t.judgeSounds(s, fresh, enemy, into)
		}
	}
}

func (t *truth) judgeSight(s snapshot, enemy trace.Row, into *verdict) {
	_, sent := s.player(enemy.Player)
	if t.sees(t.frames[s.time], s.eye, enemy.Origin) {
		into.inSight++
		if !sent && t.frames[s.time].Row(s.client).Sent>>enemy.Player&1 == 0 {
			into.missing++
			into.faults = append(into.faults, "missing: "+t.describe(s.time, s.client, enemy.Player))
		}
		return
	}
	into.unseen++
	if !sent {
		into.withheld++
		if !s.places(enemy) {
			into.denied++
		}
	}
}

// judgeSounds finds each of an enemy's steps and shots in a snapshot, and returns the fresh entities that it did not use.
func (t *truth) judgeSounds(s snapshot, fresh []sentEntity, enemy trace.Row, into *verdict) []sentEntity {
	const earshot, largestCube = 1330, 512
	own, sent := s.player(enemy.Player)
	if enemy.Origin.Sub(s.eye).Len() >= earshot || !sent && t.frames[s.time].Row(s.client).Sent>>enemy.Player&1 != 0 {
		return fresh // the engine's own test of the PVS left them out, if the recording's did not
	}
	for _, event := range t.events[[2]int{s.time, enemy.Player}] {
		if (event < footstep || event > swim) && event != fire {
			continue
		}
		into.sounds++
		if sent && own.event == event {
			into.played++
			own.event = 0
			continue
		}
		i := slices.IndexFunc(fresh, func(e sentEntity) bool {
			if e.kind != eventEntity+event || e.flags&namesSource != 0 {
				return e.kind == eventEntity+event && e.source == enemy.Player
			}
			// A stand-in is in a cube that the player is in or has just left, or a step from there towards a far listener.
			return !sent && float64(e.at.Sub(enemy.Origin).Len()) <= largestCube*(math.Sqrt(3)+0.5)
		})
		if i < 0 && sent {
			into.sounds-- // a second event has an entity of its own, with no size, which can be outside the PVS
		}
		if i < 0 && !sent {
			into.faults = append(into.faults, fmt.Sprintf("event %d not played: %s", event, t.describe(s.time, s.client, enemy.Player)))
		}
		if i < 0 {
			continue
		}
		if into.played++; !sent {
			into.stoodIn++
			cosine := fresh[i].at.Sub(s.eye).Normalize().Dot(enemy.Origin.Sub(s.eye).Normalize())
			into.degrees += math.Acos(float64(mgl32.Clamp(cosine, -1, 1))) * 180 / math.Pi
		}
		fresh = slices.Delete(fresh, i, i+1)
	}
	return fresh
}

// describe gives a viewer and an enemy as the server had them in the frames round a time. A real match
// cannot be played again, so this is all that there is to explain a fault.
func (t *truth) describe(time, viewer, enemy int) (text string) {
	for at := time - frameMS; at <= time+3*frameMS; at += frameMS {
		if frame := t.frames[at]; frame != nil {
			text += fmt.Sprintf("\nat %d ms\n\tviewer %+v\n\tenemy %+v", at, frame.Row(viewer), frame.Row(enemy))
		}
	}
	return text
}
