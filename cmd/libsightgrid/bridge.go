package main

// #include "bridge.h"
import "C"

import (
	"fmt"
	"math"
	"unsafe"
)

// Names for the header's types, which tests cannot reach through "C".
type (
	status    = C.sightgrid_status
	handle    = C.sightgrid_handle
	size      = C.size_t
	cVoid     = C.const_void
	cChar     = C.const_char
	cInt64    = C.int64_t
	cUint64   = C.uint64_t
	cPolicy   = C.sightgrid_policy
	cPresence = C.sightgrid_presence
	cDouble   = C.double
	cInt32    = C.int32_t
	cBool     = C.bool
	cInfo     = C.sightgrid_info
	cVector   = C.sightgrid_vector
	cPlace    = C.sightgrid_place
	cOptions  = C.sightgrid_options
	cPlayer   = C.sightgrid_player
	cClient   = C.sightgrid_client
	cTricks   = C.sightgrid_tricks
	cPose     = C.sightgrid_pose
)

const (
	ok          status = C.SIGHTGRID_OK
	badHandle   status = C.SIGHTGRID_BAD_HANDLE
	badArgument status = C.SIGHTGRID_BAD_ARGUMENT
	unreadable  status = C.SIGHTGRID_UNREADABLE
	badFile     status = C.SIGHTGRID_BAD_FILE
	wrongMap    status = C.SIGHTGRID_WRONG_MAP
	internal    status = C.SIGHTGRID_INTERNAL
)

// fail returns code, and sets the error text for the calling thread. Go keeps a call
// from C on the thread that made it, so the caller will find the text there.
func fail(code status, format string, args ...any) status {
	copyText(unsafe.Slice((*byte)(unsafe.Pointer(C.error_buffer())), C.ERROR_SIZE), fmt.Sprintf(format, args...))
	return code
}

// guard turns a panic into an error status. Every call from C defers it, since a panic
// would otherwise end the host's process.
func guard(result *status) {
	if cause := recover(); cause != nil {
		*result = fail(internal, "a fault in libsightgrid: %v", cause)
	}
}

// maxCount is far above any real array, and below any negative number passed as a size.
const maxCount = math.MaxInt32

// array returns a C array as a slice. Only an empty one may be null.
func array[T any](name string, first *T, count size) ([]T, status) {
	switch {
	case count > maxCount:
		return nil, fail(badArgument, "%s has a length of %d, which is over the limit of %d", name, count, maxCount)
	case first == nil && count > 0:
		return nil, null(name)
	}
	return unsafe.Slice(first, count), ok
}

// output is array for results, which it first sets to the safe answer.
func output[T any](name string, first *T, count size, safe T) ([]T, status) {
	results, code := array(name, first, count)
	fill(results, safe)
	return results, code
}

func fill[T any](s []T, value T) {
	for i := range s {
		s[i] = value
	}
}

func null(name string) status { return fail(badArgument, "%s is a null pointer", name) }

// copyText fills a buffer of at least one byte with as much of text as fits, and a terminator.
func copyText(buffer []byte, text string) {
	buffer[copy(buffer[:len(buffer)-1], text)] = 0
}

func lastError() string { return C.GoString(C.sightgrid_last_error()) }
