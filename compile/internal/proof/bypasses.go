package proof

import (
	"context"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/kernel"
	"github.com/sightgrid/sightgrid/internal/walk"
	"github.com/sightgrid/sightgrid/matrix"
)

// bypasses is the ways in which sight gets past the proof's occluders.
type bypasses struct {
	portals []portal
	leaks   Tiles
}

func (p *Proof) findBypasses(ctx context.Context, l *Level, eyes []mgl32.Vec3, threads int) error {
	portals, err := l.occluders.Portals()
	if err != nil {
		return err
	}
	leaks, err := p.throughUndrawn(ctx, l, eyes, threads)
	if err != nil {
		return err
	}
	p.bypasses = bypasses{findPortals(p, portals, threads), leaks.Plus(p.bypasses.leaks)}
	return nil
}

// throughUndrawn returns the pairs that may see each other through a face that is
// not drawn. Past such a face, only the PVS is taken to hide a player.
func (p *Proof) throughUndrawn(ctx context.Context, l *Level, eyes []mgl32.Vec3, threads int) (Tiles, error) {
	if l.occluders.Rule != game.Sight {
		return nil, nil
	}
	look, err := l.occluders.Look()
	if err != nil {
		return nil, err
	}
	pvs, err := l.occluders.Map.PVS()
	if err != nil {
		return nil, err
	}
	server := newSender(pvs, p, p.cells)
	leaks := p.findLeaks(ctx, l.shell, look, eyes, server.sends, threads)
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	p.undrawn = leaks
	return p.Through(leaks, threads, server.sent), nil
}

// bypassSink adds to the walk's tiles the pairs that see each other through a portal
// or a leak.
type bypassSink struct {
	walk.Sink
	bypasses
	put [][]bool // which tiles have been put, by row and column
}

func (b bypasses) addTo(sink walk.Sink, cells int) walk.Sink {
	s := &bypassSink{Sink: sink, bypasses: b}
	for row := range matrix.Tiles(cells) {
		s.put = append(s.put, make([]bool, row+1))
	}
	return s
}

func (s *bypassSink) Tile(row, col int, found walk.Found) {
	s.put[row][col] = true
	leaked := s.leaks[TileAt{Row: row, Col: col}]
	for block, pairs := range throughPortals(s.portals, row, col) {
		if leaked != nil {
			pairs |= leaked[block]
		}
		found.Visible[block] |= pairs
		for i := range found.Doors {
			found.Doors[i].Hides[block] &^= pairs
		}
	}
	s.Sink.Tile(row, col, found)
}

// Band first puts the tiles that the walk left out as wholly hidden, but in which a
// portal or a leak joins some cells.
func (s *bypassSink) Band(band int) {
	for row := band * matrix.BandTiles; row < min(len(s.put), (band+1)*matrix.BandTiles); row++ {
		for col, put := range s.put[row] {
			if !put && (joinsAny(s.portals, row, col) || s.leaks[TileAt{Row: row, Col: col}] != nil) {
				s.Tile(row, col, walk.Found{Visible: new(kernel.Tile), EyeToEye: new(kernel.Tile)})
			}
		}
	}
	s.Sink.Band(band)
}
