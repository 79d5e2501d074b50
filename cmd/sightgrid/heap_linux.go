package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// useHugePages asks for huge pages for the next size bytes of the heap. Faults
// on small pages otherwise take a tenth of a compile.
func useHugePages(size int) {
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE) // only advice
	runtime.GC()                                             // frees the block, so that the heap grows into it
}
