package spec

// numbering gives values the ids 0, 1, 2... in order of first sight. Resetting it costs no more
// than filling it did, so that many small cases after a large one stay cheap.
type numbering struct {
	count int32
	// dense holds id + 1 for the values below limit, which keeps it no larger than the input.
	dense  []int32
	limit  int64
	used   []int32
	sparse map[int64]int32
	texts  map[string]bool
	key    []byte
}

func (n *numbering) reset(inputSize int) {
	for _, value := range n.used {
		n.dense[value] = 0
	}
	n.count, n.limit, n.used, n.sparse, n.texts = 0, int64(min(inputSize, 1<<24)), n.used[:0], nil, nil
}

func (n *numbering) id(value int64) (id int32, seen bool) {
	if 0 <= value && value < n.limit {
		if missing := int(value) + 1 - len(n.dense); missing > 0 {
			n.dense = append(n.dense, make([]int32, missing)...)
		}
		if n.dense[value] > 0 {
			return n.dense[value] - 1, true
		}
		n.count++
		n.dense[value], n.used = n.count, append(n.used, int32(value))
		return n.count - 1, false
	}
	if id, seen := n.sparse[value]; seen {
		return id, true
	}
	if n.sparse == nil {
		n.sparse = map[int64]int32{}
	}
	n.sparse[value] = n.count
	n.count++
	return n.count - 1, false
}

func pack(a, b int32) int64 { return int64(a)<<32 | int64(uint32(b)) }

// repeats records the latest readings as one tuple, and reports whether it had it already.
func (n *numbering) repeats(slots []*slot) bool {
	fits := func(r reading) bool { return r.small && r.n == int64(int32(r.n)) }
	first, last := slots[0], slots[len(slots)-1]
	var seen bool
	switch integers := first.Type == Int && last.Type == Int; {
	case integers && len(slots) == 1 && first.now.small:
		_, seen = n.id(first.now.n)
	case integers && len(slots) == 2 && fits(first.now) && fits(last.now):
		_, seen = n.id(pack(int32(first.now.n), int32(last.now.n)))
	default:
		seen = n.repeatsAsText(slots)
	}
	return seen
}

func (n *numbering) repeatsAsText(slots []*slot) bool {
	n.key = n.key[:0]
	for _, s := range slots {
		token := s.now.token
		if s.Type == Real { // 1.50 and 1.5 are one number.
			if value, ok := s.now.exact(); ok {
				token = []byte(value.RatString())
			}
		}
		n.key = append(append(n.key, token...), '\n')
	}
	if n.texts[string(n.key)] {
		return true
	}
	if n.texts == nil {
		n.texts = map[string]bool{}
	}
	n.texts[string(n.key)] = true
	return false
}
