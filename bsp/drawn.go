package bsp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// DrawSurface is a surface that is drawn as it stands in the file: part of a brush's
// side, or of a model that the compiler has built into the map.
type DrawSurface struct {
	Material int32
	Normal   mgl32.Vec3 // zero unless it is flat
	Points   []mgl32.Vec3
	// Triangles has three indices into Points for each. They run clockwise, seen
	// from the front.
	Triangles []int32
}

// DrawSurfaces returns the surfaces of each of [Map.Models]. They are most of a map's
// geometry and few callers need them, so the first call reads them from the file.
func (m *Map) DrawSurfaces() ([][]DrawSurface, error) {
	if m.drawSurfaces == nil {
		return make([][]DrawSurface, len(m.Models)), nil
	}
	return m.drawSurfaces()
}

func (p *parser) readDrawSurfaces() ([][]DrawSurface, error) {
	vertices, indices := make([]mgl32.Vec3, p.lumps[lumpVertices].count), make([]int32, p.lumps[lumpIndices].count)
	for i := range vertices {
		vertices[i] = vectorAt(p.record(p.lumps[lumpVertices], i), 0)
	}
	for i := range indices {
		indices[i] = int32(int32At(p.record(p.lumps[lumpIndices], i), 0))
	}
	byModel, work := make([][]DrawSurface, len(p.m.Models)), 0 // models and surfaces may share records
	for model := range byModel {
		record := p.record(p.lumps[lumpModels], model)
		first, count := int32At(record, 24), int32At(record, 28)
		byModel[model], work = make([]DrawSurface, 0, min(max(count, 0), p.lumps[lumpSurfaces].count)), work+count
		for i := first; i < first+count && work <= MaxDrawnPoints; i++ {
			s := p.surface(i)
			if s.kind != surfacePlanar && s.kind != surfaceTriangles {
				continue
			}
			drawn, err := p.drawSurface(s, vertices, indices)
			if err != nil {
				return nil, fmt.Errorf("surface %d: %w", i, err)
			}
			// No renderer draws much of a surface that has a corner nowhere.
			if work += s.count + s.indices; s.count >= 3 && !slices.ContainsFunc(drawn.Points, func(at mgl32.Vec3) bool { return !inWorld(at) }) {
				byModel[model] = append(byModel[model], drawn)
			}
		}
		if err := checkLimit("corners of drawn surfaces", work, MaxDrawnPoints); err != nil {
			return nil, err
		}
	}
	return byModel, nil
}

func (p *parser) drawSurface(s surface, vertices []mgl32.Vec3, indices []int32) (DrawSurface, error) {
	if err := p.checkSurface(s); err != nil || s.count == 0 {
		return DrawSurface{}, err
	}
	f := DrawSurface{Material: int32(s.material), Points: slices.Clip(vertices[s.first : s.first+s.count])}
	if s.kind == surfacePlanar && isValid(Plane{Normal: s.normal}) {
		f.Normal = s.normal
	}
	if !p.lumps[lumpIndices].holds(s.firstIndex, s.indices) {
		return f, damaged("it has %d indices from index %d of %d", s.indices, s.firstIndex, len(indices))
	}
	if s.indices > 0 {
		f.Triangles = slices.Clip(indices[s.firstIndex : s.firstIndex+s.indices/3*3])
	}
	if slices.ContainsFunc(f.Triangles, func(i int32) bool { return i < 0 || int(i) >= s.count }) {
		return f, damaged("a triangle's corner is not one of its %d vertices", s.count)
	}
	return f, nil
}

// readLater returns a function that reads more of a parsed map's file.
func readLater[T any](p parser, again func() (file, error), read func(*parser) (T, error)) func() (T, error) {
	m, format, lumps := p.m, p.format, p.lumps
	return func() (result T, err error) {
		f, err := again()
		if err != nil {
			return result, err
		}
		defer f.close()
		r := &lumpReader{format: format, lumps: lumps, file: f, size: f.size}
		result, err = read(&parser{lumpReader: r, m: m})
		return result, cmp.Or(r.err, err)
	}
}
