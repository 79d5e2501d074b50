// Package prover answers one question: do these occluders stop every line between
// two boxes? One occluder may do so alone (prover.go), or two together (post.go).
//
// A post is an edge past which lines escape an occluder, and a gate is the way between
// two posts. A strip is the 64 cells along one side of a tile.
package prover
