package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"unsafe"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/sightgrid/sightgrid/grid"
	"github.com/sightgrid/sightgrid/matrix"
)

//export sightgrid_locate
func sightgrid_locate(h C.sightgrid_handle, origins *C.const_vector, count C.size_t, places *C.sightgrid_place) C.sightgrid_status {
	in, inCode := array("origins", origins, count)
	out, outCode := output("places", places, count, cPlace{})
	if code := cmp.Or(outCode, inCode); code != ok {
		return code
	}
	return use(h, func(m *match) status {
		for i := range in {
			if place := m.matrix.Grid.Locate(vec3(in[i])); place.Covered() {
				for n, cell := range place.Cells() {
					out[i].cells[n], out[i].count = cInt32(cell), cInt32(n+1)
				}
			}
		}
		return ok
	})
}

func vec3(v cVector) mgl32.Vec3 { return mgl32.Vec3{float32(v.x), float32(v.y), float32(v.z)} }

//export sightgrid_visible
func sightgrid_visible(h C.sightgrid_handle, a, b *C.const_place, count C.size_t, visible *C.bool) C.sightgrid_status {
	from, fromCode := array("a", a, count)
	to, toCode := array("b", b, count)
	out, outCode := output("visible", visible, count, true)
	if code := cmp.Or(outCode, toCode, fromCode); code != ok {
		return code
	}
	return use(h, func(m *match) status {
		total := len(m.matrix.Grid.Cells)
		for i := range out {
			one, oneValid := placeOf(&from[i], total)
			other, otherValid := placeOf(&to[i], total)
			if !oneValid || !otherValid {
				fill(out, true)
				return fail(badArgument, "a place of pair %d is not one of this matrix's", i)
			}
			out[i] = cBool(m.matrix.PlacesSee(one, other, &m.closed))
		}
		return ok
	})
}

// placeOf converts a place, and reports whether a grid of total cells has its cells.
func placeOf(place *cPlace, total int) (grid.Place, bool) {
	if uint(place.count) > uint(len(place.cells)) {
		return grid.Place{}, false
	}
	cells := (*[len(place.cells)]grid.CellID)(unsafe.Pointer(&place.cells))[:place.count]
	for _, cell := range cells {
		if uint(cell) >= uint(total) {
			return grid.Place{}, false
		}
	}
	return grid.PlaceOf(cells), true
}

//export sightgrid_set_closed_doors
func sightgrid_set_closed_doors(h C.sightgrid_handle, models *C.const_int32, count C.size_t) C.sightgrid_status {
	listed, code := array("models", models, count) // none, and so every door open, after an error
	return use(h, func(m *match) status {
		m.models = m.models[:0]
		for _, model := range listed {
			m.models = append(m.models, int(model))
		}
		m.closed = m.matrix.ClosedDoors(m.models...)
		if m.planner != nil {
			m.planner.SetClosedDoors(m.closed)
		}
		return code
	})
}

//export sightgrid_closed_door_bits
func sightgrid_closed_door_bits(h C.sightgrid_handle, bits *C.uint64_t) C.sightgrid_status {
	if bits == nil {
		return null("bits")
	}
	*bits = 0
	return use(h, func(m *match) status {
		for door := range 64 {
			if m.closed.Has(matrix.DoorAt(door)) {
				*bits |= 1 << door
			}
		}
		return ok
	})
}
