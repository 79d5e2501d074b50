package forecast

import (
	"time"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/lookahead/internal/player"
)

// A forecaster says where players will be.
type forecaster struct {
	router
	cloudMaker
	traffic
	habits  *habits
	faint   float32   // a cell with less than this share of the likeliest one's weight is left out
	weights []float32 // of the routes from one cell
}

func newForecaster(g *grid.Grid, model *Model, habits *habits) forecaster {
	return forecaster{newRouter(g, model), newCloudMaker(g), newTraffic(g), habits, 0.005, make([]float32, len(g.Cells))}
}

// horizon returns how long a route may be, in milliseconds at the grid's speed, for
// a player who runs at some speed to take it in t seconds.
func (f *forecaster) horizon(t, speed float32) int32 {
	// Routes run between the centres of cells, and a player may be at the edge of one.
	return int32(1000 * (t*min(speed, player.Fastest*f.grid.Speed) + f.grid.Pitch) / f.grid.Speed)
}

// prepare finds the routes that a sleep needs from each cell, as far as they fit.
func (f *forecaster) prepare(sleep time.Duration) {
	for cell := 0; cell < len(f.grid.Floor()) && f.known.roomy(); cell++ {
		f.from(grid.CellID(cell), f.horizon(seconds(sleep), 1.5*f.grid.Speed))
	}
}

// forecast adds to the cloud where a player will be so long after their update.
func (f *forecaster) forecast(s *slot, later time.Duration) {
	f.spread(s.cell, &s.Player, later)
	for _, cell := range s.floors.Cells()[min(1, len(s.floors.Cells())):] {
		f.spread(cell, &s.Player, later)
	}
}

// spread adds to the cloud where a player who was in a cell will be later.
//
// On an open plane, the player's velocity would carry them to one point. Each route
// from the cell is straightened out onto that plane, and the further its end lies from
// that point, the less weight its cell gets.
func (f *forecaster) spread(start grid.CellID, p *Player, later time.Duration) {
	g, t, boost := f.grid, seconds(later), p.Boost(f.grid.Speed)
	speed := length(p.Velocity[0], p.Velocity[1])
	carry := t / max(1, speed/(player.Fastest*g.Speed))
	eye := &g.Cells[start].Eye
	x, y := p.Origin[0]-eye[0]+p.Velocity[0]*carry, p.Origin[1]-eye[1]+p.Velocity[1]*carry
	ahead, turn := length(x, y), float32(2*f.model.Turn)
	sharpness := sharpnessFor(length(float32(f.model.Blur)*g.Pitch, float32(f.model.Drift)*f.habits.stray.value*boost*t))

	limit := f.horizon(t, max(speed, boost*max(g.Speed, f.habits.fast())))
	routes := f.from(start, limit)
	weights := f.weights[:len(routes)]
	// Few players jump or drop within a moment, but given time they all do.
	leastEase := min(1, t*t/(seconds(MaxSleep)*seconds(MaxSleep)))
	var heaviest float32
	for i := range routes {
		r := &routes[i]
		if r.millis > limit {
			weights = weights[:i]
			break
		}
		along, aside := r.length-ahead, r.aimed*ahead-r.x*x-r.y*y
		w := max(r.ease, leastEase) * (f.columns[r.cell].total + 1) * bell((along*along+turn*aside)*sharpness)
		weights[i] = w
		if w > heaviest {
			heaviest = w
		}
	}
	least := heaviest * f.faint
	leastInAir := 3 * least // where a cell adds far less risk
	for i, w := range weights {
		if w < least {
			continue
		}
		c := &f.columns[routes[i].cell]
		f.add(routes[i].cell, float64(w))
		w /= c.total + 1
		if jump := w * (c.entries[inJump] + f.airborne.value); jump >= leastInAir && c.cells[inJump] != 0 {
			f.addAlso(c.cells[inJump], float64(jump))
		}
		if flight := w * c.entries[inFlight]; flight >= leastInAir {
			f.addAlso(c.cells[inFlight], float64(flight))
		}
	}
}

// bell weighs a squared distance times a sharpness. Its tail is heavier than a
// Gaussian's, because players also turn back.
func bell(x float32) float32 {
	x = (1 + x) * (1 + x)
	return 1 / (x * x)
}

// sharpnessFor returns the sharpness at which bell has fallen to 0.4 at some distance.
func sharpnessFor(distance float32) float32 { return 1 / (4 * distance * distance) }
