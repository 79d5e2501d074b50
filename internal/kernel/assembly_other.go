//go:build !(amd64 || arm64) || purego

package kernel

func touched(g *BoxGroup, s *Sweep) uint8 { return touchedGo(g, s) }

// ClassifyWedges is classifyGo, in assembly where there is any.
func ClassifyWedges(wedges []Wedge, doubts []Doubt, rows, cols *BoxGroup, wanted uint64, verdicts []Verdict) {
	classifyGo(wedges, doubts, rows, cols, wanted, verdicts)
}

var classifyRoughly = classifyGo

// KeepStops is keepStopsGo, in assembly where there is any.
func KeepStops(w *Wedge, rows, cols *[Lanes]RegionGroup, blocks, begun, isPost uint64, live *Tile, s *Stops, e *Escapes) (emptied uint64) {
	return keepStopsGo(w, rows, cols, blocks, begun, isPost, live, s, e)
}

// HeadsBack is headsBackGo, in assembly where there is any.
func HeadsBack(g *Gate, rows, cols *RegionGroup, wanted uint64) uint64 {
	return headsBackGo(g, rows, cols, wanted)
}

// PastEdge is pastEdgeGo, in assembly where there is any.
func PastEdge(w *Wedge, rows, cols *BoxGroup) (pairs, rowAbove uint64) {
	return pastEdgeGo(w, rows, cols)
}

func keepHits(w *Wedge, rows, cols *[Lanes]PointGroup, blocks, begun uint64, lines, hits *Tile) (emptied uint64) {
	return keepHitsGo(w, rows, cols, blocks, begun, lines, hits)
}
