// Package engine runs ioquake3's own code for moving players and tracing lines, so that
// tests and benchmarks can check against it. That code is under the GPL and stays out of
// this repository: it is built from an archive, into a program of its own.
//
// Only the world model is solid. There are no doors or lifts, and players pass through
// each other, unless one is given a Neighbour.
package engine

import (
	"encoding/binary"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"time"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// A Player is the state that the engine's movement keeps, and the player's next command.
type Player struct {
	Origin, Velocity mgl32.Vec3
	Hook             mgl32.Vec3 // where the grapple pulls, under Pulled
	Flags            int32
	Timer, Ground    int32
	Flying           int32 // 1 with the flight powerup
	Command
	Gravity   int32      // 0 stands for 800
	ProMode   int32      // if not 0, they move by CPMA's published rules with this friction, and every jump is a double one
	Neighbour mgl32.Vec3 // the origin of another player, who stands still; the zero vector is none
}

// A Command is what a player does for one move.
type Command struct {
	Yaw, Pitch         float32 // degrees
	Forward, Right, Up int32   // from -128 to 127
	Millis             int32
}

// Some of a Player's Flags.
const (
	Crouched = 1
	stunned  = 64
	Pulled   = 2048
)

// Two values of a Player's Ground. A command of no length moves nobody, and finds out
// whether they are InWall, or outside the map.
const (
	InAir  = 1023
	InWall = -1
)

// A Line is a segment to trace.
type Line struct{ From, To mgl32.Vec3 }

// The kinds of question.
const (
	moves int32 = iota
	lines
	snapshots
)

// An Engine has one map loaded.
type Engine struct {
	cmd *exec.Cmd
	in  io.WriteCloser
	out io.Reader
}

// Start runs the program that [Build] made, on the .bsp file at a path.
func Start(program, bsp string) (*Engine, error) {
	cmd := exec.Command(program, bsp)
	cmd.Stderr = os.Stderr
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := errors.Join(inErr, outErr); err != nil {
		return nil, err
	}
	return &Engine{cmd, in, out}, cmd.Start()
}

// Close ends the program.
func (e *Engine) Close() error { return errors.Join(e.in.Close(), e.cmd.Wait()) }

// Move carries out each player's command. Then the grid's pads and teleporters act on
// those who touch them, as the game's do.
func (e *Engine) Move(players []Player, g *grid.Grid) error {
	if err := ask(e, moves, players, players); err != nil {
		return err
	}
	for i := range players {
		p := &players[i]
		body := p.Body(g.Player)
		for _, pad := range g.Pads {
			if p.Flying == 0 && body.Touches(&geom.Box{Min: pad.Min, Max: pad.Max}) {
				p.Velocity = pad.Velocity
			}
		}
		if at := slices.IndexFunc(g.Teleporters, func(t grid.Teleporter) bool { return body.Touches(&geom.Box{Min: t.Min, Max: t.Max}) }); at >= 0 {
			const stunMillis = 160
			p.Origin, p.Velocity = g.Teleporters[at].Destination, g.Teleporters[at].Velocity
			p.Flags, p.Timer = p.Flags|stunned, stunMillis
		}
	}
	return nil
}

// Body returns the box that the player fills.
func (p *Player) Body(size grid.Player) geom.Box {
	if p.Flags&Crouched != 0 {
		return size.Crouching().Moved(p.Origin)
	}
	return size.Standing().Moved(p.Origin)
}

// Trace reports which lines no solid stops, and the processor time that the traces took.
func (e *Engine) Trace(all []Line) (open []bool, spent time.Duration, err error) {
	return e.askAbout(lines, all)
}

// InPVS reports, for each line, whether the map's PVS lets an eye at its start be sent a
// player whose origin is its end.
func (e *Engine) InPVS(all []Line) ([]bool, error) {
	sent, _, err := e.askAbout(snapshots, all)
	return sent, err
}

func (e *Engine) askAbout(kind int32, all []Line) (open []bool, spent time.Duration, err error) {
	open = make([]bool, len(all))
	if err := ask(e, kind, all, open); err != nil {
		return nil, 0, err
	}
	var seconds float64
	err = binary.Read(e.out, binary.NativeEndian, &seconds)
	return open, time.Duration(seconds * float64(time.Second)), err
}

func ask[Q, A any](e *Engine, kind int32, questions []Q, answers []A) error {
	for _, data := range [][]byte{bytesOf([]int32{kind, int32(len(questions))}), bytesOf(questions)} {
		if _, err := e.in.Write(data); err != nil {
			return err
		}
	}
	_, err := io.ReadFull(e.out, bytesOf(answers))
	return err
}

// bytesOf returns the memory of some records, which C lays out in the same way. Package
// binary would take longer over them than the engine does.
func bytesOf[T any](records []T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(records))), len(records)*int(unsafe.Sizeof(*new(T))))
}
