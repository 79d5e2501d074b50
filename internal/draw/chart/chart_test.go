package chart

import (
	"bytes"
	"image/color"
	"image/png"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/testkit/testmatrix"
	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/matrix"
	"github.com/sightgrid/sightgrid/simulate"
	"github.com/sightgrid/sightgrid/simulate/trace"
)

// compare runs a match of four players who stand in two rooms: the even ones
// together in one, and the odd ones in the other.
func compare(t *testing.T) *Comparison {
	m := testmatrix.Spec{
		Header:  matrix.Header{Beta: 200 * time.Millisecond, MaxSpeed: 320},
		Grid:    testmatrix.Floor(grid.Square, 5, 40),
		Visible: func(a, b grid.CellID) bool { return a/100 == b/100 },
	}.Build(t)
	recorded := &trace.Trace{Players: 4, Has: trace.Recorded{SeesEye: true, SeesBody: true}}
	for tenth := range 40 {
		frame := trace.Frame{Time: time.Duration(tenth) * 100 * time.Millisecond}
		for player := range 4 {
			mate := uint64(1) << (player ^ 2)
			origin := mgl32.Vec3{float32(32 + 64*player), float32(32 + 2400*(player%2)), 24}
			frame.Rows = append(frame.Rows, trace.Row{Player: player, Alive: true, Origin: origin, SeesEye: mate, SeesBody: mate})
		}
		recorded.Frames = append(recorded.Frames, frame)
	}
	match, err := simulate.NewMatch(m, recorded)
	if err != nil {
		t.Fatal(err)
	}
	c, err := Compare(t.Context(), []*simulate.Match{match}, simulate.DefaultConfig(lookahead.Predict))
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestALoneTraceAlsoRunsWithFewerPlayers(t *testing.T) {
	c := compare(t)
	if len(c.policies) != len(styles) {
		t.Fatalf("got %d policies, want %d", len(c.policies), len(styles))
	}
	for _, policy := range c.policies {
		if len(policy.densities) != 2 {
			t.Fatalf("%s has densities %v, want two", policy.name, policy.densities)
		}
		// Two players are alone and sleep. Four are all in sight.
		if two, four := policy.densities[0], policy.densities[1]; two.density != 0.01 || two.saved < 0.5 || four.density != 0.02 || four.saved > 0.05 {
			t.Errorf("%s: got %v and %v", policy.name, two, four)
		}
	}
}

func TestTheDensityChartPlotsEveryPolicy(t *testing.T) {
	c := compare(t)
	for i := range c.policies { // apart, so that none hides another
		c.policies[i].densities[0].saved = float64(i+1) / 5
	}
	var file bytes.Buffer
	if err := c.WritePNG(&file); err != nil {
		t.Fatal(err)
	}
	drawn, err := png.Decode(&file)
	if err != nil {
		t.Fatal(err)
	}
	const belowLegend = 100
	found := map[color.Color]bool{}
	for y := belowLegend; y < chartHeight; y++ {
		for x := 2 * chartWidth; x < 3*chartWidth; x++ {
			found[drawn.At(x, y)] = true
		}
	}
	for i, style := range styles {
		if !found[color.RGBAModel.Convert(style.colour)] {
			t.Errorf("%s is not plotted", c.policies[i].name)
		}
	}
}
