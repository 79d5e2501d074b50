package matrix

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/internal/geom"
	"github.com/sightgrid/sightgrid/internal/prover"
	"github.com/sightgrid/sightgrid/internal/vec"
)

// openScenery reads the scenery section of a file with so many doors. It returns nil if
// the section is empty.
func openScenery(section []byte, doors int) (*prover.BoxProver, error) {
	if len(section) == 0 {
		return nil, nil
	}
	data, err := decompress(section, maxSceneryBytes)
	if err != nil {
		return nil, damaged("scenery: %v", err)
	}
	s, err := decodeScenery(data, doors)
	if err != nil {
		return nil, err
	}
	return prover.NewBoxProver(s), nil
}

// decodeScenery reads the section's content.
func decodeScenery(data []byte, doors int) (*prover.Scenery, error) {
	d := sceneryDecoder{data: data, normals: slices.Clone(axialNormals)}
	s := new(prover.Scenery)
	for left := d.number(prover.MaxShapes); left > 0 && d.fault == ""; left-- {
		s.Shapes = append(s.Shapes, d.shape(doors))
	}
	for left := d.number(maxLeaks); left > 0 && d.fault == ""; left-- {
		s.Leaks = d.appendLeaks(s.Leaks)
	}
	for left := d.number(maxPortals); left > 0 && d.fault == ""; left-- {
		s.Portals = append(s.Portals, prover.Portal{Surface: d.window(), Shows: d.window(), Nests: d.number(1) == 1})
	}
	if d.require(len(d.data) == 0, "bytes follow the last portal"); d.fault != "" {
		return nil, damaged("scenery: %s", d.fault)
	}
	return s, nil
}

// sceneryDecoder keeps the first fault that it finds, and reads zeroes from then on.
type sceneryDecoder struct {
	data    []byte
	fault   string
	normals []mgl32.Vec3
	last    [3]int // the least corner of the last leak
}

func (d *sceneryDecoder) require(holds bool, fault string) bool {
	if !holds && d.fault == "" {
		d.fault, d.data = fault, nil
	}
	return holds
}

func (d *sceneryDecoder) number(most int) int {
	n, size := binary.Uvarint(d.data)
	if !d.require(size > 0, "it is cut short") || !d.require(n <= uint64(most), "a number is out of range") {
		return 0
	}
	d.data = d.data[size:]
	return int(n)
}

func (d *sceneryDecoder) float() float32 {
	if !d.require(len(d.data) >= 4, "it is cut short") {
		return 0
	}
	value := math.Float32frombits(binary.LittleEndian.Uint32(d.data))
	if d.data = d.data[4:]; !d.require(geom.Abs(value) <= maxCoordinate, "a length is out of range") {
		return 0
	}
	return value
}

func (d *sceneryDecoder) vector() mgl32.Vec3 { return mgl32.Vec3{d.float(), d.float(), d.float()} }

func (d *sceneryDecoder) plane() geom.Plane {
	place := d.number(len(d.normals)) - 1
	if place < 0 {
		place, d.normals = len(d.normals), append(d.normals, d.vector())
		d.require(geom.Abs(vec.Length(d.normals[place])-1) < 0.01, "a normal's length is not 1")
	}
	return geom.Plane{Normal: d.normals[place], Dist: d.float()}
}

func (d *sceneryDecoder) shape(doors int) prover.Shape {
	shape := prover.Shape{Door: d.number(doors) - 1}
	for range d.number(maxPlanes) {
		shape.Planes = append(shape.Planes, d.plane())
	}
	if shape.Planes == nil {
		for range d.number(4) {
			shape.Corners = append(shape.Corners, d.vector())
		}
		d.require(len(shape.Corners) >= 3, "a facet has under three corners")
	}
	return shape
}

// appendLeaks reads the leaks of one plane.
func (d *sceneryDecoder) appendLeaks(leaks []prover.Leak) []prover.Leak {
	l := prover.Leak{Plane: d.plane()}
	for left := d.number(maxLeaks - len(leaks)); left > 0 && d.fault == ""; left-- {
		for axis := range d.last {
			low := float32(l.Plane.Normal[axis] * l.Plane.Dist)
			high := low
			if !isAlong(l.Plane.Normal, axis) {
				step := d.number(4 * maxCoordinate)
				d.last[axis] += step>>1 ^ -(step & 1)
				low, high = float32(d.last[axis]), float32(d.last[axis]+d.number(2*maxCoordinate))
			}
			l.Bounds.Min[axis], l.Bounds.Max[axis] = low, high
			d.require(-maxCoordinate <= low && high <= maxCoordinate, "a leak is out of range")
		}
		leaks = append(leaks, l)
	}
	return leaks
}

func (d *sceneryDecoder) window() prover.Window {
	w := prover.Window{Box: geom.Box{Min: d.vector(), Max: d.vector()}, Normal: d.vector(), Tilt: d.float(), Range: d.float()}
	d.require(!w.Empty(), "a portal has no size")
	return w
}
