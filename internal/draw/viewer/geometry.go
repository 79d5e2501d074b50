package viewer

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/internal/draw/plan"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/matrix"
)

// wall is a [plan.Section] and the heights at which the map has it. An upright wall
// has the same section in many layers of cubes, and need be drawn only once.
type wall struct {
	Heights []int32   `json:"heights"` // from the lowest
	Corners []float32 `json:"corners"` // the x and y of each
}

// solid is what lies behind all its planes, each a normal and a distance.
type solid []mgl32.Vec4

func boxSolid(low, high mgl32.Vec3) (s solid) {
	for axis := range low {
		var normal mgl32.Vec3
		normal[axis] = 1
		s = append(s, normal.Vec4(high[axis]+geom.Skin), normal.Mul(-1).Vec4(geom.Skin-low[axis]))
	}
	return s
}

// addMap adds all that the matrix alone cannot tell.
func (d *model) addMap(m *matrix.Matrix, p *plan.Plan, occluders *game.Occluders) error {
	terrain, err := game.FindTerrain(occluders.Map, m.Profile, p.Player)
	if err != nil {
		return err
	}
	room := plan.NewRoom(p, m.Doors, terrain)
	d.Stands = make([]*mgl32.Vec3, len(p.Cells))
	for id := range d.Stands {
		if origin, found := room.Near(grid.CellID(id)); found {
			d.Stands[id] = &origin
		}
	}

	d.Walls = wallsOf(p.Sections(occluders.World))

	for _, of := range occluders.Doors {
		id, found := m.DoorOfModel(of.Models[0])
		if !found || d.Doors[id.Index()].Exact || len(of.Closed.Meshes) > 0 {
			continue
		}
		door := &d.Doors[id.Index()]
		door.Solids, door.Exact = make([]solid, len(of.Closed.Brushes)), true
		for i, brush := range of.Closed.Brushes {
			for _, plane := range brush.Planes {
				door.Solids[i] = append(door.Solids[i], plane.Normal.Vec4(plane.Dist+geom.Skin))
			}
		}
	}
	return nil
}

func wallsOf(sections []plan.Section) []wall {
	slices.SortStableFunc(sections, func(a, b plan.Section) int { return cmp.Compare(a.Z, b.Z) })
	walls, numbers := []wall{}, map[string]int{}
	for _, section := range sections {
		var corners []float32
		for _, corner := range section.Corners {
			corners = append(corners, float32(whole(4*corner[0]))/4, float32(whole(4*corner[1]))/4)
		}
		key := fmt.Sprint(corners)
		if _, found := numbers[key]; !found {
			numbers[key], walls = len(walls), append(walls, wall{Corners: corners})
		}
		w := &walls[numbers[key]]
		w.Heights = append(w.Heights, whole(section.Z))
	}
	return walls
}
