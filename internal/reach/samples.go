package reach

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/raycast"
)

// Samples returns, for each cell, the points that stand for every player in it.
func (s *Space) Samples(sight *raycast.Scene) []raycast.Samples {
	samples := make([]raycast.Samples, len(s.Grid.Cells))
	inParallel(s.threads, len(samples), func() func(int) {
		return func(n int) {
			cell := &s.Grid.Cells[n]
			for k := range samples[n] {
				w := s.Grid.Pitch / 2
				p := s.Grid.Centre(cell.Coord).Add(mgl32.Vec3{float32(k&1*2-1) * w, float32(k&2-1) * w})
				if p[2] = cell.Low; k >= 4 {
					p[2] = cell.High + s.Grid.Player.Eye
				}
				if hit, found := sight.Trace(cell.Eye, p); found {
					p = hit.Point.Add(hit.Normal)
				}
				samples[n][k] = p
			}
		}
	})
	return samples
}
