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
	"time"
	"unsafe"

	"github.com/sightgrid/sightgrid/lookahead"
	"github.com/sightgrid/sightgrid/matrix"
)

// A match is what a handle stands for.
type match struct {
	sync.Mutex
	matrix   *matrix.Matrix
	closed   matrix.DoorSet
	options  lookahead.Options
	physics  physics
	reset    *time.Duration      // the latest that was announced
	powers   []powers            // by player
	poses    []lookahead.Pose    // likewise
	planner  *lookahead.Planner  // nil until it is needed
	interest *lookahead.Interest // likewise
	players  []lookahead.Player  // reused by each call
	models   []int               // likewise
}

// Handles are numbers and not pointers, so that a stale one can be recognised.
var (
	matches    sync.Map // from handle to *match
	lastHandle atomic.Uint64
)

// use runs one call on the match that a handle stands for, waiting for any other call
// on it to end.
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
	return open(out, forMap(bsp, bspSize, fromPath(path)))
}

//export sightgrid_open_bytes
func sightgrid_open_bytes(sgm *C.const_void, sgmSize C.size_t, bsp *C.const_void, bspSize C.size_t, out *C.sightgrid_handle) C.sightgrid_status {
	return open(out, forMap(bsp, bspSize, fromBytes(sgm, sgmSize)))
}

//export sightgrid_open_without_map
func sightgrid_open_without_map(path *C.const_char, out *C.sightgrid_handle) C.sightgrid_status {
	return open(out, fromPath(path))
}

// memoryLimit is 0 until the program sets one.
var memoryLimit atomic.Int64

//export sightgrid_set_memory_limit
func sightgrid_set_memory_limit(bytes C.size_t) C.sightgrid_status {
	memoryLimit.Store(int64(min(uint64(bytes), uint64(matrix.MaxBytes))))
	return ok
}

func memoryBudget() int64 { return cmp.Or(memoryLimit.Load(), matrix.MaxBytes) }

type loader func() (*matrix.Matrix, status)

func open(out *handle, load loader) (result status) {
	defer guard(&result)
	if out == nil {
		return null("handle")
	}
	*out = 0
	m, code := load()
	if code == ok {
		*out = handle(lastHandle.Add(1))
		matches.Store(*out, &match{matrix: m, physics: physicsOf(m), options: lookahead.DefaultOptions(lookahead.Predict)})
	}
	return code
}

func fromPath(path *cChar) loader {
	return func() (*matrix.Matrix, status) {
		if path == nil {
			return nil, null("path")
		}
		return loaded(matrix.OpenWithin(C.GoString(path), memoryBudget()))
	}
}

func fromBytes(sgm *cVoid, sgmSize size) loader {
	return func() (*matrix.Matrix, status) {
		data, code := array("sgm", (*byte)(unsafe.Pointer(sgm)), sgmSize)
		if code != ok {
			return nil, code
		}
		return loaded(matrix.ParseWithin(data, memoryBudget()))
	}
}

func loaded(m *matrix.Matrix, err error) (*matrix.Matrix, status) {
	if _, fromSystem := errors.AsType[*fs.PathError](err); fromSystem {
		return nil, fail(unreadable, "%v", err)
	}
	if err != nil {
		return nil, fail(badFile, "%v", err)
	}
	return m, ok
}

// forMap makes a loader refuse a matrix that was compiled from other bytes.
func forMap(bsp *cVoid, bspSize size, load loader) loader {
	return func() (*matrix.Matrix, status) {
		mapBytes, code := array("bsp", (*byte)(unsafe.Pointer(bsp)), bspSize)
		if code != ok {
			return nil, code
		}
		m, code := load()
		if code != ok {
			return nil, code
		}
		if err := m.CheckMap(mapBytes); err != nil {
			return nil, fail(wrongMap, "%v", err)
		}
		return m, ok
	}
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
