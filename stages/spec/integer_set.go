package spec

import (
	"math/bits"
	"math/rand/v2"
)

// integerSet is a hash set with one miss of the processor's cache for each value, where Go's map has two or three.
// It cannot hold 0. Its slots are in the order of the hashes, so growing reads and writes them in sequence.
type integerSet struct {
	slots []uint64
	count int
}

// salt keeps an input from being built to collide.
var salt = rand.Uint64() | 1

// add reports whether the set had the value already.
func (s *integerSet) add(value int64) (seen bool) {
	if 2*s.count >= len(s.slots) {
		old := s.slots
		s.slots = make([]uint64, max(16, 4*len(old)))
		for _, hash := range old {
			if hash != 0 {
				*s.slot(hash) = hash
			}
		}
	}
	hash := hashOf(value)
	slot := s.slot(hash)
	if seen = *slot != 0; !seen {
		*slot, s.count = hash, s.count+1
	}
	return seen
}

// hashOf has only steps that can be undone, so equal hashes mean equal values.
func hashOf(value int64) uint64 {
	hash := uint64(value) * salt
	return (hash ^ hash>>32) * salt
}

// peek reads the slot at which a search for the value starts.
func (s *integerSet) peek(value int64) uint64 {
	if len(s.slots) == 0 {
		return 0
	}
	return s.slots[hashOf(value)>>bits.LeadingZeros64(uint64(len(s.slots)-1))]
}

func (s *integerSet) slot(hash uint64) *uint64 {
	mask := uint64(len(s.slots) - 1)
	i := hash >> bits.LeadingZeros64(mask)
	for s.slots[i] != 0 && s.slots[i] != hash {
		i = (i + 1) & mask
	}
	return &s.slots[i]
}
