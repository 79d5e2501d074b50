//go:build linux

package test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sightgrid/sightgrid/simulate/trace"
)

// A sending is a snapshot as a client's game read it.
type sending struct {
	number, time, viewer, commandTime int

	second bool     // the one before has the same time
	sounds []string // started on the way from this snapshot to the next, if both were read in one frame
}

// A picture is one frame that a client drew.
type picture struct {
	time          int
	eye           v
	players       uint64  // a bit for each that it has
	current, next sending // the snapshots that it lies between; they are the same if it has overrun the newest
}

// A screen is what testdata/screen.c has written.
type screen struct {
	sendings []sending
	pictures []picture
	sounds   []string
}

// watchScreen puts testdata/screen.c in front of OpenArena's client module, and returns the cvars that load it.
func (m *match) watchScreen(tb testing.TB) []string {
	name := strings.Replace(filepath.Base(realGame(tb)), "qa", "c", 1)
	must(tb, os.Symlink(filepath.Join(os.Getenv("SIGHTGRID_CLIENT"), "usr", "lib", "openarena", "baseoa", name), m.clientPath("cgame-real.so")))
	must(tb, os.Symlink(built(tb, "screen.so"), m.clientPath(name)))
	return []string{"vm_cgame", "0"}
}

// screen reads all that the client has drawn so far.
func (m *match) screen(tb testing.TB) (s screen) {
	text, err := os.ReadFile(filepath.Join(m.clientHome, "screen.txt"))
	must(tb, err)
	var p picture
	since := -1 // the first sound after the last snapshot, if that was read in this frame
	for line := range strings.Lines(string(text)) {
		kind, rest, _ := strings.Cut(line, " ")
		last := len(s.sendings) - 1
		switch {
		case !strings.HasSuffix(line, "\n"): // it is being written
		case kind == "snapshot":
			var n sending
			_, err = fmt.Sscan(rest, &n.number, &n.time, &n.viewer, &n.commandTime)
			n.second = last >= 0 && s.sendings[last].time == n.time
			if since >= 0 {
				s.sendings[last].sounds = s.sounds[since:]
			}
			s.sendings, since = append(s.sendings, n), len(s.sounds)
		case kind == "sound":
			s.sounds = append(s.sounds, strings.TrimSpace(rest))
		case kind == "player":
			var number int
			_, err = fmt.Sscan(rest, &number)
			p.players |= 1 << number
		case kind == "frame":
			_, err = fmt.Sscan(rest, &p.time, &p.eye[0], &p.eye[1], &p.eye[2])
			if p.current, p.next = s.sendings[last], s.sendings[last]; p.next.time > p.time {
				p.current = s.sendings[last-1]
			}
			s.pictures = append(s.pictures, p)
		case line == "\n":
			p, since = picture{}, -1
		}
		must(tb, err)
	}
	return s
}

// A showing counts enemies who are in a client's sight, once for each frame that it draws.
type showing struct {
	frames, inTime   int // all that were judged, and those that fog's promise covers
	inSight, entries int // entries are the first frames in sight
	late, lateInTime int // not drawn, because fog withheld them
	outsidePVS       int // not drawn, as on a stock server
	repeated         int // sounds that a second sending started
	faults           []string
}

// judgeScreen puts each enemy where the client would have drawn them if it had been sent them, and looks from the frame's eye.
func (t *truth) judgeScreen(s screen, c connection, into *showing) {
	for _, n := range s.sendings {
		if n.second && len(n.sounds) > 0 {
			into.repeated += len(n.sounds)
			into.faults = append(into.faults, fmt.Sprintf("sounds from a second sending: %+v", n))
		}
	}
	var seen uint64
	var stalledAt int
	for i, p := range s.pictures {
		const slowestFrameMS, predictedMS = 25, 400
		if i > 0 && p.time-s.pictures[i-1].time > slowestFrameMS {
			stalledAt = p.time
		}
		frame := t.frames[p.current.time]
		if frame == nil || t.frames[p.next.time] == nil || frame.Row(p.current.viewer) == nil {
			continue
		}
		inTime := p.isInTime(c) && p.time-stalledAt > predictedMS
		into.frames++
		if inTime {
			into.inTime++
		}
		viewer, seenBefore := frame.Row(p.current.viewer), seen
		seen = 0
		for _, enemy := range frame.Rows {
			bit := uint64(1) << enemy.Player
			if enemy.Player == viewer.Player || !enemy.Alive || !t.sees(frame, p.eye, t.place(p, enemy)) {
				continue
			}
			seen |= bit
			into.inSight++
			if seenBefore&bit == 0 {
				into.entries++
			}
			switch {
			case p.players&bit != 0:
			case viewer.InPVS&^viewer.Sent&bit == 0:
				into.outsidePVS++
			default:
				into.late++
				if inTime {
					into.lateInTime++
				}
				into.faults = append(into.faults, fmt.Sprintf("late (in time: %v) in %+v%s", inTime, p, t.describe(p.current.time, viewer.Player, enemy.Player)))
			}
		}
	}
}

// isInTime reports whether packets had arrived in time for a frame. A busy machine holds them up, as a bad link does.
// The limits are those that docs/server.md gives under "Lag". ioquake3 can put a ping 20 ms too low.
func (p picture) isInTime(c connection) bool {
	const overrunMS, besidesPingMS, maxLagMS = 10, 130, 400
	ping := int(c.link.latency.Milliseconds()) - 20
	return p.time-p.next.time <= max(overrunMS, c.nudge) && p.next.time-p.current.time <= frameMS &&
		p.next.time-p.next.commandTime <= min(ping+besidesPingMS-c.nudge, maxLagMS-frameMS)
}

// place returns where OpenArena's client draws a player: on the straight way to where they are next.
// If it does not know that, or they teleport, it moves them on for one frame of the server's at most.
func (t *truth) place(p picture, player trace.Row) v {
	elapsed, next := float32(p.time-p.current.time), t.frames[p.next.time].Row(player.Player)
	known := p.next.time > p.current.time
	for at := p.current.time + 1; at <= p.next.time; at++ {
		if frame := t.frames[at]; frame != nil {
			known = known && frame.Row(player.Player) != nil && !frame.Row(player.Player).Teleported
		}
	}
	if !known {
		return player.Origin.Add(player.Velocity.Mul(min(elapsed, frameMS) / 1000))
	}
	return player.Origin.Add(next.Origin.Sub(player.Origin).Mul(elapsed / float32(p.next.time-p.current.time)))
}
