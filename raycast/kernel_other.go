//go:build !amd64 || purego

package raycast

func touched(g *boxGroup, s *sweep) uint8 { return touchedGo(g, s) }

func classifyWedges(wedges []wedge, doubts []doubt, rows, cols *boxGroup, wanted uint64, verdicts []verdict) {
	classifyGo(wedges, doubts, rows, cols, wanted, verdicts)
}

func keepHits(w *wedge, rows, cols *[lanes]pointGroup, blocks, begun uint64, lines, hits *Tile) (emptied uint64) {
	return keepHitsGo(w, rows, cols, blocks, begun, lines, hits)
}
