package forecast

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
)

// Fastest is how many times the usual speed a player can keep up.
const Fastest = 3

// A Shape holds the fitted numbers that shape a cloud. Package lookahead's Model describes them.
type Shape struct{ Blur, Turn, Jump, Leap, Teleport float64 }

// A Motion is a player's last known state, and how players like them are wont to move.
type Motion struct {
	Origin, Velocity mgl32.Vec3
	// In units a second: how fast the doubt about their position grows, and a speed that
	// they are unlikely to keep up.
	Drift, Fast float32
}

// A Forecaster says where players will be. Each cloud is some calls of Spread, and then Finish.
type Forecaster struct {
	router
	cloudMaker
	traffic
	// Faint leaves out any cell with less than this share of the likeliest one's weight.
	Faint   float32
	weights []float32 // of the routes from one cell
}

// NewForecaster returns a forecaster that has yet to see any traffic.
func NewForecaster(g *grid.Grid, shape Shape) Forecaster {
	return Forecaster{newRouter(g, shape), newCloudMaker(g), newTraffic(g), 0.005, make([]float32, len(g.Cells))}
}

// horizon returns how long a route may be, in milliseconds at the grid's speed, for
// a player who runs at some speed to take it in t seconds.
func (f *Forecaster) horizon(t, speed float32) int32 {
	// Routes run between the centres of cells, and a player may be at the edge of one.
	return int32(1000 * (t*min(speed, Fastest*f.grid.Speed) + f.grid.Pitch) / f.grid.Speed)
}

// Prepare finds the routes that a sleep needs from each cell, as far as they fit.
func (f *Forecaster) Prepare(sleep time.Duration) {
	for cell := 0; cell < len(f.grid.Floor()) && f.known.roomy(); cell++ {
		f.from(grid.CellID(cell), f.horizon(float32(sleep.Seconds()), 1.5*f.grid.Speed))
	}
}

// Spread adds to the cloud where a player who was in a cell will be later.
//
// On an open plane, the player's velocity would carry them to one point. Each route
// from the cell is straightened out onto that plane, and the further its end lies from
// that point, the less weight its cell gets.
func (f *Forecaster) Spread(start grid.CellID, p *Motion, later time.Duration) {
	g, t := f.grid, float32(later.Seconds())
	speed := length(p.Velocity[0], p.Velocity[1])
	carry := t / max(1, speed/(Fastest*g.Speed))
	eye := &g.Cells[start].Eye
	x, y := p.Origin[0]-eye[0]+p.Velocity[0]*carry, p.Origin[1]-eye[1]+p.Velocity[1]*carry
	ahead, turn := length(x, y), float32(2*f.shape.Turn)
	sharpness := sharpnessFor(length(float32(f.shape.Blur)*g.Pitch, p.Drift*t))

	limit := f.horizon(t, max(speed, p.Fast))
	routes := f.from(start, limit)
	weights := f.weights[:len(routes)]
	// Few players jump or drop within a moment, but given time they all do.
	const givenTime = 2 // seconds
	leastEase := min(1, t*t/(givenTime*givenTime))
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
	least := heaviest * f.Faint
	leastInAir := 3 * least // where a cell adds far less risk
	for i, w := range weights {
		if w < least {
			continue
		}
		c := &f.columns[routes[i].cell]
		f.add(routes[i].cell, float64(w))
		w /= c.total + 1
		if jump := w * (c.entries[inJump] + f.airborne.Value); jump >= leastInAir && c.cells[inJump] != 0 {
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
