package main

// #include "bridge.h"
import "C"

import (
	"cmp"
	"errors"
	"io/fs"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/matrix"
)

// A match is what a handle stands for.
type match struct {
	sync.Mutex
	matrix  *matrix.Matrix
	closed  matrix.DoorSet
	planner *lookahead.Planner // nil until it is needed
	players []lookahead.Player // reused by each decision
}

// Handles are numbers and not pointers, so that a stale one can be recognised.
var (
	matches    sync.Map // from handle to *match
	lastHandle atomic.Uint64
)

// use runs one call on a match, in its turn.
func use(h handle, call func(*match) status) (result status) {
	defer guard(&result)
	entry, found := matches.Load(h)
	if !found {
		return notOpen(h)
	}
	m := entry.(*match)
	m.Lock()
	defer m.Unlock()
	return call(m)
}

func notOpen(h handle) status { return fail(badHandle, "handle %d is not open", h) }

//export sightgrid_open
func sightgrid_open(path *C.const_char, bsp *C.const_void, bspSize C.size_t, out *C.sightgrid_handle) C.sightgrid_status {
	checked := ok
	if path == nil {
		checked = null("path")
	}
	return open(checked, func() (*matrix.Matrix, error) { return matrix.Open(C.GoString(path)) }, bsp, bspSize, out)
}

//export sightgrid_open_bytes
func sightgrid_open_bytes(sgm *C.const_void, sgmSize C.size_t, bsp *C.const_void, bspSize C.size_t, out *C.sightgrid_handle) C.sightgrid_status {
	data, checked := array("sgm", (*byte)(unsafe.Pointer(sgm)), sgmSize)
	return open(checked, func() (*matrix.Matrix, error) { return matrix.Parse(data) }, bsp, bspSize, out)
}

// open gives a handle to the matrix that load returns, if its arguments checked out.
func open(checked status, load func() (*matrix.Matrix, error), bsp *C.const_void, bspSize size, out *handle) (result status) {
	defer guard(&result)
	if out == nil {
		return null("handle")
	}
	*out = 0
	mapBytes, code := array("bsp", (*byte)(unsafe.Pointer(bsp)), bspSize)
	if code = cmp.Or(code, checked); code != ok {
		return code
	}
	m, err := load()
	if _, fromSystem := errors.AsType[*fs.PathError](err); fromSystem {
		return fail(unreadable, "%v", err)
	}
	if err != nil {
		return fail(badFile, "%v", err)
	}
	if !m.IsFor(mapBytes) {
		return fail(wrongMap, "the matrix is for another map, or another version of it: it was compiled from %q with SHA-256 %v",
			m.MapName, m.MapSHA256)
	}
	*out = handle(lastHandle.Add(1))
	matches.Store(*out, &match{matrix: m})
	return ok
}

//export sightgrid_close
func sightgrid_close(h C.sightgrid_handle) C.sightgrid_status {
	if _, found := matches.LoadAndDelete(h); !found {
		return notOpen(h)
	}
	debug.FreeOSMemory() // decisions allocate nothing, so no collection would come by itself
	return ok
}

//export sightgrid_describe
func sightgrid_describe(h C.sightgrid_handle, info *C.sightgrid_info) C.sightgrid_status {
	if info == nil {
		return null("info")
	}
	*info = cInfo{}
	return use(h, func(m *match) status {
		g := m.matrix.Grid
		*info = cInfo{
			cells: cInt32(len(g.Cells)), doors: cInt32(len(m.matrix.Doors)),
			max_speed: C.float(m.matrix.MaxSpeed), gravity: C.float(g.Player.Gravity),
		}
		return ok
	})
}
