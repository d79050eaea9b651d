package batch

import (
	"fmt"

	"github.com/apache/arrow/go/v17/arrow/memory"
)

const (
	// maxBuffer bounds a page, and a column of a record, in bytes.
	maxBuffer = 1 << 30
	// maxValueBits bounds the values in a page, a dictionary, and a column of a record.
	maxValueBits = 24
	maxValues    = 1 << maxValueBits
)

// guard turns the panics with which Arrow meets damaged data into errors.
func guard(call func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("cannot decode it (%v)", cause)
		}
	}()
	return call()
}

// cappedAllocator panics, for guard to catch, before a damaged length can exhaust the memory.
type cappedAllocator struct{ memory.Allocator }

func (a cappedAllocator) Allocate(size int) []byte { return a.Allocator.Allocate(capped(size)) }

func (a cappedAllocator) Reallocate(size int, b []byte) []byte {
	return a.Allocator.Reallocate(capped(size), b)
}

func capped(size int) int {
	if size > maxBuffer {
		panic(fmt.Sprintf("a buffer of %d bytes exceeds the limit of %d", size, maxBuffer))
	}
	return size
}
