// Package matrix reads and writes .sgm files, which say which cells of a map
// may see which.
//
// A server opens a file once and asks it about players' origins:
//
//	m, err := matrix.OpenFor("arena.sgm", bspBytes)
//	...
//	if m.Sees(a.Origin, b.Origin, nil) { ... }
//
// There are three answers about sight:
//
//   - Hidden is a proof that neither of two players sees any part of the other's box, from a
//     steady eye. A gun can reach outside that box. See also [Matrix.ProvesSight].
//   - Visible, or "may see", is anything that is not proven hidden. [Matrix.Visible] and
//     [Matrix.Sees] give it for cells, and [Matrix.Hides] narrows it to exact positions.
//   - "Sees" means that a clear line has been found. Only [Matrix.EyesSee] and
//     [SpawnSight] say that.
//
// A [Matrix] never changes, so any number of goroutines may use it. It is
// symmetric, and every cell is visible from itself. Lookups take constant time and do
// not allocate, so a server may make them in every frame.
//
// The matrix has every door open. Methods that take a *[DoorSet] answer with
// those doors closed; nil closes none.
//
// Cells are numbered so that neighbours in number are neighbours in space, and
// most of the matrix is then wholly hidden or wholly visible. It is held as
// tiles of 64 × 64 pairs, each made of blocks of 8 × 8. Callers that test many
// cells against many can work on those directly, through [Matrix.Tile].
//
// docs/format.md specifies the file.
package matrix
