package main

import (
	"runtime"
	"runtime/debug"
)

// firstHeap is what most compiles fit in.
const firstHeap = 32 << 20

// prepareHeap suits memory to a process that lasts some milliseconds and keeps
// nearly all that it allocates: no garbage is collected before firstHeap is full.
func prepareHeap() {
	const usualFirstHeap = 4 << 20 // the runtime's, at a percentage of 100
	usual := debug.SetGCPercent(100 * firstHeap / usualFirstHeap)
	useHugePages(firstHeap - usualFirstHeap)
	runtime.AddCleanup(new([32]byte), func(percent int) { debug.SetGCPercent(percent) }, usual)
}
