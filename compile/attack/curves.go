package attack

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// cut is a way of dividing curves into triangles. Engines halve a curve until its pieces
// stray from their chords by no more than some distance.
type cut uint8

const (
	coarse    cut = iota // drawn at the lowest detail in the games' menus
	usual                // drawn at the default
	fine                 // drawn at a high setting
	colliding            // what stops a player; it is never drawn
	flat                 // for triangles that are no part of a curve, and are always drawn
)

var tolerances = [...]float32{coarse: game.CoarsestCurve, usual: bsp.DrawnTolerance, fine: 0.5, colliding: 16}

// bezier is the control points of a quadratic curve.
type bezier [3]mgl32.Vec3

func (b bezier) at(t float32) mgl32.Vec3 {
	return vec.Lerp(vec.Lerp(b[0], b[1], t), vec.Lerp(b[1], b[2], t), t)
}

// pieces returns into how many chords a curve is cut. Halving quarters its bulge.
func (c cut) pieces(b bezier) int {
	const most = 16
	chord, toMiddle, pieces := b[2].Sub(b[0]), b.at(0.5).Sub(b[0]), 1
	bulge := toMiddle.Len()
	if chord.Len() > 0 {
		bulge = chord.Cross(toMiddle).Len() / chord.Len()
	}
	for ; bulge > tolerances[c] && pieces < most; bulge /= 4 {
		pieces *= 2
	}
	return pieces
}

// onChords returns the point at a parameter of a curve once it is cut. That depends on the
// curve alone, so patches that share an edge leave no crack, as when an engine has stitched them.
func (c cut) onChords(b bezier, t float32) mgl32.Vec3 {
	pieces := float32(c.pieces(b))
	piece := min(float32(int(t*pieces)), pieces-1)
	return vec.Lerp(b.at(piece/pieces), b.at((piece+1)/pieces), t*pieces-piece)
}

// triangles visits those of a patch, with their corners anticlockwise from the front.
func (c cut) triangles(patch *bsp.Patch, visit func(a, b, c mgl32.Vec3)) {
	for y := 0; y+2 < patch.Height; y += 2 {
		for x := 0; x+2 < patch.Width; x += 2 {
			var rows [3]bezier
			across, down := 1, 1
			for i := range rows {
				rows[i] = bezier(patch.Points[(y+i)*patch.Width+x:])
			}
			for i := range rows {
				across, down = max(across, c.pieces(rows[i])), max(down, c.pieces(bezier{rows[0][i], rows[1][i], rows[2][i]}))
			}
			var left, right []mgl32.Vec3
			for i := 0; i <= across; i, left, right = i+1, right, left[:0] {
				u := float32(i) / float32(across)
				column := bezier{c.onChords(rows[0], u), c.onChords(rows[1], u), c.onChords(rows[2], u)}
				for j := 0; j <= down; j++ {
					if right = append(right, c.onChords(column, float32(j)/float32(down))); i > 0 && j > 0 {
						visit(left[j-1], right[j-1], left[j])
						visit(right[j-1], right[j], left[j])
					}
				}
			}
		}
	}
}
