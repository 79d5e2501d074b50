// Package kernel tests lines, and all the lines between two boxes, against convex occluders.
//
// A line meets a convex solid exactly when it meets the wedge at each of the
// solid's edges, and each wedge test compares one number from each end of the
// line (wedge.go). Those numbers have bounds over a box of points, so one
// comparison can settle all the lines between two boxes (kernel.go). A doubt is a
// wedge that some of those lines may hit and others miss.
//
// Pairs of cells come in squares: a block is 8 × 8 of them and fills one word, a
// [Tile] is 8 × 8 blocks, and a sheet is 8 × 8 tiles. A band is a row of sheets. Pairs
// are live until they are known to be hidden.
//
// The innermost tests have twins in assembly, for AVX2 and NEON, which asm/
// generates from one description of each. A file has the same bytes whichever runs.
package kernel
