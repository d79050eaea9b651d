package batch

import (
	"fmt"
	"slices"

	"github.com/apache/arrow/go/v17/arrow"
	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/memory"
)

// maxBuffer bounds a page, and a column of a record.
const maxBuffer = 1 << 30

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

// consistent reports whether every value of an array lies within its buffers. Arrow does not check.
func consistent(values arrow.Array) bool {
	if values.Len() == 0 {
		return true
	}
	switch values := values.(type) {
	case *array.List:
		return spans(values.Offsets()[:values.Len()+1], values.ListValues().Len()) && consistent(values.ListValues())
	case *array.String:
		return spans(values.ValueOffsets(), len(values.ValueBytes()))
	case *array.Binary:
		return spans(values.ValueOffsets(), len(values.ValueBytes()))
	}
	return true
}

// spans reports whether offsets cut up exactly length items.
func spans(offsets []int32, length int) bool {
	return offsets[0] == 0 && slices.IsSorted(offsets) && int(offsets[len(offsets)-1]) == length
}
