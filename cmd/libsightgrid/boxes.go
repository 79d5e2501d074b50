package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"unsafe"

	"github.com/sightgrid/sightgrid/matrix"
)

type (
	cBox  = C.sightgrid_box
	cHint = C.sightgrid_hint
)

// A Go hint is kept in the bytes of a C one, so it must fit there.
const (
	_ = unsafe.Sizeof(cHint{}) - unsafe.Sizeof(matrix.Hint{})
	_ = unsafe.Alignof(cHint{}) - unsafe.Alignof(matrix.Hint{})
)

//export sightgrid_hides
func sightgrid_hides(h C.sightgrid_handle, eyes, targets *C.const_box, count C.size_t, hints *C.sightgrid_hint, hidden *C.bool) C.sightgrid_status {
	from, fromCode := array("eyes", eyes, count)
	to, toCode := array("targets", targets, count)
	out, outCode := output("hidden", hidden, count, false)
	if code := cmp.Or(outCode, toCode, fromCode); code != ok {
		return code
	}
	return use(h, func(m *match) status {
		for i := range out {
			var hint *matrix.Hint
			if hints != nil {
				hint = (*matrix.Hint)(unsafe.Pointer(&unsafe.Slice(hints, count)[i]))
			}
			out[i] = cBool(m.matrix.Hides(boxOf(&from[i]), boxOf(&to[i]), &m.closed, hint))
		}
		return ok
	})
}

func boxOf(b *cBox) matrix.Box { return matrix.Box{Min: vec3(b.min), Max: vec3(b.max)} }
