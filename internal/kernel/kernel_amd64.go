//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

//go:generate go run -C asm . -out ../kernel_amd64.s

// useAVX2 is a variable so that tests can compare the two paths.
var useAVX2 = cpu.X86.HasAVX2 && cpu.X86.HasFMA && cpu.X86.HasBMI1

// classifyAVX2 needs at least one doubt, and as many verdicts.
//
//go:noescape
func classifyAVX2(wedges *Wedge, doubts []Doubt, rows, cols *BoxGroup, verdicts *Verdict)

// classifyFusedAVX2 is the same with fused multiply-adds.
//
//go:noescape
func classifyFusedAVX2(wedges *Wedge, doubts []Doubt, rows, cols *BoxGroup, verdicts *Verdict)

// keepStopsAVX2 needs at least one block.
//
//go:noescape
func keepStopsAVX2(w *Wedge, rows, cols *[Lanes]RegionGroup, blocks, begun, isPost uint64, live *Tile, s *Stops, e *Escapes) (emptied uint64)

//go:noescape
func headsBackAVX2(way *Gate, rows, cols *RegionGroup) (pairs uint64)

// keepHitsAVX2 needs at least one block.
//
//go:noescape
func keepHitsAVX2(w *Wedge, rows, cols *[Lanes]PointGroup, blocks, begun uint64, lines, hits *Tile) (emptied uint64)

//go:noescape
func touchedAVX2(boxes *BoxGroup, path *Sweep) (mask uint8)

func touched(g *BoxGroup, s *Sweep) uint8 {
	if useAVX2 {
		return touchedAVX2(g, s)
	}
	return touchedGo(g, s)
}

// ClassifyWedges is classifyGo, in assembly where there is any.
func ClassifyWedges(wedges []Wedge, doubts []Doubt, rows, cols *BoxGroup, wanted uint64, verdicts []Verdict) {
	if useAVX2 && len(doubts) > 0 {
		classifyAVX2(&wedges[0], doubts, rows, cols, &verdicts[0])
	} else {
		classifyGo(wedges, doubts, rows, cols, wanted, verdicts)
	}
}

func classifyRoughly(wedges []Wedge, doubts []Doubt, rows, cols *BoxGroup, wanted uint64, verdicts []Verdict) {
	if useAVX2 && len(doubts) > 0 {
		classifyFusedAVX2(&wedges[0], doubts, rows, cols, &verdicts[0])
	} else {
		classifyGo(wedges, doubts, rows, cols, wanted, verdicts)
	}
}

// KeepStops is keepStopsGo, in assembly where there is any.
func KeepStops(w *Wedge, rows, cols *[Lanes]RegionGroup, blocks, begun, isPost uint64, live *Tile, s *Stops, e *Escapes) (emptied uint64) {
	if useAVX2 {
		return keepStopsAVX2(w, rows, cols, blocks, begun, isPost, live, s, e)
	}
	return keepStopsGo(w, rows, cols, blocks, begun, isPost, live, s, e)
}

// HeadsBack is headsBackGo, in assembly where there is any.
func HeadsBack(g *Gate, rows, cols *RegionGroup, wanted uint64) uint64 {
	if useAVX2 {
		return headsBackAVX2(g, rows, cols) & wanted
	}
	return headsBackGo(g, rows, cols, wanted)
}

func keepHits(w *Wedge, rows, cols *[Lanes]PointGroup, blocks, begun uint64, lines, hits *Tile) (emptied uint64) {
	if useAVX2 {
		return keepHitsAVX2(w, rows, cols, blocks, begun, lines, hits)
	}
	return keepHitsGo(w, rows, cols, blocks, begun, lines, hits)
}
