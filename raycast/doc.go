// Package raycast decides which lines are clear among convex occluders: one at
// a time with [Scene.Clear], or between all pairs of eyes with [Pairs]. The
// two agree on every bit, on every processor.
//
// Every brush and facet is taken to be [Skin] larger than it is. So a line that
// touches an occluder is blocked, and none slips between two that abut. A line
// with an end inside a brush is blocked too. Meshes have no thickness: a line
// has to cross one.
package raycast
