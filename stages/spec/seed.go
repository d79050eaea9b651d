package spec

import (
	"crypto/sha256"
	"encoding/binary"
	"math/rand/v2"
)

// Seed derives a seed for one purpose, such as a problem's id, from the run's seed.
// Deriving every choice this way makes results independent of order and workers.
func Seed(seed uint64, labels ...string) uint64 {
	data := binary.LittleEndian.AppendUint64(nil, seed)
	for _, label := range labels {
		data = binary.AppendUvarint(data, uint64(len(label)))
		data = append(data, label...)
	}
	sum := sha256.Sum256(data)
	return binary.LittleEndian.Uint64(sum[:])
}

// Random returns a generator seeded with Seed(seed, labels...).
func Random(seed uint64, labels ...string) *rand.Rand {
	return rand.New(rand.NewPCG(Seed(seed, labels...), 0))
}
