package main

import "runtime"

// raiseHeapFloor makes the garbage collector wait for a larger heap, until release is called. Most
// stages hold a few megabytes and allocate hundreds a second, so it would otherwise hardly rest.
// Unlike a higher GOGC, this adds a fixed amount to the peak: the block itself is never touched.
func raiseHeapFloor() (release func()) {
	block := make([]byte, 64<<20)
	return func() { runtime.KeepAlive(block) }
}
