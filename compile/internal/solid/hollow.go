package solid

import (
	"context"
	"slices"
)

// Mappers leave much air that nobody can see into: behind a panel or a curve, under a stair,
// between a room's trim and its outer wall. They put caulk on the faces round such a hollow.
// Those faces are not drawn, but no line of sight comes to them either.

// hollowMarks is what the flood from the faces knows of a chamber.
type hollowMarks struct {
	isListed bool       // the flood has come to it
	isOpen   bool       // air may join it to an eye
	from     []*chamber // those with a way into it
}

// floodHollows floods the air from the ends of some ways. Each part of the flood goes on until it comes
// to an eye, or has nowhere left to go.
func (a *air) floodHollows(ctx context.Context, starts [][]way) {
	var front, next []*chamber
	enter := func(from *chamber, ways []way) {
		for i := range ways {
			if to := ways[i].chamber(); to.isOpen || len(to.eyes) > 0 {
				to.isOpen = true
				from.markOpen()
				return
			}
		}
		for i := range ways {
			to := ways[i].chamber()
			if to.from = append(to.from, from); !to.isListed {
				to.isListed, next = true, append(next, to)
			}
		}
	}
	for _, ways := range starts {
		enter(new(chamber), ways)
	}
	for len(next) > 0 && ctx.Err() == nil {
		front = front[:0]
		for _, c := range next {
			// A chamber matters only while the flood has come to it from one that may be in a hollow.
			if c.isListed = slices.ContainsFunc(c.from, func(from *chamber) bool { return !from.isOpen }); c.isListed {
				front = append(front, c)
			}
		}
		a.explore(ctx, front, false)
		next = next[:0]
		for _, c := range front {
			if c.isUnknown {
				c.markOpen()
			} else {
				enter(c, c.ways)
			}
		}
	}
}

// markOpen marks a chamber as open, and all from which the flood has come to it.
func (c *chamber) markOpen() {
	for todo := []*chamber{c}; len(todo) > 0; {
		if c, todo = todo[len(todo)-1], todo[:len(todo)-1]; !c.isOpen {
			c.isOpen, todo = true, append(todo, c.from...)
		}
	}
}

// inHollow reports whether no air joins the ends of some ways to an eye. The flood must have started from them.
func inHollow(ways []way) bool {
	return !slices.ContainsFunc(ways, func(w way) bool { return w.chamber().isOpen })
}
