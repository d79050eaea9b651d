package cpsat

import (
	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
)

const (
	// maxBits is the size of the largest number that CP-SAT takes.
	maxBits = 62
	// maxRows is the longest table that stands in for an operation that CP-SAT lacks.
	maxRows = 1 << 14
)

// program is a request to the worker. Variables are positions in Domains.
type program struct {
	Domains     [][2]int64   `json:"domains"`
	Constraints []constraint `json:"constraints"`
	Objective   int          `json:"objective"`
}

// constraint is linear in its variables, lists their rows, or makes the first a function of the rest.
type constraint struct {
	Kind      string    `json:"kind"`
	Variables []int     `json:"variables"`
	Factors   []int64   `json:"factors,omitempty"`
	Constant  int64     `json:"constant"`
	Rows      [][]int64 `json:"rows"`
}

type encoder struct {
	program
	model     *model.Model
	variables map[model.ID]int
	unsuited  bool
}

// encode writes a group and a goal as a program, or returns false if CP-SAT cannot hold them.
func encode(m *model.Model, group model.Group, goal model.Goal) (*program, bool) {
	e := encoder{model: m, variables: map[model.ID]int{}}
	for _, id := range group.Nodes {
		if e.define(id); e.unsuited {
			return nil, false
		}
	}
	e.Objective = e.newVariable(goal.Levels)
	for _, share := range goal.Shares {
		common := interval.GCD(goal.Scale, share.Weight)
		e.Constraints = append(e.Constraints, constraint{
			Kind:      "not_negative",
			Variables: []int{e.variable(share.Node), e.Objective},
			Factors:   []int64{e.number(goal.Scale.FloorDiv(common)), -e.number(share.Weight.FloorDiv(common))},
		})
	}
	return &e.program, !e.unsuited
}

func (e *encoder) number(n interval.Int) int64 {
	value, ok := n.Int64()
	e.unsuited = e.unsuited || !ok || n.BitLen() > maxBits
	return value
}

func (e *encoder) newVariable(r interval.Range) int {
	e.Domains = append(e.Domains, [2]int64{e.number(r.Lo), e.number(r.Hi)})
	return len(e.Domains) - 1
}

func (e *encoder) variable(id model.ID) int {
	if _, known := e.variables[id]; !known {
		e.variables[id] = e.newVariable(e.model.Bounds(id))
	}
	return e.variables[id]
}

func (e *encoder) add(kind string, variables ...int) {
	e.Constraints = append(e.Constraints, constraint{Kind: kind, Variables: variables})
}

// define ties a node's variable to those of its operands.
func (e *encoder) define(id model.ID) {
	self := e.variable(id)
	switch n := e.model.Node(id); n.Op {
	case model.Var:
	case model.Linear:
		c := constraint{Kind: "zero", Variables: []int{self}, Factors: []int64{-1}, Constant: e.number(n.Sum.Const)}
		for _, term := range n.Sum.Terms {
			c.Variables, c.Factors = append(c.Variables, e.variable(term.Node)), append(c.Factors, e.number(term.Factor))
		}
		e.Constraints = append(e.Constraints, c)
	case model.Mul:
		e.add("product", self, e.variable(n.A), e.variable(n.B))
	case model.Max:
		e.add("max", self, e.variable(n.A), e.variable(n.B))
	case model.Min:
		e.add("min", self, e.variable(n.A), e.variable(n.B))
	case model.Abs:
		e.add("abs", self, e.variable(n.A))
	case model.Div, model.Mod:
		e.divide(self, n)
	case model.Pow:
		e.power(id, n)
	case model.GCD, model.Prime:
		e.tabulate(id, n)
	}
}

// divide states A = quotient * B + remainder, because CP-SAT's own division rounds towards zero.
func (e *encoder) divide(self int, n model.Node) {
	a, b := e.model.Bounds(n.A), e.model.Bounds(n.B)
	quotient, remainder := self, self
	if n.Op == model.Div {
		remainder = e.newVariable(a.Mod(b))
	} else {
		quotient = e.newVariable(a.FloorDiv(b))
	}
	multiple := e.newVariable(a.Sub(a.Mod(b)))
	e.add("product", multiple, quotient, e.variable(n.B))
	e.Constraints = append(e.Constraints,
		constraint{Kind: "zero", Variables: []int{e.variable(n.A), multiple, remainder}, Factors: []int64{-1, 1, 1}},
		constraint{Kind: "not_negative", Variables: []int{e.variable(n.B), remainder}, Factors: []int64{1, -1}, Constant: -1})
}

func (e *encoder) power(id model.ID, n model.Node) {
	factors := e.model.Factors(id)
	if len(factors) == 1 {
		e.tabulate(id, n)
		return
	}
	variables := []int{e.variable(id)}
	for _, factor := range factors {
		variables = append(variables, e.variable(factor))
	}
	e.add("product", variables...)
}

// tabulate lists every combination of a node's operands and its value.
func (e *encoder) tabulate(id model.ID, n model.Node) {
	table := constraint{Kind: "table", Variables: []int{e.variable(id), e.variable(n.A), e.variable(n.B)}}
	a, b := e.Domains[table.Variables[1]], e.Domains[table.Variables[2]]
	if n.A == n.B {
		b, table.Variables = [2]int64{}, table.Variables[:2]
	}
	if e.unsuited || float64(a[1]-a[0]+1)*float64(b[1]-b[0]+1) > maxRows {
		e.unsuited = true
		return
	}
	for x := a[0]; x <= a[1]; x++ {
		for y := b[0]; y <= b[1]; y++ {
			if value, ok := e.evaluate(id, interval.Of(x), interval.Of(y)); ok {
				table.Rows = append(table.Rows, []int64{e.number(value), x, y}[:len(table.Variables)])
			}
		}
	}
	e.Constraints = append(e.Constraints, table)
}

// evaluate returns a node's value at its operands', and whether it may take it.
func (e *encoder) evaluate(id model.ID, a, b interval.Int) (interval.Int, bool) {
	n := e.model.Node(id)
	if n.Op == model.Prime {
		return a, a.IsPrime()
	}
	if n.A == n.B {
		b = a
	}
	value := model.Compute(n.Op, interval.Point(a), interval.Point(b))
	return value.Lo, value.Within(e.model.Bounds(id))
}
