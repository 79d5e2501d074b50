package forecast

import (
	"math"

	"github.com/sightgrid/sightgrid/grid"
)

// A route is the quickest path from one cell to another. Players keep their speed
// round corners and through teleporters, so a route is compared with a velocity
// as if it were straight: as long as the path, and aimed at its end or at the
// teleporter or pad that it takes.
type route struct {
	cell   grid.CellID
	millis int32   // at the grid's speed, with the delay of leaps
	length float32 // in map units
	x, y   float32 // the straightened route, or zero if it has no heading,
	aimed  float32 // and the length of that
	ease   float32 // 1 for a walk, and less for what players seldom do
}

// leapDelay keeps routes from taking a leap where a walk is nearly as quick, in milliseconds.
const leapDelay = 150

// A router finds the routes from a cell, and remembers them.
type router struct {
	grid  *grid.Grid
	shape Shape
	known memo[route]

	// The state of a search, by Dijkstra's method.
	visits []visit // for each cell
	search uint32  // counts searches, so that visits need no clearing
	queue  []uint64
}

type visit struct {
	search uint32
	millis int32
	length float32
	ease   float32
	x, y   float32 // where the route heads
	thrown bool    // by a teleporter or pad, which fixes the heading
}

func newRouter(g *grid.Grid, shape Shape) router {
	cells := len(g.Cells)
	return router{grid: g, shape: shape, known: newMemo[route](cells), visits: make([]visit, cells), queue: make([]uint64, 0, 2*cells)}
}

// from returns the routes from a cell, quickest first: all that take up to
// millis, and perhaps more. They are valid until the next call.
func (r *router) from(start grid.CellID, millis int32) []route {
	if routes, enough := r.known.get(start, max(millis, 1)); enough {
		return routes
	}
	// Looking further than asked often saves searching again.
	millis += millis/4 + 1
	return r.known.put(start, millis, func(routes []route) []route { return r.explore(routes, start, millis) })
}

func (r *router) explore(routes []route, start grid.CellID, millis int32) []route {
	if r.search++; r.search == 0 {
		clear(r.visits)
		r.search++
	}
	home := &r.grid.Cells[start].Eye
	r.visits[start] = visit{search: r.search, ease: 1}
	for r.push(0, start); len(r.queue) > 0; {
		arrival, cell := r.pop()
		here := &r.visits[cell]
		if arrival != here.millis {
			continue // a quicker way was found since
		}
		if eye := &r.grid.Cells[cell].Eye; !here.thrown {
			here.x, here.y = eye[0]-home[0], eye[1]-home[1]
		}
		routes = append(routes, here.route(cell))
		for _, move := range r.grid.MovesFrom(cell) {
			arrival, ease := here.millis+int32(move.Millis), 1.0
			switch move.Kind {
			case grid.Leap:
				arrival, ease = arrival+leapDelay, r.shape.Leap
			case grid.Teleport:
				ease = r.shape.Teleport
			case grid.Jump, grid.Drop:
				ease = r.shape.Jump
			}
			there := &r.visits[move.To]
			if arrival > millis || there.search == r.search && there.millis <= arrival {
				continue
			}
			*there = *here
			there.millis = arrival
			there.length += float32(move.Millis) * r.grid.Speed / 1000
			there.ease *= float32(ease)
			there.thrown = here.thrown || move.Kind == grid.Teleport || move.Kind == grid.Launch
			r.push(arrival, move.To)
		}
	}
	return routes
}

func (v *visit) route(cell grid.CellID) route {
	r := route{cell: cell, millis: v.millis, length: v.length, ease: v.ease}
	if straight := length(v.x, v.y); straight > 1 {
		r.x, r.y, r.aimed = v.x*v.length/straight, v.y*v.length/straight, v.length
	}
	return r
}

func length(x, y float32) float32 { return float32(math.Sqrt(float64(x*x + y*y))) }

// push adds to a binary heap. That of container/heap would allocate.
func (r *router) push(millis int32, cell grid.CellID) {
	key := uint64(millis)<<32 | uint64(cell)
	r.queue = append(r.queue, key)
	i := len(r.queue) - 1
	for ; i > 0 && r.queue[(i-1)/2] > key; i = (i - 1) / 2 {
		r.queue[i] = r.queue[(i-1)/2]
	}
	r.queue[i] = key
}

func (r *router) pop() (millis int32, cell grid.CellID) {
	queue, last := r.queue, len(r.queue)-1
	first, key := queue[0], queue[last]
	i := 0
	for child := 1; child < last; child = 2*i + 1 {
		if queue[child+1] < queue[child] {
			child++
		}
		if queue[child] >= key {
			break
		}
		queue[i], i = queue[child], child
	}
	queue[i], r.queue = key, queue[:last]
	return int32(first >> 32), grid.CellID(uint32(first))
}
