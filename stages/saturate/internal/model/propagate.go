package model

import "stab/stages/saturate/internal/interval"

type change struct {
	node   ID
	before interval.Range
}

// Mark is a state that Undo can return to.
type Mark int

// Mark returns the present state, which Propagate must have found consistent.
// Nodes that are added later are not propagated again after an Undo to it.
func (m *Model) Mark() Mark { return Mark(len(m.trail)) }

// Undo takes back every narrowing since the mark.
func (m *Model) Undo(mark Mark) {
	for i := len(m.trail) - 1; i >= int(mark); i-- {
		m.nodes[m.trail[i].node].bounds = m.trail[i].before
	}
	m.trail, m.failed = m.trail[:mark], false
	m.clearQueue()
}

// Narrow constrains a node to a range. Propagate draws the consequences.
func (m *Model) Narrow(id ID, r interval.Range) {
	n := &m.nodes[id]
	m.work += cost(n.bounds)
	if m.failed || n.bounds.Within(r) {
		return
	}
	if r = r.Meet(n.bounds); r.Empty() {
		m.failed = true
		return
	}
	m.trail = append(m.trail, change{node: id, before: n.bounds})
	n.bounds = r
	m.enqueue(id)
	for u := n.lastUse; u != 0; u = m.uses[u].previous {
		m.enqueue(m.uses[u].by)
	}
}

func (m *Model) enqueue(id ID) {
	if n := &m.nodes[id]; !n.queued && n.Op != Var {
		n.queued = true
		m.queue = append(m.queue, id)
	}
}

func (m *Model) clearQueue() {
	for _, id := range m.queue {
		m.nodes[id].queued = false
	}
	m.queue = m.queue[:0]
}

// Propagate shrinks the ranges without losing a solution, and returns false if none is left.
// It returns true for a model whose variables are all fixed only if they satisfy it.
func (m *Model) Propagate() bool {
	// Cycles such as x < y < z < x shrink ranges by one a round, so the rounds are limited.
	patience := m.work + 1000 + 50*len(m.nodes)
	revisions := 0
	for ; revisions < len(m.queue) && !m.failed; revisions++ {
		if m.work > patience && revisions > 8*len(m.nodes) || m.Spent() {
			m.checkOnce()
			break
		}
		m.revise(m.queue[revisions])
	}
	m.clearQueue()
	return !m.failed
}

// checkOnce ends a propagation that does not converge, with the checks that do not need it to.
func (m *Model) checkOnce() {
	for id := range ID(len(m.nodes)) {
		if m.nodes[id].Op != Var && !m.failed {
			m.Narrow(id, m.implied(id))
		}
	}
	m.failed = m.failed || m.linearlyInfeasible()
}

// Try narrows a node and propagates. If that leaves no solution, it changes nothing and returns false.
func (m *Model) Try(id ID, r interval.Range) bool {
	mark := m.Mark()
	if m.Narrow(id, r); m.Propagate() {
		return true
	}
	m.Undo(mark)
	return false
}

// Tighten is Propagate, followed by what all the alternatives of a RequireAny agree on.
// It finds the bound in "x = -1 or 1 <= x and x <= n".
func (m *Model) Tighten() bool {
	// A second round serves a choice whose bounds come from a later one.
	for range min(len(m.choices), 2) {
		for _, alternatives := range m.choices {
			if !m.Propagate() {
				return false
			}
			m.narrowToHull(alternatives)
		}
	}
	return m.Propagate()
}

func (m *Model) narrowToHull(alternatives []ID) {
	var hull map[ID]interval.Range
	mark := m.Mark()
	for _, alternative := range alternatives {
		if !m.Try(alternative, interval.AtLeast(interval.Zero)) {
			continue
		}
		shared := map[ID]interval.Range{}
		for _, c := range m.trail[mark:] {
			if earlier, ok := hull[c.node]; ok {
				shared[c.node] = earlier.Hull(m.Bounds(c.node))
			} else if hull == nil {
				shared[c.node] = m.Bounds(c.node)
			}
		}
		hull = shared
		m.Undo(mark)
	}
	m.failed = hull == nil
	for id := range ID(len(m.nodes)) {
		if r, ok := hull[id]; ok {
			m.Narrow(id, r)
		}
	}
}
