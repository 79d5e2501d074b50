// Package reach finds where players can be on a map, and how they get about.
//
// Box traces from cell to cell would cost more than all the sight lines, so it
// works on columns, much as Recast does (Mononen, recastnavigation):
//
//  1. raster.go refines the lattice into columns about half a player wide.
//  2. solids.go and field.go cut the map's solids out of each column, which
//     leaves spans: the heights at which a player's origin is free.
//  3. flood.go spreads from the spawn points through spans that overlap, and
//     through the teleporters and pads of triggers.go and flight.go.
//  4. cells.go joins the spans reached into cells.
//  5. moves.go and links.go connect the cells.
//  6. samples.go picks the points that stand for a whole cell.
//
// The result does not depend on the number of threads.
package reach
