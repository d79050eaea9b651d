package compile

import (
	"math/big"
	"slices"
	"strconv"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// A node is a part of the format tree, linked to what holds its values. At most one field
// but body is set: with none it is a line, and a variable with options is a choice.
type node struct {
	body     []node
	literal  string
	variable *variable
	options  []node
	loop     *loop
}

// A loop is a Repeat, or the whole input.
type loop struct {
	parent   *loop
	count    spec.Expr
	sentinel []string
	inLine   bool
	body     []node
	// flat is set when the body holds neither loops nor choices.
	flat  bool
	table *table
}

// A table holds the variables of a loop, or of several that pair up, with a row for each pass.
type table struct {
	// host is the loop on each pass of which the table is drawn anew.
	host      *loop
	rows      spec.Expr
	index     spec.Ref
	variables []*variable
	flat      bool
	// spread is set when the rows serve several runs of a loop, as the cells of a matrix do.
	spread bool

	// tag is the variable that decides which of the conditional rules apply in a row.
	tag         *variable
	conditional map[int64][]spec.Compare
	scalars     *scalars
	// rules are those that its unknowns were solved under.
	rules []spec.Compare
}

// A variable is a string or, in all other cases, an integer: a real is scaled up by its
// decimal places, and a word from a short list is its position in that list.
type variable struct {
	spec.Field
	loop *loop
	// choice and tags say in which options the variable occurs, if only in some.
	choice string
	tags   []string
	is     map[spec.Property]bool

	isChoice   bool
	places     int64
	tokens     []string
	firstToken int64
	candidates []*big.Int
	sums       []limit
	quotas     []limit
	cells      []givenCell

	isString bool
	alphabet string
	length   spec.Expr
	tallies  []spec.Ref
}

func (v *variable) ref() spec.Ref    { return spec.Ref{Name: v.Name} }
func (v *variable) lenRef() spec.Ref { return spec.Ref{Name: v.Name, Aspect: spec.Len} }

// unknowns lists the integers that must be drawn for the variable.
func (v *variable) unknowns() []spec.Ref {
	switch {
	case !v.isString:
		return []spec.Ref{v.ref()}
	case bounds.Same(v.length, v.lenRef()):
		return append([]spec.Ref{v.lenRef()}, v.tallies...)
	}
	return v.tallies
}

type layout struct {
	root      *loop
	loops     []*loop
	tables    []*table
	variables map[string]*variable
	// order holds the variables as they are read.
	order []*variable
}

func (l *layout) layOut(format []spec.Node) {
	l.variables = map[string]*variable{}
	l.root = l.newLoop(nil, spec.Repeat{Count: spec.Integer(1), Body: format}, false)
	l.root.flat, l.root.table.flat = false, false
	for _, found := range spec.Variables(format) {
		l.variables[found.Name].choice, l.variables[found.Name].tags = found.Choice, found.Tags
	}
}

func (l *layout) newLoop(parent *loop, r spec.Repeat, inLine bool) *loop {
	t := &table{host: parent, index: spec.Ref{Name: "#" + strconv.Itoa(len(l.tables)), Aspect: spec.Index}}
	p := &loop{parent: parent, count: r.Count, sentinel: r.Sentinel, inLine: inLine, flat: true, table: t}
	l.loops, l.tables = append(l.loops, p), append(l.tables, t)
	p.body = l.nodes(r.Body, p, inLine)
	t.flat = p.flat
	return p
}

func (l *layout) nodes(format []spec.Node, in *loop, inLine bool) []node {
	nodes := make([]node, len(format))
	for i, n := range format {
		switch n := n.(type) {
		case spec.Line:
			nodes[i].body = l.nodes(n.Body, in, true)
		case spec.Literal:
			nodes[i].literal = n.Text
		case spec.Field:
			nodes[i].variable = l.field(n, in)
		case spec.Repeat:
			in.flat, nodes[i].loop = false, l.newLoop(in, n, inLine)
		case spec.Choice:
			v := l.field(spec.Field{Name: n.Name, Type: spec.Word}, in)
			in.flat, nodes[i].variable, v.isChoice = false, v, true
			for _, option := range n.Options {
				v.tokens = append(v.tokens, option.Tag)
				nodes[i].options = append(nodes[i].options, node{literal: option.Tag, body: l.nodes(option.Body, in, true)})
			}
		}
	}
	return nodes
}

func (l *layout) field(f spec.Field, in *loop) *variable {
	if v, ok := l.variables[f.Name]; ok { // options of a choice share it
		in.table = v.loop.table
		return v
	}
	v := &variable{Field: f, loop: in, is: map[spec.Property]bool{}}
	l.variables[f.Name], l.order = v, append(l.order, v)
	in.table.variables = append(in.table.variables, v)
	return v
}

// tableOf returns the table that a reference takes its value from.
func (l *layout) tableOf(ref spec.Ref) *table {
	if ref.Aspect == spec.Index {
		return l.tables[slices.IndexFunc(l.tables, func(t *table) bool { return t.index == ref })]
	}
	return l.variables[ref.Name].loop.table
}

// deepest returns the table, among those of the references, that is drawn last.
func (l *layout) deepest(refs []spec.Ref) *table {
	found := l.root.table
	for _, ref := range refs {
		if t := l.tableOf(ref); t.depth() > found.depth() {
			found = t
		}
	}
	return found
}

func (t *table) depth() int { return len(t.host.path()) }

// path lists the loops from the whole input down to p.
func (p *loop) path() []*loop {
	if p == nil {
		return nil
	}
	return append(p.parent.path(), p)
}

// commonLoop returns the innermost loop that holds all the variables.
func commonLoop(variables []*variable) *loop {
	common := variables[0].loop
	for _, v := range variables {
		for !slices.Contains(v.loop.path(), common) {
			common = common.parent
		}
	}
	return common
}

// passes returns how often the body of p runs during one pass of a loop around it.
func (p *loop) passes(around *loop) spec.Expr {
	var product spec.Expr = spec.Integer(1)
	for ; p != around && p != nil; p = p.parent {
		product = bounds.Times(p.count, product)
	}
	return product
}

// merge moves the variables of one table into another that has as many rows.
func (l *layout) merge(into, from *table) {
	if into == from {
		return
	}
	into.variables, from.variables = append(into.variables, from.variables...), nil
	slices.SortFunc(into.variables, func(a, b *variable) int { return slices.Index(l.order, a) - slices.Index(l.order, b) })
	into.flat = into.flat && from.flat
	for _, p := range l.loops {
		if p.table == from {
			p.table = into
		}
	}
}

// pairUp gives one table to arrays that a rule compares element by element.
func (l *layout) pairUp(names []string) {
	for _, first := range names {
		for _, second := range names {
			a, b := l.variables[first], l.variables[second]
			common := commonLoop([]*variable{a, b})
			if common == a.loop || common == b.loop || a.loop.table == b.loop.table {
				continue
			}
			shared, left, right := len(common.path()), a.loop.path(), b.loop.path()
			switch {
			case len(left) == shared+1 && bounds.Same(a.loop.count, right[shared].count):
				l.merge(a.loop.table, right[shared].table)
			case len(left) == len(right) && bounds.Same(a.loop.passes(common), b.loop.passes(common)):
				l.merge(a.loop.table, b.loop.table)
				a.loop.spreadOver(common)
			}
		}
	}
}

// spreadOver has the table of p drawn once for each pass of a loop further out.
func (p *loop) spreadOver(host *loop) {
	if t := p.table; len(host.path()) < t.depth() {
		t.host, t.rows, t.spread = host, p.passes(host), true
	}
}
