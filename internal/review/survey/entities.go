package survey

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/say"
)

// NoCell is the cell of a place where no player can stand.
const NoCell grid.CellID = -1

// Entity is a spawn point, flag, objective or item, and how exposed it is.
type Entity struct {
	entity.Entity
	Cell grid.CellID `json:"-"` // where a player stands at it, or NoCell
	// Exposure is the share of the floor that sees Eye, which is that cell's eye. Both
	// are nil if it has no cell.
	Exposure *float64    `json:"exposure"`
	Eye      *mgl32.Vec3 `json:"eye,omitempty"`
}

// IsStranded reports whether the entity has no cell, although it should rest on a floor.
func (e Entity) IsStranded() bool { return e.Cell == NoCell && !e.Suspended && !e.Given }

// Place finds the cell and the exposure of each entity. They need not be the matrix's own.
func (s *Survey) Place(entities []entity.Entity) []Entity {
	placed := make([]Entity, len(entities))
	for i, cell := range CellsOf(s.Matrix.Grid, entities) {
		placed[i] = s.inCell(entities[i], cell)
	}
	return placed
}

func (s *Survey) inCell(e entity.Entity, cell grid.CellID) Entity {
	if cell == NoCell {
		return Entity{Entity: e, Cell: cell}
	}
	return Entity{e, cell, new(s.Exposure(cell)), &s.Matrix.Grid.Cells[cell].Eye}
}

// IsNudge reports whether an entity has moved, but by less than half a player's width. A player
// there then sees and is seen much as before.
func IsNudge(from, to entity.Entity, player grid.Player) bool {
	moved := to.Origin.Sub(from.Origin).Len()
	return moved > 0 && moved < player.HalfWidth
}

// Follow returns one of this survey's entities as it is best compared with its twin in a later
// version of the map. A nudge can take an entity into the next cell, whose eye is a whole pitch
// away, and its figures would then jump. So the old entity is measured from that cell too.
func (s *Survey) Follow(e Entity, later *Survey, twin Entity) Entity {
	if e.Cell != NoCell && twin.Cell != NoCell && IsNudge(e.Entity, twin.Entity, s.Matrix.Grid.Player) {
		if cell := s.CellLike(later, twin.Cell); cell != NoCell {
			return s.inCell(e.Entity, cell)
		}
	}
	return e
}

// CellLike returns the cell that stands where a cell of another version of the map does,
// or NoCell.
func (s *Survey) CellLike(other *Survey, cell grid.CellID) grid.CellID {
	g, like, best := s.Matrix.Grid, &other.Matrix.Grid.Cells[cell], NoCell
	nearest := g.Pitch
	for _, id := range g.InColumn(like.Coord) {
		if distance := g.Cells[id].Eye.Sub(like.Eye).Len(); distance < nearest {
			best, nearest = id, distance
		}
	}
	return best
}

// Label names an entity in a sentence, such as "item_quad at 128,0,24". Files of format
// version 1 kept only spawn points, without classes.
func Label(e entity.Entity) string {
	return fmt.Sprintf("%.64s at %s", say.Printable(cmp.Or(e.Class, "spawn point")), say.Position(e.Origin))
}

// powerups are the items besides weapons that players plan their routes round, in
// Quake III, Team Arena, Xonotic and Warsow.
var powerups = strings.Fields(`item_quad item_enviro item_haste item_invis item_regen item_flight item_health_mega item_armor_body
	item_guard item_scout item_doubler item_ammoregen item_strength item_shield item_invincible item_warshell`)

// IsWeapon reports whether players can pick e up as a weapon.
func IsWeapon(e entity.Entity) bool { return strings.HasPrefix(e.Class, "weapon_") && !e.Given }

// IsPrize reports whether e is a weapon or a powerup.
func IsPrize(e entity.Entity) bool {
	return IsWeapon(e) || slices.Contains(powerups, e.Class) && !e.Given
}

// where returns the entities that have a cell and pass a test.
func (s *Survey) where(keep func(entity.Entity) bool) []Entity {
	return slices.DeleteFunc(slices.Clone(s.Entities), func(e Entity) bool { return e.Cell == NoCell || !keep(e.Entity) })
}

func isSpawn(e entity.Entity) bool { return e.Kind == entity.Spawn }

func cellsIn(entities []Entity) []grid.CellID {
	cells := make([]grid.CellID, len(entities))
	for i, e := range entities {
		cells[i] = e.Cell
	}
	return cells
}
