package prover

import (
	"math"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/kernel"
)

// Often no one occluder stops all the lines between two cells: those that miss a
// floor hit the wall that stands on it, and those that pass one door post hit the
// next. So where lines can escape an occluder past just one of its edges, that edge
// is kept as a post. Seen along two parallel posts, a line that leaves one on its
// left and the other on its right crosses the gate between them in a known
// direction. If every line heads the other way, each hits one of the two occluders.

// Post is an edge that runs along an axis.
type Post struct {
	u, v       float32 // where it stands, along the next two axes
	outU, outV float32 // the way in which lines overhang it
	axis       int8    // or -1 for a wedge whose edge is slanted
	// onLeft says that a line which starts in front of the wedge's first face, and
	// passes the edge, has the wedge on its left.
	onLeft bool
}

// PostOf returns the post at a wedge's edge. Its axis is -1 if the edge is slanted.
func PostOf(w *kernel.Wedge) Post {
	face, rim := &w.Face.Normal, &w.Rim.Normal
	for axis := range 3 {
		u, v := (axis+1)%3, (axis+2)%3
		turn := geom.Widen(face).Cross(geom.Widen(rim)).Dot(geom.BoxNormals[2*axis+1])
		if face[axis] != 0 || rim[axis] != 0 || turn == 0 {
			continue
		}
		// Drawing the edge back a little keeps its rounded position inside the wedge.
		height, overhang := float64(w.Face.Dist), float64(w.Rim.Dist-float32((geom.Abs(w.Face.Dist)+geom.Abs(w.Rim.Dist))*geom.RoundingError/8))
		return Post{
			u:    float32((float64(height*float64(rim[v])) - float64(overhang*float64(face[v]))) / turn),
			v:    float32((float64(overhang*float64(face[u])) - float64(height*float64(rim[u]))) / turn),
			outU: rim[u], outV: rim[v],
			axis: int8(axis), onLeft: turn > 0,
		}
	}
	return Post{axis: -1}
}

// leftOf returns the pairs whose lines have the post on their left as they pass it, given
// those whose lines start in front of its wedge's first face.
func (p *Post) leftOf(startAbove uint64) uint64 {
	return startAbove ^ (kernel.Bit[uint64](p.onLeft) - 1)
}

// passed is a post, with the pairs of one block whose lines all either hit the post's
// occluder or pass the post on one particular side.
type passed struct {
	Post
	occluder int32
	pairs    uint64
}

// passedPosts holds the posts of one block, sorted by their axis and by the side on which
// lines that pass them have them.
type passedPosts [3][2][]passed

// The sides.
const left, right = 0, 1

// mostPosts is how many posts a block keeps for each axis and side. Each is tried with all
// those on the other side, which among thousands of thin brushes would take for ever.
const mostPosts = 12

// Forget drops the posts that were passed last, as long as they belong to occluders from first on.
func (p *Prover) Forget(first int32) {
	for block := range kernel.EachBit(p.withPosts) {
		for axis := range p.posts[block] {
			for side, posts := range &p.posts[block][axis] {
				for len(posts) > 0 && posts[len(posts)-1].occluder >= first {
					posts = posts[:len(posts)-1]
				}
				p.posts[block][axis][side] = posts
			}
		}
	}
	p.withPosts &= -kernel.Bit[uint64](first > 0)
}

// setGate makes g the gate between two posts.
func setGate(g *kernel.Gate, left, right *Post) {
	u, v := left.v-right.v, right.u-left.u
	g.Plane.Normal[(left.axis+1)%3], g.Plane.Normal[(left.axis+2)%3] = u, v
	g.Plane.Dist = float32(u*left.u) + float32(v*left.v)
	pastLeft, pastRight := float32(u*left.outU)+float32(v*left.outV), float32(u*right.outU)+float32(v*right.outV)
	if pastLeft < 0 && pastRight < 0 {
		g.Ends = math.MaxFloat32
	} else if pastLeft > 0 && pastRight > 0 {
		g.Starts = math.MaxFloat32
	}
}

// pass notes that some pairs of a block have a post on one side. It removes those that are
// hidden by the gate between that post and an earlier one on the other side.
func (p *Prover) pass(post passed, side, block int, rows, cols *Strip, pairs *kernel.Tile) {
	if post.pairs &= pairs[block]; post.pairs == 0 {
		return
	}
	sides := &p.posts[block][post.axis]
	if others := sides[1-side]; len(others) > 0 {
		// Most gates are wide open and hide nothing, so a cheap test passes over them. way
		// runs from the rows' cores to the columns'. Every pair has lines that swerve half
		// a region further than its cores' lines do, and leeway allows for that. The test
		// can only leave a pair visible.
		var way, leeway [2]float32
		row, col := block/kernel.Lanes%kernel.Lanes, block%kernel.Lanes
		for i := range way {
			a := (int(post.axis) + 1 + i) % 3
			cores, regions := rows.Cores.Half[a][row]+cols.Cores.Half[a][col], rows.Blocks.Half[a][row]+cols.Blocks.Half[a][col]
			way[i], leeway[i] = cols.Cores.Centre[a][col]-rows.Cores.Centre[a][row], cores-float32((regions-cores)/2)
		}
		var ends [2]*passed
		ends[side] = &post
		for i := 0; i < len(others) && post.pairs != 0; i++ {
			ends[1-side] = &others[i]
			both, u, v := post.pairs&others[i].pairs, ends[left].v-ends[right].v, ends[right].u-ends[left].u
			if both != 0 && float32(u*way[0])+float32(v*way[1]) < float32(geom.Abs(u)*leeway[0])+float32(geom.Abs(v)*leeway[1]) {
				var between kernel.Gate
				setGate(&between, &ends[left].Post, &ends[right].Post)
				hidden := kernel.HeadsBack(&between, &rows.Cells[row], &cols.Cells[col], both)
				p.credit(post.occluder, block, hidden)
				p.credit(others[i].occluder, block, hidden)
				post.pairs, pairs[block] = post.pairs&^hidden, pairs[block]&^hidden
			}
		}
	}
	if post.pairs != 0 && len(sides[side]) < mostPosts {
		sides[side], p.withPosts = append(sides[side], post), p.withPosts|1<<block
	}
}
