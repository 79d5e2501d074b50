package lookahead_test

import (
	"testing"

	"github.com/sightgrid/sightgrid/internal/testkit/testmap"
	"github.com/sightgrid/sightgrid/lookahead"
)

func TestHindsightCoversWhatIsDrawnBetweenTwoUpdates(t *testing.T) {
	// Two players on opposite sides of the wall see each other if their y add up to over 0.
	m := compiled(t, hall(0, 0))
	type frame struct {
		viewer, other                float32 // each one's y
		viewerBit, otherBit, skipped bool
	}
	for name, c := range map[string]struct {
		frames []frame
		want   bool
	}{
		"hidden all along":                    {[]frame{{other: -60}, {other: -40}}, false},
		"gone by the second":                  {[]frame{{other: 10}, {other: -60}}, true},
		"gone since the one before":           {[]frame{{other: 10}, {other: -60}, {other: -60}}, false},
		"gone since a skipped frame":          {[]frame{{other: 10}, {other: -60, skipped: true}, {other: -60}}, true},
		"in sight only in a skipped frame":    {[]frame{{other: -60}, {other: 10, skipped: true}, {other: -60}}, false},
		"teleported out of sight":             {[]frame{{other: 10}, {other: -400, otherBit: true}}, true},
		"teleported into sight":               {[]frame{{other: -400}, {other: 10, otherBit: true}}, true},
		"the viewer has drawn back":           {[]frame{{viewer: 90, other: -60}, {other: -60}}, true},
		"the viewer has teleported from near": {[]frame{{viewer: 30, other: -60}, {viewer: -400, other: -60, viewerBit: true}}, true},
		"the viewer has teleported from far":  {[]frame{{viewer: -300, other: -60}, {viewer: -400, other: -60, viewerBit: true}}, false},
	} {
		in := lookahead.NewInterest(m)
		for _, f := range c.frames {
			in.SetClient(0, lookahead.Client{Hindsight: true, Interval: 100 * ms, Skipped: f.skipped})
			in.SetPose(0, lookahead.Pose{TeleportBit: f.viewerBit})
			in.SetPose(1, lookahead.Pose{Gun: 1, TeleportBit: f.otherBit})
			in.Update([]lookahead.Player{standing(-500, f.viewer), standing(500, f.other)})
		}
		if in.Wants(0, 1) != c.want {
			t.Errorf("%s: %v", name, in.Why(0, 1))
		}
	}
}

func TestNobodyIsDrawnAcrossATeleport(t *testing.T) {
	// Two walls leave a slit that looks along y = 0, and the player goes from one side of it to the other.
	b := hall(-32, 0)
	b.Box(v{-4, 32, 0}, v{4, 512, 1024}, testmap.Stone)
	m := compiled(t, b)
	for _, teleported := range []bool{false, true} {
		in := lookahead.NewInterest(m)
		in.SetClient(0, instant)
		in.SetPose(1, unarmed)
		in.Update([]lookahead.Player{standing(-900, 0), standing(300, -400)})
		in.SetPose(1, lookahead.Pose{Gun: 1, TeleportBit: teleported})
		in.Update([]lookahead.Player{standing(-900, 0), standing(300, 400)})
		if in.Wants(0, 1) == teleported {
			t.Errorf("teleported is %v: %v", teleported, in.Why(0, 1))
		}
	}
}
