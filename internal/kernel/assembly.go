//go:build (amd64 || arm64) && !purego

package kernel

//go:generate go run -C asm . ..

// This file chooses between each kernel in assembly and its portable twin. The twins'
// comments say what the kernels compute.

// classifyAsm needs at least one doubt, and as many verdicts.
//
//go:noescape
func classifyAsm(wedges *Wedge, doubts *Doubt, count int, rows, cols *BoxGroup, verdicts *Verdict)

// classifyFusedAsm is the same with fused multiply-adds.
//
//go:noescape
func classifyFusedAsm(wedges *Wedge, doubts *Doubt, count int, rows, cols *BoxGroup, verdicts *Verdict)

// keepStopsAsm needs at least one block.
//
//go:noescape
func keepStopsAsm(w *Wedge, rows, cols *[Lanes]RegionGroup, blocks, begun, isPost uint64, live *Tile, s *Stops, e *Escapes) uint64

//go:noescape
func headsBackAsm(way *Gate, rows, cols *RegionGroup) uint64

//go:noescape
func pastEdgeAsm(w *Wedge, rows, cols *BoxGroup, rowAbove *uint64) uint64

// keepHitsAsm needs at least one block.
//
//go:noescape
func keepHitsAsm(w *Wedge, rows, cols *[Lanes]PointGroup, blocks, begun uint64, lines, hits *Tile) uint64

// touchedAsm returns the boxes that the sweep does not touch.
//
//go:noescape
func touchedAsm(boxes *BoxGroup, path *Sweep) uint64

func touched(g *BoxGroup, s *Sweep) uint8 {
	if useAssembly {
		return ^uint8(touchedAsm(g, s))
	}
	return touchedGo(g, s)
}

// ClassifyWedges is classifyGo, in assembly where there is any.
func ClassifyWedges(wedges []Wedge, doubts []Doubt, rows, cols *BoxGroup, wanted uint64, verdicts []Verdict) {
	if useAssembly && len(doubts) > 0 {
		classifyAsm(&wedges[0], &doubts[0], len(doubts), rows, cols, &verdicts[0])
	} else {
		classifyGo(wedges, doubts, rows, cols, wanted, verdicts)
	}
}

func classifyRoughly(wedges []Wedge, doubts []Doubt, rows, cols *BoxGroup, wanted uint64, verdicts []Verdict) {
	if useAssembly && len(doubts) > 0 {
		classifyFusedAsm(&wedges[0], &doubts[0], len(doubts), rows, cols, &verdicts[0])
	} else {
		classifyGo(wedges, doubts, rows, cols, wanted, verdicts)
	}
}

// KeepStops is keepStopsGo, in assembly where there is any.
func KeepStops(w *Wedge, rows, cols *[Lanes]RegionGroup, blocks, begun, isPost uint64, live *Tile, s *Stops, e *Escapes) (emptied uint64) {
	if useAssembly {
		return keepStopsAsm(w, rows, cols, blocks, begun, isPost, live, s, e)
	}
	return keepStopsGo(w, rows, cols, blocks, begun, isPost, live, s, e)
}

// HeadsBack is headsBackGo, in assembly where there is any.
func HeadsBack(g *Gate, rows, cols *RegionGroup, wanted uint64) uint64 {
	if useAssembly {
		return headsBackAsm(g, rows, cols) & wanted
	}
	return headsBackGo(g, rows, cols, wanted)
}

// PastEdge is pastEdgeGo, in assembly where there is any.
func PastEdge(w *Wedge, rows, cols *BoxGroup) (pairs, rowAbove uint64) {
	if useAssembly {
		pairs = pastEdgeAsm(w, rows, cols, &rowAbove)
		return pairs, rowAbove
	}
	return pastEdgeGo(w, rows, cols)
}

func keepHits(w *Wedge, rows, cols *[Lanes]PointGroup, blocks, begun uint64, lines, hits *Tile) (emptied uint64) {
	if useAssembly {
		return keepHitsAsm(w, rows, cols, blocks, begun, lines, hits)
	}
	return keepHitsGo(w, rows, cols, blocks, begun, lines, hits)
}
