package lookahead

import (
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/lookahead/internal/screen"
	"github.com/sightgrid/sightgrid/lookahead/internal/travel"
	"github.com/sightgrid/sightgrid/matrix"
)

// Interest is fog of war: it tells a server which players each client must be
// sent. What a client is never sent, no wall hack can show. The idea is the
// "selective visual field updating" of Lonapalawong and Davison, "Improving
// response time in a client/server 3D mobile game" (2007).
//
// In each frame, describe the clients with [Interest.SetClient], pass the players to
// [Interest.Update], and ask [Interest.Wants] about each pair. The other calls are optional,
// and let more players be withheld.
//
// A player is withheld only if it is proven that their body, gun and shadow stay off the
// client's screen until the update is replaced, whatever either of the two does. The
// matrix knows nothing of sound, so the server must still play a withheld player's. An
// Interest is not safe for concurrent use.
type Interest struct {
	// Horizon is further time to look ahead for every client, on top of its own lag.
	// It is 0 at first.
	Horizon time.Duration
	// MaxLag is the most that a player's Age and a client's Latency and Prediction count for
	// together, since a cheater can feign them all. It is [DefaultMaxLag] at first.
	MaxLag time.Duration
	// Movement is how quickly players gain speed. It starts as the matrix's, and a mod with
	// physics of its own changes it. While it is not valid, everyone is sent.
	Movement grid.Movement
	// Gravity is the game's at present, in units a second squared. It starts as the map's.
	Gravity float32

	matrix *matrix.Matrix
	bound  *travel.Bound
	bodies map[int][]travel.Body // by Layer

	// These are as the server has set them, for the next Update.
	clients []Client
	poses   []Pose
	closed  matrix.DoorSet

	// These are as of the last Update.
	horizon, maxLag time.Duration
	subjects        []subject       // empty while there is no fog
	memories        []screen.Memory // by viewer and other
}

const (
	// DefaultMaxLag covers a Quake III client with a ping of 250 ms.
	DefaultMaxLag = 400 * time.Millisecond
	// MaxLook caps an Interest's Horizon and MaxLag.
	MaxLook = 2 * time.Second
)

// NewInterest returns an Interest for a match on the matrix's map. Unless
// [matrix.Matrix.ProvesSight], it sends everyone.
func NewInterest(m *matrix.Matrix) *Interest {
	return &Interest{
		MaxLag: DefaultMaxLag, Movement: m.Movement, Gravity: m.Grid.Player.Gravity,
		matrix: m, bound: travel.NewBound(m), bodies: map[int][]travel.Body{},
	}
}

// SetClient describes a player's connection, for the following Updates. Until then they
// get the most lag that is allowed for.
func (in *Interest) SetClient(player int, client Client) {
	in.clients = with(in.clients, player, client)
}

// SetPose describes a player further, for the following Updates.
func (in *Interest) SetPose(player int, pose Pose) { in.poses = with(in.poses, player, pose) }

// SetClosedDoors says which doors are fully shut, for the following Updates. At
// first none is. A door that a player is about to reach counts as open.
func (in *Interest) SetClosedDoors(closed matrix.DoorSet) { in.closed = closed }

// mostMemories is enough for 256 players. More have to share, which costs only time.
const mostMemories = 1 << 16

// In a frame, each viewer's proofs may take so much work, and so much more for each player.
// That is several times what they need on real maps, and keeps a contrived one from
// stalling the server. Each viewer has their own, so that none can use up another's.
const viewerWork, workPerPlayer = 2 * matrix.MaxWork, 512

// Update takes the players of a frame. players[i] is client i, and a player's index must
// stay the same from call to call.
func (in *Interest) Update(players []Player) {
	in.horizon, in.maxLag = clampedLag(in.Horizon), clampedLag(in.MaxLag)
	in.bound.Movement, in.bound.Gravity = in.Movement, in.Gravity
	if !in.matrix.ProvesSight() || in.Movement.Validate() != nil || !(in.Gravity >= 0 && in.Gravity <= grid.MaxCoordinate) {
		players = nil
	}
	in.subjects = resizedAfresh(in.subjects, len(players))
	in.memories = resized(in.memories, min(len(players)*len(players), mostMemories))
	in.findBodies(players)
	for i := range players {
		in.subjects[i].work = viewerWork + matrix.Work(workPerPlayer*len(players))
		in.observe(&in.subjects[i], &facts{players[i], at(in.clients, i), at(in.poses, i)})
	}
	staying := in.doorsStayingShut()
	for i := range in.subjects {
		if viewer := &in.subjects[i]; !viewer.Skipped {
			in.remember(viewer, &staying)
		}
	}
}

// Wants reports whether viewer's client must be sent other, as of the last Update.
//
// It must if that Update did not have one of the two, or if there has been none. Teammates
// are always sent, and so is a player with a NaN or no cell, who is also sent everyone. An
// Absent player is never sent, and is sent nobody unless their Client is Spectating. For a
// spectator who follows a player, ask about that player.
//
// The work is done here and not in Update, so a server saves time by not asking about
// players whom it would leave out anyway, such as those outside its PVS.
func (in *Interest) Wants(viewer, other int) bool { return in.Why(viewer, other).Sent() }

// Why is Wants with the reason. [FogReason.Sent] gives Wants' answer.
func (in *Interest) Why(viewer, other int) FogReason {
	count := len(in.subjects)
	if uint(viewer) >= uint(count) || uint(other) >= uint(count) || in.subjects[viewer].Skipped {
		return SentWithoutFog
	}
	a, b := &in.subjects[viewer], &in.subjects[other]
	switch {
	case !a.watching() || !b.playing():
		return WithheldAbsent
	case a == b || a.Team != 0 && a.Team == b.Team:
		return SentTeammate
	case a.unplaced || b.unplaced:
		return SentUnplaced
	case in.cellsSee(a, b):
		return SentForBody
	case a.work == 0:
		return SentOverBudget
	}
	view, figure := in.viewOf(a), in.figureOf(b, a, &a.trails[other])
	if len(view) == 0 || len(figure) == 0 {
		return SentUnplaced
	}
	memory := &in.memories[(viewer*count+other)%len(in.memories)]
	if part, shows := figure[0].MayShow(in.matrix, &a.work, &view[0], a.closed(), memory); shows {
		return [...]FogReason{screen.Body: SentForBody, screen.Gun: SentForGun, screen.Shadow: SentForShadow}[part]
	}
	for pair := 1; pair < len(view)*len(figure); pair++ {
		if _, shows := figure[pair/len(view)].MayShow(in.matrix, &a.work, &view[pair%len(view)], a.closed(), new(*memory)); shows {
			return SentForLaunch
		}
	}
	return WithheldHidden
}

// cellsSee reports whether the eyes of two players' cells see each other. Those eyes are
// within a moment's run of the players, so a proof would nearly always be a waste of time.
func (in *Interest) cellsSee(a, b *subject) bool {
	return in.matrix.EyesSee(a.cell, b.cell) && in.matrix.VisibleWith(a.cell, b.cell, a.closed())
}

func clampedLag(lag time.Duration) time.Duration { return min(max(lag, 0), MaxLook) }

// ahead returns how long to look ahead for some lags.
func (in *Interest) ahead(lags ...time.Duration) time.Duration {
	var sum time.Duration
	for _, lag := range lags {
		sum += clampedLag(lag)
	}
	return in.horizon + min(sum, in.maxLag)
}
