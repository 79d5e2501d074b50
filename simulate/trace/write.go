package trace

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strings"
	"time"
)

// Write writes t as CSV: every column up to sees_body, and the later ones that t has.
func (t *Trace) Write(w io.Writer) error {
	out, digit := bufio.NewWriter(w), map[bool]int{true: 1}
	header := strings.Join(columnNames[:colTeam], ",")
	later := [...]bool{t.Has.Team, t.Has.ClosedDoors, t.Has.InPVS, t.Has.Sent, t.Has.Gun, t.Has.Pitch}
	for i, has := range later {
		if has {
			header += "," + columnNames[colTeam+i]
		}
	}
	fmt.Fprintln(out, header)
	for _, frame := range t.Frames {
		for _, r := range frame.Rows {
			fmt.Fprintf(out, "%d,%d,%.1f,%.1f,%.1f,%.0f,%.0f,%.0f,%.0f,%d,%d,%d,%d,%d,%d",
				frame.Time/time.Millisecond, r.Player, r.Origin[0], r.Origin[1], r.Origin[2],
				r.Velocity[0], r.Velocity[1], r.Velocity[2], r.Yaw,
				digit[r.Alive], digit[r.OnGround], digit[r.Teleported], digit[r.Firing], r.SeesEye, r.SeesBody)
			for i, value := range [len(later)]any{r.Team, frame.ClosedDoors, r.InPVS, r.Sent, int(math.Ceil(float64(r.Gun))), int(math.Round(float64(r.Pitch)))} {
				if later[i] {
					fmt.Fprintf(out, ",%d", value)
				}
			}
			fmt.Fprintln(out)
		}
	}
	return out.Flush()
}
