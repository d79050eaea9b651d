package spec

import "slices"

// pairing is an array that a later loop walks along, one element a pass.
type pairing struct {
	array *slot
	along *loop
}

func sharedDepth(a, b []*loop) int {
	depth := 0
	for depth < len(a) && depth < len(b) && a[depth] == b[depth] {
		depth++
	}
	return depth
}

// align arranges for s to have one value inside the loops, and reports whether it can:
// either s is read outside them, or it is an array that they repeat step for step.
func (c *compiler) align(s *slot, loops []*loop) bool {
	shared := sharedDepth(s.loops, loops)
	if shared == len(s.loops) {
		return true
	}
	if len(loops) < len(s.loops) {
		return false
	}
	for i := shared; i < len(s.loops); i++ {
		if a, b := s.loops[i].Count, loops[i].Count; a == nil || b == nil || a.String() != b.String() {
			return false
		}
	}
	along := loops[len(s.loops)-1]
	if c.paired[pairing{s, along}] {
		return true
	}
	c.paired[pairing{s, along}] = true
	h, next := record(s, shared), 0
	loops[shared].beforeRun = append(loops[shared].beforeRun, func() { next = 0 })
	along.beforePass = append(along.beforePass, func() {
		if next < len(h.entries) {
			s.set(h.entries[next].reading, along)
			next++
		}
	})
	return true
}

// record keeps the readings of s since its loop at that depth last started.
func record(s *slot, depth int) *history {
	if i := slices.IndexFunc(s.histories, func(h *history) bool { return h.depth == depth }); i >= 0 {
		return s.histories[i]
	}
	h := &history{depth: depth}
	s.histories = append(s.histories, h)
	s.loops[depth].beforeRun = append(s.loops[depth].beforeRun, func() { h.entries = h.entries[:0] })
	return h
}

// lastReads finds the sites at which the last of the variables is read.
func (c *compiler) lastReads(names []string) []site {
	if len(names) == 0 {
		reject("it has no variable")
	}
	var found []site
	for i, name := range names {
		c.slot(name) // It must exist.
		if slices.Index(names, name) < i {
			continue
		}
		for _, at := range c.sites[name] {
			if !slices.ContainsFunc(names, func(other string) bool { return !at.known(other) }) {
				found = append(found, at)
			}
		}
	}
	if len(found) == 0 {
		reject("its variables are never read together")
	}
	return found
}

// attach runs a test each time the last of the variables is read, and returns those places.
func (c *compiler) attach(names []string, ch check) []site {
	sites := c.lastReads(names)
	for _, at := range sites {
		at.checks = append(at.checks, c.placed(names, at, ch))
	}
	return sites
}

// placed makes a check see the variables' values as they pair up at a site.
func (c *compiler) placed(names []string, at site, ch check) check {
	var finished []*slot
	for _, name := range names {
		if s := c.slots[name]; !c.align(s, at.loops) && !slices.Contains(finished, s) {
			finished = append(finished, s)
		}
	}
	if len(finished) > 0 {
		ch.test = overElements(finished, at, ch.test)
	}
	return ch
}

// overElements repeats a test for each element of arrays that ended before a single value was read.
func overElements(arrays []*slot, at site, test func() error) func() error {
	histories := make([]*history, len(arrays))
	for i, s := range arrays {
		if sharedDepth(s.loops, at.loops) < len(at.loops) || s.innermost != arrays[0].innermost {
			reject("%s and %s do not pair up", s.Name, at.slot.Name)
		}
		histories[i] = record(s, len(at.loops))
	}
	return func() error {
		var replay loop
		length := len(histories[0].entries)
		for _, h := range histories {
			length = min(length, len(h.entries))
		}
		for i := range length {
			replay.pass = histories[0].entries[i].index
			for j, s := range arrays {
				s.set(histories[j].entries[i].reading, &replay)
			}
			if err := test(); err != nil {
				return err
			}
		}
		return nil
	}
}

// span is a stretch of the input over which a rule gathers values.
type span struct {
	// end holds the checks that run when it is over, inside the loops.
	end   *[]check
	loops []*loop
}

func (c *compiler) eachPass(loops []*loop) span {
	if len(loops) == 0 {
		return span{end: &c.atEnd}
	}
	return span{end: &loops[len(loops)-1].afterPass, loops: loops}
}

func (c *compiler) eachRun(loops []*loop) span {
	if len(loops) == 0 {
		return span{end: &c.atEnd}
	}
	return span{end: &loops[len(loops)-1].afterRun, loops: loops[:len(loops)-1]}
}

// span resolves the Scope of a rule that gathers values at the sites.
func (c *compiler) span(per Scope, sites []site) span {
	common, together := sites[0].loops, true
	for _, at := range sites {
		together = together && slices.Equal(at.loops, common)
		common = common[:sharedDepth(common, at.loops)]
	}
	switch {
	case per == WholeInput:
		return c.eachPass(nil)
	case per == "" && together:
		return c.eachRun(common)
	case per == "":
		return c.eachPass(common)
	}
	s := c.slot(string(per))
	if sharedDepth(s.loops, common) < len(s.loops) {
		reject("the block that reads %s does not hold these values", per)
	}
	return c.eachPass(s.loops)
}

// atEnd is the place where a span ends: after everything that the loop around it has read so far.
func (s span) atEnd(c *compiler, sites []site) site {
	return site{loops: s.loops, known: func(name string) bool {
		passEnds := len(s.loops) == 0 && s.end == &c.atEnd || len(s.loops) > 0 && s.end == &s.loops[len(s.loops)-1].afterPass
		return sites[0].known(name) || passEnds && slices.Equal(c.slots[name].loops, s.loops)
	}}
}
