package bsp

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/sightgrid/sightgrid/internal/vec"
)

// Parse reads the map called name from the bytes of a .bsp file. They must not
// change while the map is in use.
func Parse(name string, data []byte) (*Map, error) {
	m, err := read(name, memoryFile(data), companions{})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return m, nil
}

// read parses a map and closes its file, once that is hashed.
func read(name string, f file, beside companions) (*Map, error) {
	r, err := openLumps(f, f.size)
	if err != nil {
		f.close()
		return nil, err
	}
	parsed := make(chan struct{})
	defer close(parsed)
	m := &Map{Name: name, Format: r.name, checksums: hashAndClose(f, parsed), beside: beside}
	p := parser{lumpReader: r, m: m}
	// A failed read is the cause of whatever the parser made of it.
	if err := p.parse(); err != nil || r.err != nil {
		return nil, cmp.Or(r.err, err)
	}
	m.drawSurfaces, m.pvs = sync.OnceValues(readLater(p, f.again, (*parser).readDrawSurfaces)), sync.OnceValues(readLater(p, f.again, (*parser).readPVS))
	return m, nil
}

// parser turns lumps into a Map.
type parser struct {
	*lumpReader
	m       *Map
	brushes []Brush
	patches []Patch
}

func (p *parser) parse() error {
	p.m.Sealed = p.lumps[lumpPVS].count > pvsHeaderSize
	p.m.Materials = p.readMaterials()
	text := p.m.beside.entities.text
	if own := p.lumps[lumpEntities]; text == "" || !p.m.beside.entities.applies {
		text = string(p.bytes(own.offset, own.count))
	}
	if err := p.m.setEntities(text); err != nil {
		return err
	}
	planes := p.readPlanes()
	p.m.Tree = p.readTree(planes)
	sides, err := p.readSides(planes)
	if err != nil {
		return err
	}
	if err := p.readBrushes(sides); err != nil {
		return err
	}
	if err := p.readPatches(); err != nil {
		return err
	}
	return p.readModels()
}

func (r *lumpReader) readMaterials() []Material {
	l := r.lumps[lumpMaterials]
	materials := make([]Material, l.count)
	for i := range materials {
		record := r.record(l, i)
		name, _, _ := bytes.Cut(record[:64], []byte{0})
		contents, surface := r.flags(uint32(int32At(record, 68)), uint32(int32At(record, 64)))
		materials[i] = Material{Name: string(name), Contents: contents, Surface: surface}
	}
	return materials
}

func (p *parser) isMaterial(i int) bool { return i >= 0 && i < len(p.m.Materials) }

// readPlanes leaves each plane to be checked by whatever uses it.
func (p *parser) readPlanes() []Plane {
	planes := make([]Plane, p.lumps[lumpPlanes].count)
	for i := range planes {
		record := p.record(p.lumps[lumpPlanes], i)
		planes[i] = Plane{Normal: vectorAt(record, 0), Dist: floatAt(record, 12)}
	}
	return planes
}

func (p *parser) readSides(planes []Plane) ([]Side, error) {
	sides := make([]Side, p.lumps[lumpSides].count)
	for i := range sides {
		record := p.record(p.lumps[lumpSides], i)
		plane, material := int32At(record, 0), int32At(record, 4)
		switch {
		case plane < 0 || plane >= len(planes):
			return nil, damaged("brush side %d has plane %d of %d", i, plane, len(planes))
		case !p.isMaterial(material):
			return nil, damaged("brush side %d has material %d of %d", i, material, len(p.m.Materials))
		case !isValid(planes[plane]):
			return nil, damaged("plane %d has normal %v and distance %v", plane, planes[plane].Normal, planes[plane].Dist)
		}
		sides[i] = Side{planes[plane], int32(material)}
	}
	return sides, nil
}

func isValid(p Plane) bool {
	// Compilers snap normals, which leaves them a little off unit length.
	const lengthSlack = 0.01
	return within(vec.Dot(p.Normal, p.Normal)-1, lengthSlack) && within(p.Dist, 2*MaxCoordinate)
}

func (p *parser) readBrushes(sides []Side) error {
	l := p.lumps[lumpBrushes]
	p.brushes = make([]Brush, 0, l.count)
	total := 0 // brushes may share sides, so the lump's size does not bound this
	for i := range l.count {
		record := p.record(l, i)
		first, count, material := int32At(record, 0), int32At(record, 4), int32At(record, 8)
		switch {
		case count == 0:
			continue // the engine skips it too
		case count < 6 || !p.lumps[lumpSides].holds(first, count):
			return damaged("brush %d has %d sides from side %d of %d", i, count, first, len(sides))
		case !p.isMaterial(material):
			return damaged("brush %d has material %d of %d", i, material, len(p.m.Materials))
		}
		if err := checkLimit("sides on one brush", count, MaxBrushSides); err != nil {
			return err
		}
		total += count
		b := Brush{Number: int32(i), Material: int32(material), Sides: sides[first : first+count : first+count]}
		if !b.setBounds() {
			return damaged("brush %d does not begin with six sides that bound it", i)
		}
		p.brushes = append(p.brushes, b)
	}
	return checkLimit("brush sides", total, MaxSides)
}

// setBounds takes a brush's bounds from its first six sides, as the engine does.
func (b *Brush) setBounds() (ok bool) {
	const axial = 0.99
	for axis := range 3 {
		low, high := b.Sides[2*axis].Plane, b.Sides[2*axis+1].Plane
		if low.Normal[axis] > -axial || high.Normal[axis] < axial {
			return false
		}
		b.Min[axis], b.Max[axis] = -low.Dist, high.Dist
	}
	return inWorld(b.Min) && inWorld(b.Max)
}

func (p *parser) readModels() error {
	l := p.lumps[lumpModels]
	if l.count == 0 {
		return damaged("it has no world model")
	}
	p.m.Models = make([]Model, l.count)
	for i := range p.m.Models {
		record := p.record(l, i)
		firstSurface, surfaces, firstBrush, brushes := int32At(record, 24), int32At(record, 28), int32At(record, 32), int32At(record, 36)
		if !p.lumps[lumpSurfaces].holds(firstSurface, surfaces) || !p.lumps[lumpBrushes].holds(firstBrush, brushes) {
			return damaged("model %d has brushes or surfaces that the file lacks", i)
		}
		model := Model{Min: vectorAt(record, 0), Max: vectorAt(record, 12)}
		if !inWorld(model.Min) || !inWorld(model.Max) {
			return damaged("model %d reaches from %v to %v", i, model.Min, model.Max)
		}
		from, to := numbered(p.brushes, firstBrush, brushes, func(b Brush) int { return int(b.Number) })
		model.Brushes = p.brushes[from:to:to]
		from, to = numbered(p.patches, firstSurface, surfaces, func(p Patch) int { return int(p.Number) })
		model.Patches = p.patches[from:to:to]
		p.m.Models[i] = model
	}
	return nil
}

// numbered returns the range of items, which are in order, with the count
// numbers from first on.
func numbered[T any](items []T, first, count int, number func(T) int) (from, to int) {
	compare := func(item T, n int) int { return cmp.Compare(number(item), n) }
	from, _ = slices.BinarySearchFunc(items, first, compare)
	to, _ = slices.BinarySearchFunc(items, first+count, compare)
	return from, to
}
