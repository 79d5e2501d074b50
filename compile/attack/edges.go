package attack

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/game"
	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/vec"
	"github.com/sightgrid/sightgrid/raycast"
)

// onEdge returns a point on an edge of some geometry, and a direction that leads
// away from it. Failing that, it returns a cell's eye.
func (a *attacker) onEdge(g *raycast.Geometry) (point, normal mgl32.Vec3) {
	for tries := 0; tries < 32 && len(g.Brushes)+len(g.Meshes) > 0; tries++ {
		i := a.IntN(len(g.Brushes) + len(g.Meshes))
		if i < len(g.Brushes) {
			planes := g.Brushes[i].Planes
			face := planes[a.IntN(len(planes))]
			if point, ok := a.onBrushEdge(g.Brushes[i], face, planes[a.IntN(len(planes))]); ok {
				return point, face.Normal
			}
			continue
		}
		mesh := &g.Meshes[i-len(g.Brushes)]
		from := a.IntN(len(mesh.Points))
		if to := from + [...]int{1, mesh.Width}[a.IntN(2)]; to < len(mesh.Points) {
			return vec.Lerp(mesh.Points[from], mesh.Points[to], a.Float32()), a.heading()
		}
	}
	return a.file.Grid.Cells[a.IntN(len(a.file.Grid.Cells))].Eye, a.heading()
}

// onBrushEdge returns a point where two of a brush's planes meet, and whether that
// is on the brush.
func (a *attacker) onBrushEdge(brush raycast.Brush, p, q geom.Plane) (mgl32.Vec3, bool) {
	point, cosine := vec.Lerp(a.within(game.BoundsOf(brush)), a.within(game.BoundsOf(brush)), a.Float32()), p.Normal.Dot(q.Normal)
	if cosine*cosine > 0.999 {
		return point, false
	}
	toP, toQ := p.Dist-p.Normal.Dot(point), q.Dist-q.Normal.Dot(point)
	point = point.Add(p.Normal.Mul(toP - cosine*toQ).Add(q.Normal.Mul(toQ - cosine*toP)).Mul(1 / (1 - cosine*cosine)))
	return point, !slices.ContainsFunc(brush.Planes, func(side geom.Plane) bool { return side.Normal.Dot(point) > side.Dist+1 })
}
