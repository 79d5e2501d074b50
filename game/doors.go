package game

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
	"github.com/sightgrid/sightgrid/raycast"
)

// Door is a door, or a team of doors that move together. It is closed when it
// stands still where the map was compiled with it.
type Door struct {
	Models          []int  // the N of each entity's model "*N"; the first leads the team
	Name            string // its targetname, else its team, else ""
	grid.Box               // round it when closed
	OpensOnApproach bool
	StartsOpen      bool    // it rests open, and closes when triggered
	Seconds         float32 // to open fully
	Closed          raycast.Geometry

	placed []placement // the models in Closed
}

// The game's defaults for a func_door.
const (
	startOpenFlag = 1
	doorSpeed     = 400
	defaultLip    = 8 // how much of it stays in view when open; a func_plat has one too
)

// maxDoors is as many entities as the engine has room for.
const maxDoors = 1024

func findDoors(l *level, c *collector) []Door {
	teams := doorTeams(l)
	if len(teams) > maxDoors {
		c.err = fmt.Errorf("%w: %d doors, and the limit is %d", bsp.ErrLimit, len(teams), maxDoors)
		return nil
	}
	var doors []Door
	for _, team := range teams {
		leader := team[0]
		door := Door{
			Name:            cmp.Or(leader.Text("targetname"), leader.Text("name"), leader.Text("team")),
			OpensOnApproach: leader.Int("health", 0) == 0,
			StartsOpen:      leader.Flag(startOpenFlag),
		}
		var corners []mgl32.Vec3
		for _, e := range team {
			door.Models = append(door.Models, e.number)
			corners = append(corners, e.bounds().Min, e.bounds().Max)
			door.Seconds = max(door.Seconds, l.secondsToOpen(e))
			// The game moves any member's name to the leader.
			door.OpensOnApproach = door.OpensOnApproach && len(l.namesOf(e.Entity)) == 0
			// A member may be absent, or open while the others are closed. Games differ
			// on whether a rotating door's angles turn it away from where it was compiled.
			inStep := len(team) == 1 || inEveryGameType(e.Entity) && e.Flag(startOpenFlag) == door.StartsOpen
			if inStep && !l.script.mayChange(e.Entity) && !c.isUnseen(e.model) && (e.does == slidingDoor || e.Angles() == mgl32.Vec3{}) {
				c.add(&door.Closed, *e.model, e.Origin())
				door.placed = append(door.placed, placement{e.number, e.Origin()})
			}
		}
		door.Box = geom.BoxAround(corners...)
		doors = append(doors, door)
	}
	return doors
}

// isUnseen reports whether sight passes through a model because no part of it is
// drawn, as with a door of caulk.
func (c *collector) isUnseen(model *bsp.Model) bool {
	drawn := func(material int32) bool {
		return isDrawn(c.materials[material]) && c.materials[material].Name != noShader
	}
	return c.rule == Sight && !slices.ContainsFunc(model.Patches, func(p bsp.Patch) bool { return drawn(p.Material) }) &&
		!slices.ContainsFunc(model.Brushes, func(b bsp.Brush) bool {
			return slices.ContainsFunc(b.Sides, func(s bsp.Side) bool { return drawn(s.Material) })
		})
}

// doorTeams groups a map's doors by their team key, in the order of the file.
func doorTeams(l *level) [][]brushEntity {
	var teams [][]brushEntity
	byName := map[string]int{}
	for e := range l.brushEntities {
		if e.does != slidingDoor && e.does != turningDoor {
			continue
		}
		name := e.Text("team")
		if i, ok := byName[name]; ok && name != "" {
			teams[i] = append(teams[i], e)
			continue
		}
		byName[name] = len(teams)
		teams = append(teams, []brushEntity{e})
	}
	return teams
}

// doorTravel returns which way a door slides open, and how far.
func doorTravel(e brushEntity) (way mgl32.Vec3, distance float32) {
	way = direction(e.Entity)
	return way, vec.Dot(vec.Abs(way), e.model.Max.Sub(e.model.Min)) - e.Float("lip", defaultLip)
}

func (l *level) secondsToOpen(e brushEntity) float32 {
	speed := e.Float("speed", 0)
	switch {
	case e.does == slidingDoor:
		_, distance := doorTravel(e)
		return mgl32.Abs(distance) / max(1, cmp.Or(speed, doorSpeed))
	case l.profile.turnSpeed == 0:
		return cmp.Or(mgl32.Abs(speed), 1000) / 1000 // the key is in milliseconds
	default:
		degrees := cmp.Or(e.Float("rotatorangle", 0), e.Float("distance", 0), e.Angles()[1], 90)
		return mgl32.Abs(degrees) / max(1, cmp.Or(mgl32.Abs(speed), l.profile.turnSpeed))
	}
}
