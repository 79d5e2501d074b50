// Package grid describes where players can be on a map and how they get about,
// without any of the map's geometry.
//
// A [Lattice] divides space into squares, hexagons or cubes. A [Grid] holds the
// cells: the parts of the lattice that a player's origin can occupy. One lattice
// coordinate has several cells where storeys or rooms share it, and none inside
// a wall.
//
//	place := g.Locate(origin)
//	for _, cell := range place.Cells() {
//		for _, move := range g.MovesFrom(cell) { ... }
//	}
//
// A Grid is safe for concurrent use. Its fields must not change after the first
// call of Locate, InColumn or MovesFrom, which build their tables on demand.
package grid
