package game

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/bsp"
	"github.com/sightgrid/sightgrid/internal/geom"
)

// addUnmarked adds the mirrors that need no marker, such as DarkPlaces' shiny floors and
// reflecting water.
func (l *portalList) addUnmarked() error {
	if !slices.ContainsFunc(l.Materials, func(m bsp.Material) bool { return m.Script&bsp.Mirror != 0 }) {
		return nil
	}
	surfaces, err := l.DrawSurfaces()
	if err != nil {
		return err
	}
	for _, w := range l.mirrorsOf(&l.Models[0], surfaces[0]) {
		l.add(w, w)
	}
	for e := range l.brushEntities {
		for _, w := range l.mirrorsOf(e.model, surfaces[e.number]) {
			if w.Box = w.Moved(e.Origin()); !l.isFixture(e) { // it may move anywhere, and turn any way
				w = Window{Box: geom.Box{Min: l.Models[0].Min, Max: l.Models[0].Max}}
			}
			l.add(w, w)
		}
	}
	return nil
}

// mirrorsOf returns windows round the surfaces and patches of a model that reflect.
func (l *level) mirrorsOf(model *bsp.Model, surfaces []bsp.DrawSurface) []Window {
	var mirrors []bsp.DrawSurface
	add := func(f bsp.DrawSurface) {
		if script := l.Materials[f.Material].Script; script&bsp.Mirror != 0 {
			if script&(bsp.TwoSided|bsp.SeeThrough) != 0 { // water reflects from below too
				f.Normal = mgl32.Vec3{}
			}
			mirrors = append(mirrors, f)
		}
	}
	for _, f := range surfaces {
		add(f)
	}
	for _, p := range model.Patches {
		add(bsp.DrawSurface{Material: p.Material, Points: p.Points})
	}
	return windowsOf(mirrors)
}
