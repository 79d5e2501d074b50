// Package prover answers one question: do these occluders stop every line between
// two boxes? One occluder may do so alone (prover.go), or two together (post.go).
//
// A post is an edge past which lines escape an occluder, and a gate is the way between
// two posts. A strip is the 64 cells along one side of a tile.
//
// The compiler asks a [Prover] about whole tiles of cells. A server asks a [BoxProver]
// about one pair of boxes at a time (boxes.go), and that also checks the leaks and the
// portals of the file's [Scenery].
package prover
