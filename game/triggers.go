package game

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// Trigger is a teleporter or a jump pad. One with several targets, of which the
// game picks any, is listed once for each, and so is one in several parts.
type Trigger struct {
	Bounds      grid.Box
	Touch       grid.Box // the origins of the players who touch it
	Teleports   bool
	Destination mgl32.Vec3 // of a teleporter
	Velocity    mgl32.Vec3 // of the player as they leave
}

const (
	spectatorsOnly = 1      // a teleporter's spawn flag
	exitSpeed      = 400    // at which a teleporter throws a player out
	pushSpeed      = 1000   // of a push that has no target and no speed key
	fastestThrow   = 50_000 // is beyond any real pad, in units a second
	maxTriggers    = 1024   // is as many entities as the engine has room for
)

var errTriggers = fmt.Errorf("%w: it has more than %d teleporters and jump pads", bsp.ErrLimit, maxTriggers)

// addTriggers adds the ways in which e moves a player who touches it, and reports
// whether there are any.
func (t *Terrain) addTriggers(l *level, e brushEntity) (bool, error) {
	effects := l.effectsOf(e, t.Player)
	if len(effects) == 0 {
		return false, nil
	}
	p := &t.Player
	for _, part := range partsOf(e) {
		for _, effect := range effects {
			effect.Bounds = part
			effect.Touch = swept(part, mgl32.Vec3{-p.HalfWidth, -p.HalfWidth, -p.Top}, mgl32.Vec3{p.HalfWidth, p.HalfWidth, -p.Bottom})
			t.Triggers = append(t.Triggers, effect)
		}
		if len(t.Triggers) > maxTriggers {
			return true, errTriggers
		}
	}
	return true, nil
}

// partsOf returns boxes that cover a trigger. One box round all its brushes would
// take in the gaps between them. One box each would make many pads of a round one
// built from wedges. So brushes share a box where that adds no volume.
func partsOf(e brushEntity) []geom.Box {
	const mostParts = 16
	var parts []geom.Box
	for _, brush := range e.model.Brushes {
		part := geom.Box{Min: brush.Min, Max: brush.Max}.Moved(e.Origin())
		for i := len(parts) - 1; i >= 0; i-- {
			if both := geom.BoxAround(part.Min, part.Max, parts[i].Min, parts[i].Max); volumeOf(both) <= volumeOf(part)+volumeOf(parts[i]) || len(parts) == mostParts {
				part, parts = both, slices.Delete(parts, i, i+1)
				i = len(parts) // the larger box may now join one that it did not
			}
		}
		parts = append(parts, part)
	}
	if len(parts) == 0 {
		return []geom.Box{e.bounds()}
	}
	return parts
}

// effectsOf returns what may happen to a player who touches e, as triggers that
// have no bounds yet.
func (l *level) effectsOf(e brushEntity, player grid.Player) (effects []Trigger) {
	switch {
	case e.does == teleports && !e.Flag(spectatorsOnly):
		return teleportsTo(l.targets(e.Entity))
	case e.does == warps:
		return l.warpsFrom(e, player)
	case e.does == pushes && e.Text("target") == "":
		return aimlessThrow(e.Entity, l.profile.aimlessPush)
	case e.does == pushes && e.Flag(l.profile.linearFlags):
		return straightThrows(e, l.targets(e.Entity))
	case e.does == pushes:
		return throws(centreOf(e.bounds()), l.targets(e.Entity), player.Gravity)
	case e.does != fires:
		return nil
	}
	for _, fired := range l.firedBy(e.Entity) {
		switch targets := l.targets(fired); {
		case fired.Class == "target_teleporter":
			effects = append(effects, teleportsTo(targets)...)
		case fired.Class == "target_push" && len(targets) > 0:
			effects = append(effects, throws(fired.Origin(), targets, player.Gravity)...)
		case fired.Class == "target_push":
			effects = append(effects, aimlessThrow(fired, 1)...)
		}
	}
	return effects
}

func teleportsTo(targets []bsp.Entity) (effects []Trigger) {
	for _, target := range targets {
		effects = append(effects, Trigger{
			Teleports: true, Destination: target.Origin().Add(mgl32.Vec3{0, 0, 1}), Velocity: vec.Scale(direction(target), exitSpeed),
		})
	}
	return effects
}

// throws returns the throws from a point whose apexes are the targets.
func throws(from mgl32.Vec3, targets []bsp.Entity, gravity float32) (effects []Trigger) {
	for _, target := range targets {
		way := target.Origin().Sub(from)
		if way[2] <= 0 {
			continue
		}
		seconds := float32(math.Sqrt(float64(2 * way[2] / gravity)))
		velocity := mgl32.Vec3{way[0] / seconds, way[1] / seconds, float32(gravity * seconds)}
		if vec.Dot(velocity, velocity) <= fastestThrow*fastestThrow {
			effects = append(effects, Trigger{Velocity: velocity})
		}
	}
	return effects
}

func speedOf(e bsp.Entity, scale float32) float32 {
	return mgl32.Clamp(cmp.Or(e.Float("speed", 0), pushSpeed)*scale, -fastestThrow, fastestThrow)
}

// aimlessThrow returns the throw along e's angles, or none if scale is 0.
func aimlessThrow(e bsp.Entity, scale float32) []Trigger {
	if scale == 0 {
		return nil
	}
	return []Trigger{{Velocity: vec.Scale(direction(e), speedOf(e, scale))}}
}

func straightThrows(e brushEntity, targets []bsp.Entity) (effects []Trigger) {
	for _, target := range targets {
		if way := target.Origin().Sub(centreOf(e.bounds())); vec.Length(way) >= 1 {
			effects = append(effects, Trigger{Velocity: vec.Scale(way, speedOf(e.Entity, 1)/vec.Length(way))})
		}
	}
	return effects
}

// isAlwaysOn reports whether a trigger acts on every player in every match. The
// keys below limit it to one team or to a time.
func (l *level) isAlwaysOn(e brushEntity) bool {
	return l.isPermanent(e.Entity) && !hasAnyKey(e.Entity, "team", "gameteam", "life")
}

// kills reports whether e kills whoever touches it, whenever they do.
func (l *level) kills(e brushEntity) bool {
	const (
		deadly    = 100 // the damage, each tenth of a second, that nobody walks through
		startsOff = 1
		fallDeath = -1
	)
	switch p, damage := &l.profile, e.Float("dmg", 0); {
	case e.does == hurts:
		fatal := cmp.Or(damage, p.hurt) >= deadly || p.fallKills && damage == fallDeath || e.Flag(p.killFlags)
		return fatal && !e.Flag(startsOff|p.onceFlag) && l.isAlwaysOn(e)
	case e.Class == "trigger_multiple" && e.Int("spawnflags", 0) == 0: // its flags would limit it to one team
		return l.isAlwaysOn(e) && slices.ContainsFunc(l.targets(e.Entity), func(target bsp.Entity) bool {
			return target.Class == "target_kill" || target.Class == "game_kill"
		})
	}
	return false
}
