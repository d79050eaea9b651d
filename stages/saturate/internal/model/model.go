// Package model holds a system of integer constraints as a graph of shared terms.
//
// Every node has a range, and the constraints are just that each node's value lies in its range.
// Ranges only shrink, by Narrow and Propagate, until Undo takes them back to a Mark.
package model

import (
	"slices"

	"stab/stages/saturate/internal/interval"
)

// ID names a node. A node's operands have smaller IDs than the node.
type ID int32

// Op is what a node computes.
type Op uint8

// The operations.
const (
	Var    Op = iota
	Linear    // Sum
	Mul       // A * B
	Div       // A / B rounded down, with B > 0
	Mod       // A mod B, with B > 0
	Pow       // A ^ B, with B >= 0, and A >= 0 unless B is a constant
	Max       // the larger of A and B
	Min       // the smaller of A and B
	GCD       // the greatest common divisor of A and B
	Abs       // |A|; B equals A
	Prime     // A, which must be prime; B equals A
)

// Node is a variable or an operation on earlier nodes.
type Node struct {
	Op   Op
	A, B ID
	Sum  Sum
}

// Operands yields the nodes that n is computed from.
func (n *Node) Operands(yield func(ID) bool) {
	switch n.Op {
	case Var:
	case Linear:
		for _, term := range n.Sum.Terms {
			if !yield(term.Node) {
				return
			}
		}
	default:
		if yield(n.A) && n.B != n.A {
			yield(n.B)
		}
	}
}

type entry struct {
	Node
	bounds interval.Range
	// lastUse heads a list, in Model.uses, of the nodes computed from this one; 0 ends it.
	lastUse int32
	queued  bool
}

type use struct {
	by       ID
	previous int32
}

// Model is a system of constraints. It is not safe for concurrent use.
type Model struct {
	nodes  []entry
	uses   []use
	byHash map[uint64]ID
	// choices are lists of nodes of which one must not be negative.
	choices [][]ID

	queue   []ID
	trail   []change
	failed  bool
	work    int
	scratch []interval.Range
	// powers remembers large ones, by base and exponent.
	powers map[[2]interval.Range]interval.Range
}

// New returns an empty model.
func New() *Model {
	const typical = 16
	return &Model{
		nodes:  make([]entry, 0, typical),
		uses:   make([]use, 1, typical),
		byHash: map[uint64]ID{},
		trail:  make([]change, 0, 2*typical),
	}
}

// Len returns the number of nodes.
func (m *Model) Len() int { return len(m.nodes) }

// Node returns a node's definition.
func (m *Model) Node(id ID) Node { return m.nodes[id].Node }

// Bounds returns a node's range.
func (m *Model) Bounds(id ID) interval.Range { return m.nodes[id].bounds }

// NewVar adds a variable.
func (m *Model) NewVar(bounds interval.Range) Sum {
	m.nodes = append(m.nodes, entry{bounds: bounds})
	return Of(ID(len(m.nodes) - 1))
}

// Intern returns the node whose value is s.
func (m *Model) Intern(s Sum) ID {
	if id, ok := s.Single(); ok {
		return id
	}
	if len(s.Terms) > 1 {
		// r - l + 1 is built on the l - r that rules constrain.
		primitive, content := Sum{Terms: s.Terms}.primitive()
		if content != interval.One || s.Const != interval.Zero {
			s.Terms = []Term{{Node: m.Intern(primitive), Factor: content}}
		}
	}
	return m.intern(Node{Op: Linear, Sum: s})
}

// intern adds a node unless it exists, so that what is learnt of a term holds wherever it stands.
func (m *Model) intern(n Node) ID {
	hash := n.hash()
	for {
		id, taken := m.byHash[hash]
		if !taken {
			break
		}
		if m.nodes[id].equal(&n) {
			return id
		}
		hash++
	}
	id := ID(len(m.nodes))
	m.byHash[hash] = id
	m.nodes = append(m.nodes, entry{Node: n, bounds: interval.All})
	for operand := range n.Operands {
		m.uses = append(m.uses, use{by: id, previous: m.nodes[operand].lastUse})
		m.nodes[operand].lastUse = int32(len(m.uses) - 1)
	}
	m.enqueue(id)
	return id
}

func (n *Node) hash() uint64 {
	hash := uint64(n.Op)
	mix := func(x int64) { hash = (hash ^ uint64(x)) * 0x9e3779b97f4a7c15 }
	mixInt := func(x interval.Int) {
		low, _ := x.Int64()
		mix(low)
	}
	mix(int64(n.A) << 8)
	mix(int64(n.B))
	mixInt(n.Sum.Const)
	for _, term := range n.Sum.Terms {
		mix(int64(term.Node))
		mixInt(term.Factor)
	}
	return hash
}

func (n *Node) equal(o *Node) bool {
	return n.Op == o.Op && n.A == o.A && n.B == o.B && n.Sum.Const.Equal(o.Sum.Const) &&
		slices.EqualFunc(n.Sum.Terms, o.Sum.Terms, func(a, b Term) bool {
			return a.Node == b.Node && a.Factor.Equal(b.Factor)
		})
}

// Require constrains s to a range.
func (m *Model) Require(s Sum, r interval.Range) {
	r = r.Sub(interval.Point(s.Const))
	switch len(s.Terms) {
	case 0:
		m.failed = m.failed || !interval.Point(interval.Zero).Within(r)
	case 1:
		m.Narrow(s.Terms[0].Node, r.Unscale(s.Terms[0].Factor))
	default:
		primitive, content := Sum{Terms: s.Terms}.primitive()
		m.Narrow(m.Intern(primitive), r.Unscale(content))
	}
}

// RequireOrder constrains low <= high.
func (m *Model) RequireOrder(low, high Sum) {
	m.Require(high.Minus(low), interval.AtLeast(interval.Zero))
}

// RequireAny demands that at least one of the sums is not negative.
func (m *Model) RequireAny(sums []Sum) {
	if len(sums) == 0 {
		m.failed = true
		return
	}
	best, ids := sums[0], []ID{m.Intern(sums[0])}
	for _, s := range sums[1:] {
		best, ids = m.Apply(Max, best, s), append(ids, m.Intern(s))
	}
	m.Require(best, interval.AtLeast(interval.Zero))
	m.choices = append(m.choices, ids)
}

// RequirePrime demands that s is prime.
func (m *Model) RequirePrime(s Sum) {
	id := m.Intern(s)
	m.intern(Node{Op: Prime, A: id, B: id})
}
