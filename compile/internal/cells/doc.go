// Package cells finds where players can be on a map, and how they get about.
//
// Box traces from cell to cell would cost more than all the sight lines, so it
// works on a heightfield, much as Recast does (Mononen, recastnavigation). Seen
// from above, the map is divided into columns. A span is a range of heights in
// one column where a player fits. A draft is a connected set of spans within
// one coordinate of the lattice, and becomes a cell.
//
//  1. columns.go divides the lattice into columns about half a player wide.
//  2. rasterize.go cuts the terrain (shapes.go) out of each column, which leaves
//     the spans of heightfield.go.
//  3. flood.go spreads from the spawn points to every span that players reach,
//     through narrow gaps (clearance.go), the backs of patches (patches.go),
//     teleporters, and along the flights from jump pads (pads.go, flight.go).
//  4. segments.go joins those spans into drafts, builder.go makes a cell of each,
//     and cells.go numbers the cells.
//  5. moves.go connects cells that touch, and links.go those that do not: what
//     Recast calls off-mesh connections. Those are the jumps over gaps (gaps.go), and
//     the moves of pads and teleporters (triggers.go, landings.go).
//  6. For the proof, jumps.go and air.go add cells for the air above the floor.
//
// The result does not depend on the number of threads.
package cells
