package bsp

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/vec"
)

// The kinds of surface that are read.
const (
	surfacePlanar = 1
	surfacePatch  = 2
)

// surface is the part of a surface record that is read.
type surface struct {
	material, kind int
	first, count   int // vertices
	normal         mgl32.Vec3
	width, height  int
}

func (r *lumpReader) surface(i int) surface {
	head := r.record(r.lumps[lumpSurfaces], i)
	tail := head[len(head)-20:]
	return surface{
		material: int32At(head, 0), kind: int32At(head, 8), first: int32At(head, 12), count: int32At(head, 16),
		normal: vectorAt(tail, 0), width: int32At(tail, 12), height: int32At(tail, 16),
	}
}

// surfaceParser reads patches, and the faces near portal entities.
type surfaceParser struct {
	*parser
	vertices *lumpReader // with a window of its own, or the two lumps would take turns
	portals  []mgl32.Vec3
	points   int // read so far
}

func (p *parser) readSurfaces() error {
	sp := surfaceParser{parser: p, vertices: &lumpReader{file: p.file, size: p.size}}
	for _, e := range p.m.Entities {
		if e.Class == PortalClass {
			sp.portals = append(sp.portals, e.Origin())
		}
	}
	if err := checkLimit("mirrors and portals", len(sp.portals), MaxPortals); err != nil {
		return err
	}
	for i := range p.lumps[lumpSurfaces].count {
		if err := sp.read(i); err != nil {
			return fmt.Errorf("surface %d: %w", i, err)
		}
	}
	return cmp.Or(sp.vertices.err, checkFacets(p.patches))
}

func (p *surfaceParser) read(number int) error {
	s := p.surface(number)
	switch {
	case s.kind != surfacePatch && (s.kind != surfacePlanar || len(p.portals) == 0):
		return nil
	case !p.isMaterial(s.material):
		return damaged("it has material %d of %d", s.material, len(p.m.Materials))
	case !p.lumps[lumpVertices].holds(s.first, s.count):
		return damaged("it has %d vertices from vertex %d of %d", s.count, s.first, p.lumps[lumpVertices].count)
	case s.kind == surfacePlanar && !p.nearPortal(s):
		return nil
	}
	points, err := p.readPoints(s)
	if err != nil {
		return err
	}
	if s.kind == surfacePlanar {
		p.m.Faces = append(p.m.Faces, Face{int32(s.material), s.normal, points})
		return nil
	}
	patch := Patch{Number: int32(number), Material: int32(s.material), Width: s.width, Height: s.height, Points: points}
	p.patches = append(p.patches, patch)
	return patch.check()
}

func (p *surfaceParser) nearPortal(s surface) bool {
	if s.count < 3 || !(Plane{Normal: s.normal}).valid() {
		return false
	}
	corner := p.vertex(s.first)
	return slices.ContainsFunc(p.portals, func(portal mgl32.Vec3) bool {
		return within(vec.Dot(s.normal, portal.Sub(corner)), PortalRange)
	})
}

func (p *surfaceParser) readPoints(s surface) ([]mgl32.Vec3, error) {
	p.points += s.count
	if err := checkLimit("surface points", p.points, MaxPoints); err != nil {
		return nil, err
	}
	points := make([]mgl32.Vec3, s.count)
	for i := range points {
		if points[i] = p.vertex(s.first + i); !inWorld(points[i]) {
			return nil, damaged("vertex %d is at %v", s.first+i, points[i])
		}
	}
	return points, nil
}

func (p *surfaceParser) vertex(i int) mgl32.Vec3 {
	return vectorAt(p.vertices.record(p.lumps[lumpVertices], i), 0)
}
