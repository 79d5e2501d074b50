// Package forecast says where a player may be some time from now, as a [Cloud] of
// weighted cells, and how likely two clouds are to see each other. The planner's policies
// choose sleeps by that.
//
// A [Forecaster] makes a cloud by following the map's moves (motion.go, routes.go and
// traffic.go). [Stencils] make one as the paper does, with no regard for walls.
package forecast
