package spec

import "slices"

// This file places the rules that look into an array by position, which must wait for the array's end.

// keepElements makes the latest run of an array available to element.
func (c *compiler) keepElements(s *slot) {
	if s.innermost == nil {
		reject("%s is not repeated", s.Name)
	}
	if len(c.sites[s.Name]) > 1 || c.spec.variable(s.Name).Choice != "" && !s.innermost.InLine {
		reject("%s is not read on every pass", s.Name)
	}
	s.elements = record(s, len(s.loops)-1)
}

// follows reports whether exactly one run of the array is complete at the site.
func (at site) follows(array *slot) bool {
	return at.known(array.Name) && sharedDepth(array.loops, at.loops) == len(array.loops)-1
}

// splitLookups separates the variables whose latest values count from the arrays that are looked into.
func splitLookups(refs []Ref) (names, arrays []string) {
	for _, ref := range refs {
		if ref.Aspect == At {
			arrays = append(arrays, ref.Name)
		} else {
			names = append(names, ref.Name)
		}
	}
	return names, arrays
}

// awaited returns the last of the arrays that is not complete where the last of the variables is read, or nil.
func (c *compiler) awaited(names, arrays []string) *slot {
	var last *slot
	for _, name := range arrays {
		s := c.slot(name)
		early := len(names) == 0 || slices.ContainsFunc(c.lastReads(names), func(at site) bool { return !at.follows(s) })
		if early && (last == nil || s.position > last.position) {
			last = s
		}
	}
	return last
}

// attachRefs is attach for a test that may look into arrays.
func (c *compiler) attachRefs(refs []Ref, ch check) {
	names, arrays := splitLookups(refs)
	last := c.awaited(names, arrays)
	if last == nil {
		c.attach(names, ch)
		return
	}
	inside := c.sites[last.Name][0]
	end := site{fieldStep: inside.fieldStep, loops: last.loops[:len(last.loops)-1], known: func(name string) bool {
		return inside.known(name) || c.slot(name).innermost == last.innermost && c.spec.variable(name).Choice == ""
	}}
	if slices.ContainsFunc(names, func(name string) bool { return !end.known(name) }) ||
		slices.ContainsFunc(arrays, func(name string) bool { return !end.follows(c.slots[name]) }) {
		reject("its variables are never read together")
	}
	last.innermost.afterRun = append(last.innermost.afterRun, c.placed(names, end, ch))
}

// attachGathering is attachRefs for a step of a rule with a Scope, which cannot wait for an array.
func (c *compiler) attachGathering(refs []Ref, step check) []site {
	names, arrays := splitLookups(refs)
	if last := c.awaited(names, arrays); last != nil {
		reject("%s has not been read by then", last.Name)
	}
	return c.attach(names, step)
}
