package tables

import (
	"math/big"
	"slices"
	"strconv"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// A Node is a part of the format tree, linked to what holds its values. At most one field
// but body is set: with none it is a line, and a variable with options is a choice.
type Node struct {
	Body     []Node
	Literal  string
	Variable *Variable
	Options  []Node
	Loop     *Loop
}

// A Loop is a Repeat, or the whole input.
type Loop struct {
	parent   *Loop
	Count    spec.Expr
	Sentinel []string
	InLine   bool
	Body     []Node
	// Flat is set when the body holds neither loops nor choices.
	Flat  bool
	Table *Table
}

// A Table holds the variables of a loop, or of several that pair up, with a row for each pass.
type Table struct {
	// Host is the loop on each pass of which the table is drawn anew.
	Host      *Loop
	Rows      spec.Expr
	Index     spec.Ref
	Variables []*Variable
	Flat      bool
	// Spread is set when the rows serve several runs of a loop, as the cells of a matrix do.
	Spread bool

	// Tag is the variable that decides which of the conditional rules apply in a row.
	Tag         *Variable
	Conditional map[int64][]spec.Compare
	Scalars     *scalars
	// Rules are those that its unknowns were solved under.
	Rules []spec.Compare
}

// A Variable is a string or, in all other cases, an integer: a real is scaled up by its
// decimal places, and a word from a short list is its position in that list.
type Variable struct {
	spec.Field
	Loop *Loop
	// choice and tags say in which options the variable occurs, if only in some.
	choice string
	tags   []string
	Is     map[spec.Property]bool

	IsChoice   bool
	Places     int64
	Tokens     []string
	FirstToken int64
	Candidates []*big.Int
	Sums       []Limit
	Quotas     []Limit
	Cells      []givenCell
	// shaped is set when one helper fills its column together with others.
	shaped bool
	// Copies is the variable whose elements or characters it has, if any.
	Copies *Variable

	IsString  bool
	Alphabet  string
	Length    spec.Expr
	Tallies   []spec.Ref
	GridCells []spec.Cell
}

func (v *Variable) Ref() spec.Ref    { return spec.Ref{Name: v.Name} }
func (v *Variable) LenRef() spec.Ref { return spec.Ref{Name: v.Name, Aspect: spec.Len} }

// IsSieved reports whether the variable must be prime, or must not.
func (v *Variable) IsSieved() bool { return v.Is[spec.Prime] || v.Is[spec.Composite] }

// Unknowns lists the integers that must be drawn for the variable.
func (v *Variable) Unknowns() []spec.Ref {
	switch {
	case !v.IsString:
		return []spec.Ref{v.Ref()}
	case bounds.Same(v.Length, v.LenRef()):
		return append([]spec.Ref{v.LenRef()}, v.Tallies...)
	}
	return v.Tallies
}

type layout struct {
	Root      *Loop
	Loops     []*Loop
	Tables    []*Table
	Variables map[string]*Variable
	// Order holds the variables as they are read.
	Order []*Variable
}

func (l *layout) layOut(format []spec.Node) {
	l.Variables = map[string]*Variable{}
	l.Root = l.newLoop(nil, spec.Repeat{Count: spec.Integer(1), Body: format}, false)
	l.Root.Flat, l.Root.Table.Flat = false, false
	for _, found := range spec.Variables(format) {
		l.Variables[found.Name].choice, l.Variables[found.Name].tags = found.Choice, found.Tags
	}
}

func (l *layout) newLoop(parent *Loop, r spec.Repeat, inLine bool) *Loop {
	t := &Table{Host: parent, Index: spec.Ref{Name: "#" + strconv.Itoa(len(l.Tables)), Aspect: spec.Index}}
	p := &Loop{parent: parent, Count: r.Count, Sentinel: r.Sentinel, InLine: inLine, Flat: true, Table: t}
	l.Loops, l.Tables = append(l.Loops, p), append(l.Tables, t)
	p.Body = l.nodes(r.Body, p, inLine)
	t.Flat = p.Flat
	return p
}

func (l *layout) nodes(format []spec.Node, in *Loop, inLine bool) []Node {
	nodes := make([]Node, len(format))
	for i, n := range format {
		switch n := n.(type) {
		case spec.Line:
			nodes[i].Body = l.nodes(n.Body, in, true)
		case spec.Literal:
			nodes[i].Literal = n.Text
		case spec.Field:
			nodes[i].Variable = l.field(n, in)
		case spec.Repeat:
			in.Flat, nodes[i].Loop = false, l.newLoop(in, n, inLine)
		case spec.Choice:
			v := l.field(spec.Field{Name: n.Name, Type: spec.Word}, in)
			in.Flat, nodes[i].Variable, v.IsChoice = false, v, true
			for _, option := range n.Options {
				v.Tokens = append(v.Tokens, option.Tag)
				nodes[i].Options = append(nodes[i].Options, Node{Literal: option.Tag, Body: l.nodes(option.Body, in, true)})
			}
		}
	}
	return nodes
}

func (l *layout) field(f spec.Field, in *Loop) *Variable {
	if v, ok := l.Variables[f.Name]; ok { // options of a choice share it
		in.Table = v.Loop.Table
		return v
	}
	v := &Variable{Field: f, Loop: in, Is: map[spec.Property]bool{}}
	l.Variables[f.Name], l.Order = v, append(l.Order, v)
	in.Table.Variables = append(in.Table.Variables, v)
	return v
}

// TableOf returns the table that a reference takes its value from.
func (l *layout) TableOf(ref spec.Ref) *Table {
	if ref.Aspect == spec.Index {
		return l.Tables[slices.IndexFunc(l.Tables, func(t *Table) bool { return t.Index == ref })]
	}
	if ref.Aspect == spec.At { // It changes as its position does.
		ref.Name = ref.Text
	}
	return l.Variables[ref.Name].Loop.Table
}

// deepest returns the table, among those of the references, that is drawn last.
func (l *layout) deepest(refs []spec.Ref) *Table {
	found := l.Root.Table
	for _, ref := range refs {
		if t := l.TableOf(ref); t.Depth() > found.Depth() {
			found = t
		}
	}
	return found
}

// Depth is the number of loops around the table, the whole input included.
func (t *Table) Depth() int { return len(t.Host.Path()) }

// Path lists the loops from the whole input down to p.
func (p *Loop) Path() []*Loop {
	if p == nil {
		return nil
	}
	return append(p.parent.Path(), p)
}

// commonLoop returns the innermost loop that holds all the variables.
func commonLoop(variables []*Variable) *Loop {
	common := variables[0].Loop
	for _, v := range variables {
		for !slices.Contains(v.Loop.Path(), common) {
			common = common.parent
		}
	}
	return common
}

// Passes returns how often the body of p runs during one pass of a loop around it.
func (p *Loop) Passes(around *Loop) spec.Expr {
	var product spec.Expr = spec.Integer(1)
	for ; p != around && p != nil; p = p.parent {
		product = bounds.Times(p.Count, product)
	}
	return product
}

// merge moves the variables of one table into another that has as many rows.
func (l *layout) merge(into, from *Table) {
	if into == from {
		return
	}
	into.Variables, from.Variables = append(into.Variables, from.Variables...), nil
	slices.SortFunc(into.Variables, func(a, b *Variable) int { return slices.Index(l.Order, a) - slices.Index(l.Order, b) })
	into.Flat = into.Flat && from.Flat
	for _, p := range l.Loops {
		if p.Table == from {
			p.Table = into
		}
	}
}

// pairUp gives one table to arrays that a rule compares element by element.
func (l *layout) pairUp(names []string) {
	for _, first := range names {
		for _, second := range names {
			a, b := l.Variables[first], l.Variables[second]
			common := commonLoop([]*Variable{a, b})
			if common == a.Loop || common == b.Loop || a.Loop.Table == b.Loop.Table {
				continue
			}
			shared, left, right := len(common.Path()), a.Loop.Path(), b.Loop.Path()
			switch {
			case len(left) == shared+1 && bounds.Same(a.Loop.Count, right[shared].Count):
				l.merge(a.Loop.Table, right[shared].Table)
			case len(left) == len(right) && bounds.Same(a.Loop.Passes(common), b.Loop.Passes(common)):
				l.merge(a.Loop.Table, b.Loop.Table)
				a.Loop.spreadOver(common)
			}
		}
	}
}

// spreadOver has the table of p drawn once for each pass of a loop further out.
func (p *Loop) spreadOver(host *Loop) {
	if t := p.Table; len(host.Path()) < t.Depth() {
		t.Host, t.Rows, t.Spread = host, p.Passes(host), true
	}
}
