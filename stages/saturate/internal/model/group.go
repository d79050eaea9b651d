package model

import (
	"slices"

	"stab/stages/saturate/internal/interval"
)

// Group is a part of a model that can be solved on its own.
type Group struct {
	// Vars are its variables, none of which was fixed when the group was made.
	Vars []ID
	// Nodes are the variables and the terms over them that matter, in order.
	// Any operand that is not among them is fixed.
	Nodes []ID
}

// Has reports whether a node belongs to the group.
func (g Group) Has(id ID) bool {
	_, found := slices.BinarySearch(g.Nodes, id)
	return found
}

// Binding reports whether a node's range forbids values that its operands could still give it.
func (m *Model) Binding(id ID) bool {
	switch n := &m.nodes[id]; n.Op {
	case Var:
		return false
	case Prime:
		return !m.Bounds(n.A).Fixed()
	default:
		return !m.implied(id).Within(n.bounds)
	}
}

// Groups splits the variables that are not fixed into the components of their dependency graph.
// Two depend on each other if they stand under one binding node, or under one of the links.
func (m *Model) Groups(links []ID) []Group {
	leaders := m.components(links)
	var groups []Group
	position := make([]int32, len(m.nodes)) // of a leader's group, from 1
	for id := range ID(len(m.nodes)) {
		if leaders[id] == unused {
			continue
		}
		leader := leaders.find(id)
		if position[leader] == 0 {
			groups = append(groups, Group{})
			position[leader] = int32(len(groups))
		}
		g := &groups[position[leader]-1]
		g.Nodes = append(g.Nodes, id)
		if m.nodes[id].Op == Var {
			g.Vars = append(g.Vars, id)
		}
	}
	return groups
}

func (m *Model) components(links []ID) disjointSets {
	sets := disjointSets(slices.Repeat([]ID{unused}, len(m.nodes)))
	for _, id := range links {
		if !m.Bounds(id).Fixed() {
			sets[id] = id
		}
	}
	for id := ID(len(m.nodes) - 1); id >= 0; id-- {
		n := &m.nodes[id]
		if sets[id] == unused {
			if free := n.Op == Var && !n.bounds.Fixed(); !free && !m.Binding(id) {
				continue
			}
			sets[id] = id
		}
		for operand := range n.Operands {
			if !m.Bounds(operand).Fixed() {
				sets.join(id, operand)
			}
		}
	}
	return sets
}

// disjointSets is a union-find forest over nodes.
type disjointSets []ID

const unused ID = -1

func (s disjointSets) find(id ID) ID {
	for s[id] != id {
		s[id] = s[s[id]]
		id = s[id]
	}
	return id
}

func (s disjointSets) join(member, other ID) {
	if s[other] == unused {
		s[other] = other
	}
	s[s.find(other)] = s.find(member)
}

// Goal asks for the highest level in Levels at which a group has a solution where
// Scale * node >= level * Weight for every share. With one share and a Weight and Scale of 1
// that maximises a node; with several it raises them in proportion.
type Goal struct {
	Shares []Share
	// Scale is positive.
	Scale interval.Int
	// Levels has a finite upper end.
	Levels interval.Range
}

// Share is a node's part in a Goal. Its Weight is positive unless the goal has only one level.
type Share struct {
	Node   ID
	Weight interval.Int
}

// Demand narrows a goal's nodes to what a level asks of them.
func (m *Model) Demand(g Goal, level interval.Int) {
	for _, share := range g.Shares {
		m.Narrow(share.Node, interval.AtLeast(level.Mul(share.Weight).CeilDiv(g.Scale)))
	}
}
