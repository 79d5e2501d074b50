// Package solid finds what the proof stops lines with, and where sight gets into it.
//
// The shell is the border between solid and air (shell.go, outside.go). A map's brushes are too
// small to hide whole cells, so larger solids are grown inside the shell (grow.go), wherever
// random pairs of cells need one (fuse.go, trial.go, seed.go).
//
// Sight enters those solids wherever nothing opaque is drawn on the shell (undrawn.go, drawn.go).
// Most such faces lie where no line of sight comes. To show that, the air is divided into convex
// chambers (partition.go, air.go). Some faces then turn out to lie in closed hollows (hollow.go), and
// others behind small mouths (mouth.go).
//
// A face is always a flat piece of a solid's border, and a region is always the two boxes round
// one cell's players.
package solid
