package lookahead

import (
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/lookahead/internal/screen"
	"github.com/sightgrid/sightgrid/lookahead/internal/travel"
	"github.com/sightgrid/sightgrid/matrix"
)

// A client draws what lies between its last two updates. With hindsight, fog decides for
// that stretch once both of its ends are known. So it keeps a history for each viewer.

// A history is what a client's last two updates say.
type history struct {
	earlier, latest facts   // of the viewer
	trails          []trail // of each player

	latestShut matrix.DoorSet // the doors that were closed in the latest update
	shut       matrix.DoorSet // those that can be relied on
	anyShut    bool
}

// closed returns the doors that stay closed on the client's screen, or nil if there are none.
func (h *history) closed() *matrix.DoorSet {
	if !h.anyShut {
		return nil
	}
	return &h.shut
}

// A mark is where one update shows a player.
type mark struct {
	playing, unplaced, teleportBit bool
	origins                        geom.Box
	gun                            float32
}

// A trail is one player in a client's last two updates.
type trail struct {
	from, to mark
	torso    screen.Torso
}

// Quake III rounds the origins that it sends to whole units.
const originRounding = 1

func (in *Interest) markOf(s *subject) mark {
	if !s.playing() {
		return mark{}
	}
	m := mark{true, !s.sane(), s.TeleportBit, geom.BoxAround(s.Origin).Grown(originRounding), s.Gun}
	if s.Age > 0 && !m.unplaced {
		// The server may send a guess at where they have got to since.
		s.legs = in.appendJourney(s.legs[:0], &s.work, &s.facts, in.ahead(s.Age), nil)
		m.origins.Add(&s.legs[0].Box)
		m.unplaced = s.legs[0].Anywhere
	}
	return m
}

// remember adds this Update to a viewer's history.
func (in *Interest) remember(viewer *subject, shut *matrix.DoorSet) {
	viewer.earlier, viewer.latest = viewer.latest, viewer.facts
	if !viewer.watching() {
		viewer.trails = viewer.trails[:0]
		return
	}
	viewer.trails = resizedAfresh(viewer.trails, len(in.subjects))
	for i := range viewer.trails {
		t, s := &viewer.trails[i], &in.subjects[i]
		t.from, t.to = t.to, s.mark
		angles := screen.Angles{Yaw: s.Yaw, Pitch: s.Pitch, HasYaw: s.HasYaw && s.playing(), HasPitch: s.HasPitch && s.playing()}
		t.torso.Follow(angles, seconds(clampedLag(viewer.Interval)))
	}

	// A door that has only just shut is still drawn ajar between the two updates.
	viewer.shut, viewer.anyShut = matrix.DoorSet{}, false
	for i := range in.matrix.Doors {
		if door := matrix.DoorAt(i); shut.Has(door) && (!viewer.Hindsight || viewer.latestShut.Has(door)) {
			viewer.shut.Add(door)
			viewer.anyShut = true
		}
	}
	viewer.latestShut = in.closed
}

// withPath adds to a player's journey the stretch that a client draws from their earlier
// mark. That is a straight line, unless they have teleported. Then they stand still at
// the earlier mark until the later update takes over.
func (in *Interest) withPath(legs []travel.Leg, work *matrix.Work, from, to *mark) []travel.Leg {
	origins := to.origins
	switch {
	case !from.playing:
	case from.unplaced:
		legs[0].Anywhere = true
	case from.teleportBit != to.teleportBit:
		legs = append(legs, in.bound.Path(work, from.origins))
	default:
		origins.Add(&from.origins)
	}
	legs[0] = in.joined(legs[0], work, origins)
	return legs
}

// gunSince covers the gun of either update, since a player may have changed it.
func (t *trail) gunSince() geom.Box {
	gun := t.torso.GunSince(t.to.gun)
	if t.from.playing && t.from.gun != t.to.gun {
		gun.Add(new(t.torso.GunSince(t.from.gun)))
	}
	return gun
}

// withEarlierView adds to a viewer's journey what their client does with its earlier
// update. After a teleport it goes on predicting from that one. Otherwise it predicts from
// the later one, or, if it does not predict, moves its camera straight between the two.
func (in *Interest) withEarlierView(legs []travel.Leg, s *subject) []travel.Leg {
	switch was := &s.earlier; {
	case !was.watching():
	case !was.sane():
		legs[0].Anywhere = true
	case was.TeleportBit != s.TeleportBit:
		interval := s.Interval
		if interval <= 0 {
			interval = MaxLook
		}
		legs = in.appendJourney(legs, &s.work, was, in.ahead(was.Age, interval, s.Latency, s.Prediction), &s.Client)
	default:
		legs[0] = in.joined(legs[0], &s.work, geom.BoxAround(was.Origin))
	}
	return legs
}

// earlierCamera returns how far the view strayed in the earlier update, if that is being decided.
func (s *subject) earlierCamera() float32 {
	if !s.Hindsight {
		return 0
	}
	return s.earlier.Camera
}

// joined returns a leg that also holds the straight paths to its start from some origins.
func (in *Interest) joined(leg travel.Leg, work *matrix.Work, origins geom.Box) travel.Leg {
	origins.Add(&leg.From)
	path := in.bound.Path(work, origins)
	leg.Add(&path.Box)
	leg.From, leg.Floor = path.From, min(leg.Floor, path.Floor)
	return leg
}
