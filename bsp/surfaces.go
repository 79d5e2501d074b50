package bsp

import (
	"cmp"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"
)

// The kinds of surface that are read.
const (
	surfacePlanar    = 1
	surfacePatch     = 2
	surfaceTriangles = 3
)

// surface is the part of a surface record that is read.
type surface struct {
	material, kind      int
	first, count        int // vertices
	firstIndex, indices int
	normal              mgl32.Vec3
	width, height       int
}

func (r *lumpReader) surface(i int) surface {
	head := r.record(r.lumps[lumpSurfaces], i)
	tail := head[len(head)-20:]
	return surface{
		material: int32At(head, 0), kind: int32At(head, 8), first: int32At(head, 12), count: int32At(head, 16),
		firstIndex: int32At(head, 20), indices: int32At(head, 24),
		normal: vectorAt(tail, 0), width: int32At(tail, 12), height: int32At(tail, 16),
	}
}

func (p *parser) checkSurface(s surface) error {
	switch {
	case !p.isMaterial(s.material):
		return damaged("it has material %d of %d", s.material, len(p.m.Materials))
	case !p.lumps[lumpVertices].holds(s.first, s.count):
		return damaged("it has %d vertices from vertex %d of %d", s.count, s.first, p.lumps[lumpVertices].count)
	}
	return nil
}

// patchParser reads the surfaces that are patches. It reads their vertices through a
// second window on the file, since one would keep jumping between the two lumps.
type patchParser struct {
	*parser
	vertices *lumpReader
	points   int // read so far
}

func (p *parser) readPatches() error {
	pp := patchParser{parser: p, vertices: &lumpReader{file: p.file, size: p.size}}
	for i := range p.lumps[lumpSurfaces].count {
		switch s := p.surface(i); {
		case s.kind != surfacePatch && p.isMaterial(s.material):
			p.m.Materials[s.material].HasSurfaces = true
		case s.kind == surfacePatch:
			if err := pp.read(i, s); err != nil {
				return fmt.Errorf("surface %d: %w", i, err)
			}
		}
	}
	return cmp.Or(pp.vertices.err, checkFacets(p.patches))
}

func (p *patchParser) read(number int, s surface) error {
	p.points += s.count
	if err := cmp.Or(p.checkSurface(s), checkLimit("surface points", p.points, MaxPoints)); err != nil {
		return err
	}
	points := make([]mgl32.Vec3, s.count)
	for i := range points {
		if points[i] = vectorAt(p.vertices.record(p.lumps[lumpVertices], s.first+i), 0); !inWorld(points[i]) {
			return damaged("vertex %d is at %v", s.first+i, points[i])
		}
	}
	patch := Patch{Number: int32(number), Material: int32(s.material), Width: s.width, Height: s.height, Points: points}
	p.patches = append(p.patches, patch)
	return patch.check()
}
