package trace

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/table"
)

// The columns, in the order of columnNames. Those from colVX on are optional.
const (
	colTime = iota
	colPlayer
	colX
	_
	_
	colVX
	colVY
	colVZ
	colYaw
	colAlive
	colOnGround
	colTeleported
	colFiring
	colSeesEye
	colSeesBody
	colTeam
	colClosedDoors
	colInPVS
	colSent
	colGun
	colPitch
)

var columnNames = [...]string{
	"time_ms", "player", "x", "y", "z", "vx", "vy", "vz", "yaw", "alive", "on_ground",
	"teleported", "firing", "sees_eye", "sees_body", "team", "closed_doors", "in_pvs", "sent", "gun", "pitch",
}

// Load reads the trace in a CSV file, plain or gzip.
func Load(path string) (*Trace, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return Read(path, file)
}

// Read reads a trace whose rows may come in any order. Errors call it name.
func Read(name string, r io.Reader) (*Trace, error) {
	var schema table.Schema
	for i, column := range columnNames {
		schema.Columns = append(schema.Columns, table.Column{Name: column, Optional: i >= colVX})
	}
	in, err := table.NewReader(name, r, schema)
	if err != nil {
		return nil, err
	}
	if in.Has(colVX) != in.Has(colVY) || in.Has(colVX) != in.Has(colVZ) {
		return nil, fmt.Errorf("%s: give all of the columns vx, vy and vz, or none", name)
	}
	t := &Trace{Name: name, Has: Recorded{
		Velocity: in.Has(colVX), Yaw: in.Has(colYaw), Alive: in.Has(colAlive), OnGround: in.Has(colOnGround),
		Teleported: in.Has(colTeleported), Firing: in.Has(colFiring), SeesEye: in.Has(colSeesEye),
		SeesBody: in.Has(colSeesBody), Team: in.Has(colTeam), ClosedDoors: in.Has(colClosedDoors),
		InPVS: in.Has(colInPVS), Sent: in.Has(colSent), Gun: in.Has(colGun), Pitch: in.Has(colPitch),
	}}
	var records []record
	for in.Next() {
		records = append(records, readRecord(in, t.Has))
	}
	if err := in.Err(); err != nil {
		return nil, err
	}
	if err := t.assemble(records); err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	t.derive()
	return t, nil
}

// A record is a row as it stands in the file.
type record struct {
	Row
	time        time.Duration
	closedDoors uint64
	line        int
}

func readRecord(in *table.Reader, has Recorded) record {
	millis, player := in.Float(colTime), in.Uint(colPlayer)
	switch {
	case math.Abs(millis) > float64(MaxTime/time.Millisecond):
		in.Failf("time_ms is %g, which is too large for milliseconds", millis)
	case player >= MaxPlayers:
		in.Failf("player is %d: number the players from 0 to at most %d", player, MaxPlayers-1)
	case player >= MaskBits && has.Sight():
		in.Failf("player is %d, but sees_eye and sees_body have bits for players 0 to %d only", player, MaskBits-1)
	}
	r := record{time: time.Duration(math.Round(millis*1000)) * time.Microsecond, line: in.Line()}
	r.Player, r.Origin = int(player), readVector(in, colX)
	if has.Velocity {
		r.Velocity = readVector(in, colVX)
	}
	if has.Yaw {
		r.Yaw = float32(in.Float(colYaw))
	}
	r.Alive = !has.Alive || in.Bool(colAlive)
	r.OnGround = !has.OnGround || in.Bool(colOnGround)
	r.Teleported = has.Teleported && in.Bool(colTeleported)
	r.Firing = has.Firing && in.Bool(colFiring)
	if has.SeesEye {
		r.SeesEye = in.Uint(colSeesEye)
		r.SeesBody = r.SeesEye
	}
	if has.SeesBody {
		r.SeesBody |= in.Uint(colSeesBody)
	}
	if !has.SeesEye {
		r.SeesEye = r.SeesBody
	}
	if has.Team {
		team := in.Uint(colTeam)
		if team > MaxPlayers {
			in.Failf("team is %d: number the teams from 1 to at most %d, with 0 for none", team, MaxPlayers)
		}
		r.Team = int32(team)
	}
	if has.ClosedDoors {
		r.closedDoors = in.Uint(colClosedDoors)
	}
	if has.InPVS {
		r.InPVS = in.Uint(colInPVS)
	}
	if has.Sent {
		r.Sent = in.Uint(colSent)
	}
	if has.Pitch {
		r.Pitch = float32(in.Float(colPitch))
	}
	if has.Gun {
		r.Gun = float32(in.Float(colGun))
	}
	return r
}

func readVector(in *table.Reader, first int) mgl32.Vec3 {
	return mgl32.Vec3{float32(in.Float(first)), float32(in.Float(first + 1)), float32(in.Float(first + 2))}
}

// assemble groups records into frames.
func (t *Trace) assemble(records []record) error {
	if len(records) == 0 {
		return errors.New("no rows below the header")
	}
	slices.SortFunc(records, func(a, b record) int {
		return cmp.Or(cmp.Compare(a.time, b.time), a.Player-b.Player, a.line-b.line)
	})
	if first, last := records[0], records[len(records)-1]; last.time > first.time+MaxLength {
		return fmt.Errorf("lines %d and %d are more than %.0f hours apart: is time_ms in milliseconds?",
			first.line, last.line, MaxLength.Hours())
	}
	rows := make([]Row, 0, len(records))
	for i, r := range records {
		if i == 0 || r.time != records[i-1].time {
			t.Frames = append(t.Frames, Frame{Time: r.time, ClosedDoors: r.closedDoors})
		} else if before := records[i-1]; r.Player == before.Player {
			if r.Row == before.Row {
				continue
			}
			return fmt.Errorf("lines %d and %d differ about player %d at time %v: a file holds one match",
				before.line, r.line, r.Player, r.time)
		}
		rows = append(rows, r.Row)
		frame := &t.Frames[len(t.Frames)-1]
		frame.Rows = rows[len(rows)-len(frame.Rows)-1 : len(rows) : len(rows)]
		frame.ClosedDoors &= r.closedDoors
		t.Players = max(t.Players, r.Player+1)
	}
	return nil
}

// derive fills in absent columns. It looks only backwards, so that a trace cut
// short has the same rows.
func (t *Trace) derive() {
	type sighting struct {
		row  *Row
		time time.Duration
	}
	last := make([]sighting, t.Players)
	for _, frame := range t.Frames {
		for i := range frame.Rows {
			row := &frame.Rows[i]
			if before := last[row.Player]; before.row != nil && frame.Time-before.time <= MaxGap {
				row.deriveMotion(before.row, frame.Time-before.time, t.Has)
			}
			if !t.Has.Yaw {
				row.Yaw = mgl32.RadToDeg(float32(math.Atan2(float64(row.Velocity.Y()), float64(row.Velocity.X()))))
			}
			last[row.Player] = sighting{row, frame.Time}
		}
	}
}

func (r *Row) deriveMotion(before *Row, elapsed time.Duration, has Recorded) {
	const teleportSpeed = 2000 // units a second: faster than any jump pad throws
	velocity := r.Origin.Sub(before.Origin).Mul(float32(1 / elapsed.Seconds()))
	leapt := !(velocity.Len() < teleportSpeed)
	if !has.Teleported {
		r.Teleported = leapt || r.Alive && !before.Alive
	}
	if !has.Velocity && !r.Teleported && !leapt {
		r.Velocity = velocity
	}
}
