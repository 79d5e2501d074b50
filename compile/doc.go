// Package compile turns a map into a .sgm file in one call.
//
//	m, err := bsp.Load("arena.bsp", "")
//	...
//	summary, err := compile.Compile(ctx, m, compile.DefaultOptions(), out)
//
// It finds the cells and moves (compile/internal/cells) and what blocks sight
// (game), proves which pairs are hidden (compile/internal/proof) and writes them (matrix).
// The same map, options and version give the same bytes on every machine and
// with any number of threads.
package compile
