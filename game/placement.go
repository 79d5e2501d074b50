package game

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// An item is a cube that the game drops onto whatever is under any part of it.
const (
	ItemRadius = 15
	ItemFall   = 4096 // the farthest that it drops
)

// Placement tests spawn points and items against a map's brushes, as the game does when a
// match starts.
type Placement struct {
	profile Profile
	player  grid.Player
	brushes []placedBrush
	curves  []geom.Box // round each patch that carries a player
}

// placedBrush is a brush of the world or of an entity, where it is when a match starts.
type placedBrush struct {
	*bsp.Brush
	offset   mgl32.Vec3
	contents bsp.Contents
	owner    entity.Entity // has no class for the world
	hurts    bool          // it is a trigger that always hurts
	kills    bool          // and does so at once
	moves    bool          // it is a teleporter or a pad
}

// NewPlacement prepares the tests for a map. It takes the same arguments as [FindTerrain].
func NewPlacement(m *bsp.Map, profile string, player grid.Player) (*Placement, error) {
	l, err := newLevel(m, profile)
	if err != nil {
		return nil, err
	}
	p := &Placement{profile: l.profile, player: player}
	p.add(l, &l.Models[0], placedBrush{contents: bsp.StopsPlayers | bsp.Liquid})
	for e := range l.brushEntities {
		const startsOff = 1 // a spawn flag of trigger_hurt
		b := placedBrush{
			offset: e.Origin(), owner: describe(l.Map, e.Entity), moves: len(l.effectsOf(e, player)) > 0,
			kills: l.kills(e), hurts: e.does == hurts && !e.Flag(startsOff) && l.isAlwaysOn(e),
		}
		if shift, isSolid := l.restOf(e); isSolid {
			b.offset, b.contents = b.offset.Add(shift), bsp.StopsPlayers
		}
		p.add(l, e.model, b)
	}
	return p, nil
}

// add adds a model's brushes, each like a pattern. Of their contents, only the pattern's count.
func (p *Placement) add(l *level, model *bsp.Model, pattern placedBrush) {
	for i := range model.Brushes {
		b := pattern
		b.Brush, b.contents = &model.Brushes[i], b.contents&l.Materials[model.Brushes[i].Material].Contents
		p.brushes = append(p.brushes, b)
	}
	for _, patch := range model.Patches {
		if pattern.contents&l.Materials[patch.Material].Contents&bsp.StopsPlayers != 0 {
			p.curves = append(p.curves, geom.BoxAround(patch.Points...).Moved(pattern.offset))
		}
	}
}

// restOf returns how far from where it was compiled a solid entity stands when a match starts.
// It is false for a trigger, and for a mover that never stands still.
func (l *level) restOf(e brushEntity) (shift mgl32.Vec3, isSolid bool) {
	if e.Class == "func_plat" || e.Class == "func_door" && e.Flag(startOpenFlag) {
		_, shift = travelOf(e)
		return shift, true
	}
	return shift, l.isFixture(e) || e.Class == "func_door" || e.Class == "func_button" || e.does == static && l.profile.quakeEntities
}

// column returns the least and the greatest height to which a box can be raised and touch the
// brush. The game tests a box against each side of a brush, and touching counts as inside.
func (b *placedBrush) column(box geom.Box) (low, high float32, touches bool) {
	box = box.Moved(b.offset.Mul(-1))
	if box.Min[0] > b.Max[0] || box.Max[0] < b.Min[0] || box.Min[1] > b.Max[1] || box.Max[1] < b.Min[1] {
		return 0, 0, false
	}
	low, high = b.Min[2]-box.Max[2], b.Max[2]-box.Min[2]
	for _, side := range b.Sides[axialSides:] {
		normal := side.Plane.Normal
		clearance := vec.Dot(normal, box.Centre()) - vec.Dot(vec.Abs(normal), box.Half()) - side.Plane.Dist
		switch {
		case normal[2] > 0:
			high = min(high, -clearance/normal[2])
		case normal[2] < 0:
			low = max(low, -clearance/normal[2])
		case clearance > 0:
			return 0, 0, false
		}
	}
	return low, high, low <= high
}

// meets reports whether a box that belongs to e touches the brush while it drops by some distance.
func (b *placedBrush) meets(e entity.Entity, box geom.Box, drop float32) bool {
	low, high, touches := b.column(box)
	return touches && low <= 0 && high >= -drop && e.GameTypes()&b.owner.GameTypes() != 0
}

// first returns the first brush that passes a test and that [placedBrush.meets] a box, or nil.
func (p *Placement) first(e entity.Entity, box geom.Box, drop float32, test func(*placedBrush) bool) *placedBrush {
	for i := range p.brushes {
		if b := &p.brushes[i]; test(b) && b.meets(e, box, drop) {
			return b
		}
	}
	return nil
}

// Flaw returns what is wrong with the place of a spawn point, a flag or an item, as the rest
// of a sentence about it, such as "is in lava". It is "" if nothing is.
func (p *Placement) Flaw(e entity.Entity) string {
	switch {
	case e.Kind == entity.Spawn:
		return p.flawOfSpawn(e)
	case e.Falls() && p.profile.quakeEntities: // other games' items have other sizes, or are moved clear
		cube := geom.BoxAround(e.Origin).Grown(ItemRadius)
		if b := p.first(e, cube, 0, func(b *placedBrush) bool { return b.contents&bsp.Solid != 0 }); b != nil {
			return "is in " + b.name() + ", so the game deletes it"
		}
	}
	return ""
}

func (b *placedBrush) name() string {
	if b.owner.Class == "" {
		return "solid"
	}
	return "a " + b.owner.Class
}

// fastFrames is the frames a second at which most people play.
const fastFrames = 125

func (p *Placement) flawOfSpawn(e entity.Entity) string {
	// A player gets out of a brush if a single move takes them clear of it. They can crouch, step
	// up, and go as far as they run in one frame. So they are stuck only if this smaller box is in it.
	stride := p.profile.Speed / fastFrames
	core := p.player.Crouching().Padded(mgl32.Vec3{-stride, -stride}).Moved(OriginAt(e))
	core.Max[2] -= geom.Skin // they drop from a ceiling that they only touch
	core.Min[2] = min(core.Min[2]+p.player.Step, core.Max[2])
	// A door opens for them.
	if b := p.first(e, core, 0, func(b *placedBrush) bool { return b.contents&bsp.StopsPlayers != 0 && b.owner.Class != "func_door" }); b != nil {
		return "is in " + b.name() + ", so a player there cannot move"
	}

	body := p.player.Standing().Moved(OriginAt(e))
	drop := p.dropOf(e, core, body)
	// The game looks for liquid at a point just over the feet.
	feet := geom.BoxAround(OriginAt(e).Add(mgl32.Vec3{0, 0, p.player.Bottom + 1 - drop}))
	switch {
	case p.first(e, body, drop, func(b *placedBrush) bool { return b.kills }) != nil:
		return "puts a player in a trigger that kills"
	case p.first(e, body, drop, func(b *placedBrush) bool { return b.moves }) != nil:
		return ""
	case p.first(e, feet, 0, func(b *placedBrush) bool { return b.contents&bsp.Lava != 0 }) != nil:
		return "puts a player in lava"
	case p.first(e, feet, 0, func(b *placedBrush) bool { return b.contents&bsp.Slime != 0 }) != nil:
		return "puts a player in slime"
	case p.first(e, body.Moved(mgl32.Vec3{0, 0, -drop}), 0, func(b *placedBrush) bool { return b.hurts }) != nil:
		return "puts a player in a trigger that hurts"
	}
	return ""
}

// dropOf returns how far a player falls from a spawn point before something may stop them: a
// floor, water, a pad or a teleporter. The top of a curve's bounds stands for the curve.
func (p *Placement) dropOf(e entity.Entity, core, body geom.Box) float32 {
	drop := float32(ItemFall)
	for i := range p.brushes {
		b := &p.brushes[i]
		if b.contents&(bsp.StopsPlayers|bsp.Water) == 0 && !b.moves || !b.meets(e, body, drop) {
			continue
		}
		// A wall that the player only brushes against does not hold them up.
		if _, high, _ := b.column(body); high <= p.player.Step || b.meets(e, core, 0) {
			drop = max(-high, 0)
		}
	}
	for _, curve := range p.curves {
		if fall := (geom.Box{Min: body.Min.Sub(mgl32.Vec3{0, 0, drop}), Max: body.Max}); fall.Touches(&curve) {
			drop = max(body.Min[2]-curve.Max[2], 0)
		}
	}
	return drop
}

// LavaOf returns the bounds of a map's brushes of lava and slime.
func LavaOf(m *bsp.Map) (pools []entity.Pool) {
	const most = 4096 // keeps a header small
	for _, b := range m.Models[0].Brushes {
		if m.Materials[b.Material].Contents&(bsp.Lava|bsp.Slime) != 0 && len(pools) < most {
			pools = append(pools, entity.Pool{Min: b.Min, Max: b.Max})
		}
	}
	return pools
}
