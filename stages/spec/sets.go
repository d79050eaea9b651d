package spec

// The sets in this file index small values directly, in memory no larger than a few times the input.
// Resetting one costs no more than filling it did, so that many small cases after a large one stay cheap.

// grown returns s with room for position i.
func grown[T any](s []T, i int) []T {
	if i < len(s) {
		return s
	}
	return append(s, make([]T, max(i+1, 2*len(s))-len(s))...)
}

// valueSet holds integers and tuples of tokens.
type valueSet struct {
	// bits holds the integers from 0 to limit; used lists its words that are not zero.
	bits   []uint64
	limit  int64
	used   []int32
	sparse integerSet
	texts  map[string]struct{}
	key    []byte
}

func (s *valueSet) reset(inputSize int) {
	for _, word := range s.used {
		s.bits[word] = 0
	}
	s.limit, s.used, s.sparse, s.texts = 8*int64(min(inputSize, 1<<27)), s.used[:0], integerSet{}, nil
}

// add reports whether the set had the value already.
func (s *valueSet) add(value int64) (seen bool) {
	if 0 <= value && value <= s.limit {
		word, bit := int(value/64), uint64(1)<<(value%64)
		s.bits = grown(s.bits, word)
		before := s.bits[word]
		if before == 0 {
			s.used = append(s.used, int32(word))
		}
		s.bits[word] |= bit
		return before&bit != 0
	}
	return s.sparse.add(value)
}

func pack(a, b int32) int64 { return int64(a)<<32 | int64(uint32(b)) }

// addIntegers is addTokens for slots of type Int, and faster.
func (s *valueSet) addIntegers(slots []*slot) (seen bool) {
	fits := func(r reading) bool { return r.small && r.n == int64(int32(r.n)) }
	switch first := &slots[0].now; {
	case len(slots) == 1 && first.small:
		return s.add(first.n)
	case len(slots) == 2 && fits(*first) && fits(slots[1].now):
		return s.add(pack(int32(first.n), int32(slots[1].now.n)))
	}
	return s.addTokens(slots)
}

// addTokens adds the latest readings as one tuple, and reports whether the set had it already.
func (s *valueSet) addTokens(slots []*slot) (seen bool) {
	s.key = s.key[:0]
	for _, each := range slots {
		token := each.now.token
		if each.Type == Real { // 1.50 and 1.5 are one number.
			if value, ok := each.now.exact(); ok {
				token = []byte(value.RatString())
			}
		}
		s.key = append(append(s.key, token...), '\n')
	}
	if s.texts == nil {
		s.texts = map[string]struct{}{}
	}
	before := len(s.texts)
	s.texts[string(s.key)] = struct{}{}
	return len(s.texts) == before
}

// forest is a union-find. A label from 0 to below limit is its own vertex; the others follow those.
type forest struct {
	limit int64
	large map[int64]int32
	// link is a vertex's parent + 1, or at a root 1 - the size of its tree.
	link []int32
	// touched lists the links that are not 0, until they are so many that clearing all is as cheap.
	touched []int32
	crowded bool
	unions  int64
}

func (f *forest) reset(inputSize int) {
	for _, v := range f.touched {
		f.link[v] = 0
	}
	if f.crowded {
		clear(f.link)
	}
	*f = forest{limit: int64(min(inputSize, 1<<24)), link: f.link, touched: f.touched[:0]}
}

func (f *forest) vertex(label int64) int32 {
	v := int32(label)
	if label < 0 || label >= f.limit {
		v = f.largeVertex(label)
	}
	if int(v) >= len(f.link) {
		f.link = grown(f.link, int(v))
	}
	return v
}

func (f *forest) largeVertex(label int64) int32 {
	if f.large == nil {
		f.large = map[int64]int32{}
	}
	if _, seen := f.large[label]; !seen {
		f.large[label] = int32(int(f.limit) + len(f.large))
	}
	return f.large[label]
}

// root shortens the path from v, since each step of it is a miss of the processor's cache.
func (f *forest) root(v int32) int32 {
	link, top := f.link, v
	for link[top] > 0 {
		top = link[top] - 1
	}
	for link[v] > 0 {
		link[v], v = top+1, link[v]-1
	}
	return top
}

// join reports whether u and v were apart.
func (f *forest) join(u, v int32) bool {
	if u, v = f.root(u), f.root(v); u == v {
		return false
	}
	if f.link[u] > f.link[v] {
		u, v = v, u
	}
	if f.crowded = f.crowded || len(f.touched) > len(f.link)/32; !f.crowded {
		f.touched = append(f.touched, u, v)
	}
	f.link[u], f.link[v] = f.link[u]+f.link[v]-1, u+1
	f.unions++
	return true
}
