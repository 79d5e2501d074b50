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

// passedPosts holds the posts of a tile by block, by their axis, and by the side on which
// lines that pass them have them.
type passedPosts struct {
	lists  [kernel.TileSize][3][2][mostPosts]passed
	counts Mark
}

// The sides.
const left, right = 0, 1

// mostPosts is how many posts a block keeps for each axis and side. Each is tried with all
// those on the other side, which among thousands of thin brushes would take for ever.
const mostPosts = 12

// Mark is how far the proof of a tile has got.
type Mark [kernel.TileSize][3][2]uint8

// Mark returns a point that [Prover.Rewind] can go back to, within the same tile.
func (p *Prover) Mark() Mark { return p.posts.counts }

// Rewind forgets the occluders that have been tried since a mark.
func (p *Prover) Rewind(to *Mark) { p.posts.counts = *to }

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

// pass notes that some pairs of a block have a post on one side. It returns those that are
// hidden by the gate between that post and an earlier one on the other side.
func (p *Prover) pass(post *Post, occluder int32, pairs uint64, side, block int, rows, cols *Strip) (hidden uint64) {
	lists, counts := &p.posts.lists[block][post.axis], &p.posts.counts[block][post.axis]
	if others := lists[1-side][:counts[1-side]]; len(others) > 0 {
		row, col := block/kernel.Lanes, block%kernel.Lanes
		for i := range kernel.EachBit(hopefulGates(post, pairs, side, others, rows, cols, row, col)) {
			if both := pairs &^ hidden & others[i].pairs; both != 0 {
				var between kernel.Gate
				ends := [2]*Post{post, &others[i].Post}
				setGate(&between, ends[side], ends[1-side])
				both = kernel.HeadsBack(&between, &rows.Cells[row], &cols.Cells[col], both)
				p.credit(occluder, block, both)
				p.credit(others[i].occluder, block, both)
				hidden |= both
			}
		}
	}
	if count := counts[side]; count < mostPosts {
		next := &lists[side][count]
		next.Post, next.occluder, next.pairs = *post, occluder, pairs&^hidden
		counts[side] += kernel.Bit[uint8](pairs != hidden)
	}
	return hidden
}

// hopefulGates returns a bit for each of some other posts whose gate with a post is worth trying.
// Most gates are wide open and hide nothing. Passing over one can only leave a pair visible.
func hopefulGates(post *Post, pairs uint64, side int, others []passed, rows, cols *Strip, row, col int) (hopeful uint64) {
	// way runs from the rows' cores to the columns'. Every pair has lines that swerve half
	// a region further than its cores' lines do, and leeway allows for that.
	along := func(axis int8) (way, leeway float32) {
		cores, regions := rows.Cores.Half[axis][row]+cols.Cores.Half[axis][col], rows.Blocks.Half[axis][row]+cols.Blocks.Half[axis][col]
		return float32((cols.Cores.Centre[axis][col] - rows.Cores.Centre[axis][row]) * [2]float32{left: 1, right: -1}[side]), cores - float32((regions-cores)/2)
	}
	wayU, leewayU := along((post.axis + 1) % 3)
	wayV, leewayV := along((post.axis + 2) % 3)
	for i := range others {
		u, v := post.v-others[i].v, others[i].u-post.u
		isNarrow := float32(u*wayU)+float32(v*wayV) < float32(geom.Abs(u)*leewayU)+float32(geom.Abs(v)*leewayV)
		hopeful |= kernel.Bit[uint64](isNarrow) & kernel.Bit[uint64](pairs&others[i].pairs != 0) << (i & 63)
	}
	return hopeful
}
