package lookahead

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
)

var Tune = struct {
	Blur, Spread, Momentum, Turn, Reach, Faint, StillSpread, Tail        float32
	Power, Present, Aloft, Sum, Respawn, RespawnTime, Scale, SpawnSpread float64
}{0.5, 0.4, 2, 0.7, 1.25, 0.01, 0, 4, 2, 0.4, 0.5, 0.2, 1, 0.4, 1, 0.1}

// furthestAhead caps a forecast, for a player who has long been silent.
const furthestAhead = 5 * time.Second

// A forecaster says where players will be.
type forecaster struct {
	router
	cloudMaker
	weights []float32 // of the routes from one cell
}

func newForecaster(g *grid.Grid) forecaster {
	return forecaster{newRouter(g), newCloudMaker(g), make([]float32, len(g.Cells))}
}

// spread adds to the cloud where a player who was in a cell will be later.
func (f *forecaster) spread(start grid.CellID, origin, velocity *mgl32.Vec3, later time.Duration) {
	g := f.grid
	t := seconds(min(later, furthestAhead))
	speed := length(velocity[0], velocity[1])
	haste := min(max(1, speed/g.Speed), 3)
	// Where momentum takes the player, from the cell's eye.
	carry := t / (1 + t/Tune.Momentum) * min(1, 3*g.Speed/speed)
	eye := &g.Cells[start].Eye
	x, y := origin[0]-eye[0]+velocity[0]*carry, origin[1]-eye[1]+velocity[1]*carry
	ahead := length(x, y)

	blur, drift := Tune.Blur*g.Pitch, (Tune.Spread*g.Speed+Tune.StillSpread*(g.Speed-min(speed, g.Speed)))*t
	sharpness := 1 / (Tune.Tail * (blur*blur + drift*drift))
	limit := int32(1000 * (t*haste*Tune.Reach + 1.5*g.Pitch/g.Speed))
	routes := f.from(start, limit)
	weights := f.weights[:len(routes)]
	var heaviest float32
	for i := range routes {
		r := &routes[i]
		if r.millis > limit {
			weights = weights[:i]
			break
		}
		along, aside := r.length-ahead, r.aimed*ahead-r.x*x-r.y*y
		w := 1 + (along*along+2*Tune.Turn*aside)*sharpness
		w *= w
		w = r.ease / (w * w)
		weights[i] = w
		if w > heaviest {
			heaviest = w
		}
	}
	for i, w := range weights {
		if w >= heaviest*Tune.Faint {
			f.add(routes[i].cell, float64(w))
		}
	}
}
