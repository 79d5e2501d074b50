package plan

import (
	"strconv"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game/entity"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/review/survey"
)

// LandmarkKind is what a landmark stands for.
type LandmarkKind uint8

// The kinds of landmark, in the order in which they are drawn.
const (
	Item LandmarkKind = iota
	Pad
	Teleporter
	TeleporterExit
	Spawn
	Objective
	Flag
)

var entityKinds = map[entity.Kind]LandmarkKind{entity.Item: Item, entity.Spawn: Spawn, entity.Objective: Objective, entity.Flag: Flag}

// NoCell stands for the cell of a place that no player can reach.
const NoCell = survey.NoCell

// Landmark is a place that is drawn with a symbol.
type Landmark struct {
	Kind LandmarkKind `json:"kind"`
	Cell grid.CellID  `json:"cell"` // of a player there
	At   mgl32.Vec3   `json:"at"`   // at the cell's height, so that both are in one storey
	To   mgl32.Vec3   `json:"to"`   // where it sends a player; At if nowhere
	Name string       `json:"name"` // a teleporter shares it with its exit

	entity.Entity // if it is one
}

// Landmarks returns the entities, and the grid's jump pads and teleporters. A file
// that is too old to list entities still has its spawn points.
func (p *Plan) Landmarks(entities []entity.Entity) []Landmark {
	var marks []Landmark
	add := func(kind LandmarkKind, at mgl32.Vec3, cell grid.CellID) *Landmark {
		at = p.onCell(at, cell)
		marks = append(marks, Landmark{Kind: kind, Cell: cell, At: at, To: at})
		return &marks[len(marks)-1]
	}
	if len(entities) == 0 {
		for _, spawn := range p.Spawns {
			add(Spawn, spawn.Origin, spawn.Cell).Entity = entity.Entity{Class: "spawn point", Origin: spawn.Origin, Kind: entity.Spawn}
		}
	}
	for i, cell := range survey.CellsOf(p.Grid, entities) {
		add(entityKinds[entities[i].Kind], entities[i].Origin, cell).Entity = entities[i]
	}
	for _, pad := range p.Pads {
		at := p.Foot(pad.Min, pad.Max)
		add(Pad, at, p.CellAt(at)).To = p.Origin(pad.To)
	}
	exits := map[grid.CellID]Landmark{}
	for _, teleporter := range p.Teleporters {
		if _, found := exits[teleporter.To]; !found {
			exit := add(TeleporterExit, teleporter.Destination, teleporter.To)
			exit.Name = strconv.Itoa(len(exits) + 1)
			exits[teleporter.To] = *exit
		}
		at := p.Foot(teleporter.Min, teleporter.Max)
		entrance := add(Teleporter, at, p.CellAt(at))
		entrance.To, entrance.Name = exits[teleporter.To].At, exits[teleporter.To].Name
	}
	return marks
}

// CellAt returns the cell of a player at an origin, or the floor under one who is
// in the air, or NoCell.
func (p *Plan) CellAt(origin mgl32.Vec3) grid.CellID {
	if cell, found := p.LocateFloor(origin).Best(); found {
		return cell
	}
	return NoCell
}

// Foot returns the origin of a player who stands at the bottom of a box.
func (p *Plan) Foot(low, high mgl32.Vec3) mgl32.Vec3 {
	at := low.Add(high).Mul(0.5).Vec2().Vec3(low[2] - p.Player.Bottom)
	return p.onCell(at, p.CellAt(at))
}

// onCell moves a point to a cell's height.
func (p *Plan) onCell(at mgl32.Vec3, cell grid.CellID) mgl32.Vec3 {
	if cell == NoCell {
		return at
	}
	return at.Vec2().Vec3(p.Height(cell))
}
