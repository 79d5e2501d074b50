//go:build !amd64 || purego

package raycast

func touched(g *boxGroup, s *sweep) uint8 { return touchedGo(g, s) }

func classifyWedges(wedges []wedge, doubts []doubt, rows, cols *boxGroup, wanted uint64, verdicts []verdict) {
	classifyGo(wedges, doubts, rows, cols, wanted, verdicts)
}

func addMisses(w *wedge, rows, cols *[lanes]pointGroup, blocks uint64, lines, missed *Tile) {
	addMissesGo(w, rows, cols, blocks, lines, missed)
}
