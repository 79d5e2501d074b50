package solid

// Mappers leave much air that nobody can see into: behind a panel or a curve, under a stair,
// between a room's trim and its outer wall. They put caulk on the faces round such a hollow.
// Those faces are not drawn, but no line of sight comes to them either.

// state is what the flood knows of a chamber.
type state uint8

const (
	unvisited state = iota
	queued
	sealed // it is part of a hollow
	open   // air may join it to an eye
)

// inHollow reports whether no air joins the ends of some ways to an eye. It floods the air from
// there, until it comes to an eye or has nowhere left to go.
func (a *air) inHollow(ways []way) bool {
	var queue []int32
	enter := func(ways []way) (isSealed bool) {
		for _, w := range ways {
			switch n := &a.nodes[w.to]; {
			case n.state == open || len(n.eyes) > 0:
				return false
			case n.state == unvisited:
				n.state, queue = queued, append(queue, w.to)
			}
		}
		return true
	}
	isSealed := enter(ways)
	for next := 0; next < len(queue) && isSealed; next++ {
		ways, known := a.waysOut(queue[next])
		isSealed = known && enter(ways)
	}
	for _, chamber := range queue {
		if a.nodes[chamber].state = open; isSealed {
			a.nodes[chamber].state = sealed
		}
	}
	return isSealed
}
