package tables

import (
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// rules are a spec's constraints, in terms of the model's integer unknowns.
type rules struct {
	compares     []spec.Compare
	alternatives [][][]spec.Compare
	// lookups are kept as rules on one row, and so only narrow the ranges of what they bound.
	lookups []spec.Compare
	// witnesses are the tests that some row must pass.
	witnesses [][]spec.Compare
	totals    []spec.Total
	Pools     []*Pool
	Graphs    []spec.Graph
	Parents   []spec.Parents
	// budgeted are the unknowns whose rows each got a share of a bound on their sum.
	budgeted []spec.Ref
}

// A Pool is a set of values, or of tuples, in which nothing may repeat during a pass of its scope.
type Pool struct {
	Members []*Variable
	Tuples  bool
	Scope   *Loop
}

func (m *Model) readRules(constraints []spec.Constraint) {
	m.describe(constraints)
	m.countOpenLoops(constraints)
	for _, constraint := range constraints {
		m.pairUp(pairedBy(constraint))
	}
	for _, constraint := range constraints {
		m.deriveLength(constraint)
	}
	for _, p := range m.Loops {
		if p.Count = m.size(p.Count); p.Table.Rows == nil {
			p.Table.Rows = p.Count
		} else if p.Table.Spread {
			p.Table.Rows = m.size(p.Table.Rows)
		}
		m.require(bounds.AtMost(spec.Integer(0), p.Count))
	}
	for _, v := range m.Order {
		if v.IsString {
			v.Length = m.size(v.Length)
		}
	}
	for _, constraint := range constraints {
		m.read(constraint)
	}
	m.addImplied()
}

// pairedBy lists the variables whose rows a rule takes side by side.
func pairedBy(constraint spec.Constraint) []string {
	switch k := constraint.(type) {
	case spec.Distinct:
		if !k.Tuples {
			return nil
		}
	case spec.Membership:
		return k.Initial
	case spec.Compare:
		var names []string
		for _, ref := range spec.Refs(k.Left, k.Right) {
			if ref.Aspect != spec.At {
				names = append(names, ref.Name)
			}
		}
		return names
	}
	return spec.Names(constraint)
}

// countOpenLoops gives a count to each loop that ends at a sentinel or at the end of the input.
func (m *Model) countOpenLoops(constraints []spec.Constraint) {
	for _, p := range m.Loops {
		if p.Count != nil {
			continue
		}
		p.Count = spec.Integer(1)
		i := slices.IndexFunc(m.Order, func(v *Variable) bool { return slices.Contains(v.Loop.Path(), p) })
		if i < 0 {
			continue
		}
		first := m.Order[i]
		p.Count = m.openCount(first, constraints)
		if len(p.Sentinel) > 0 && first.Loop == p && !first.IsString {
			if code, ok := first.Code(p.Sentinel[0]); ok {
				m.require(spec.Compare{Left: first.Ref(), Relation: spec.NotEqual, Right: spec.Integer(code)})
			}
		}
	}
}

func (m *Model) openCount(first *Variable, constraints []spec.Constraint) spec.Expr {
	if count, ok := m.Boundary.Value(spec.CountName(first.Name)); ok {
		return bounds.Number(count)
	}
	if stated := aloneIn(constraints, spec.Ref{Name: first.Name, Aspect: spec.Index}); stated.High != nil {
		return spec.Num{Value: stated.High}
	}
	return spec.Integer(max(1, m.Samples[first.Name].longestRun))
}

// deriveLength takes a string's length from a rule such as len(s) = n.
func (m *Model) deriveLength(constraint spec.Constraint) {
	k, ok := constraint.(spec.Compare)
	if !ok || k.Relation != spec.Equal {
		return
	}
	for _, sides := range [][2]spec.Expr{{k.Right, k.Left}, {k.Left, k.Right}} {
		ref, ok := sides[0].(spec.Ref)
		if !ok || ref.Aspect != spec.Len {
			continue
		}
		v, length := m.Variables[ref.Name], m.rewrite(sides[1])
		if v.IsString && bounds.Same(v.Length, ref) && !bounds.Mentions(ref, length) && !bounds.LooksBack(length) &&
			m.deepest(spec.Refs(length)).Depth() <= v.Loop.Table.Depth() {
			v.Length = length
			return
		}
	}
}

// rewrite puts an expression in terms of unknowns.
func (m *Model) rewrite(e spec.Expr) spec.Expr {
	return bounds.Simplify(spec.Substitute(e, func(ref spec.Ref) spec.Expr {
		v, ok := m.Variables[ref.Name]
		switch {
		case !ok:
			return ref
		case ref.Aspect == spec.Index:
			return v.Loop.Table.Index
		case ref.Aspect == spec.Decimals:
			return spec.Integer(v.Places)
		case ref.Aspect == spec.Len && v.IsString && !bounds.Same(v.Length, ref):
			return m.rewrite(v.Length)
		case ref.Aspect == spec.Count && !v.IsString:
			return v.indicator(ref.Text)
		case v.Places != 0 && (ref.Aspect == spec.Value || ref.Aspect == spec.Prev || ref.Aspect == spec.At):
			return bounds.Over(ref, powerOfTen(spec.Integer(v.Places)))
		}
		return ref
	}))
}

// size rewrites a count. It is whole, but n * (n - 1) / 2 must also be written so.
func (m *Model) size(e spec.Expr) spec.Expr { return bounds.Floor(m.rewrite(e)) }

// indicator is 1 where the variable is the token, and 0 elsewhere.
func (v *Variable) indicator(token string) spec.Expr {
	code, ok := v.Code(token)
	if !ok {
		return spec.Integer(0)
	}
	distance := spec.Call{Func: spec.Abs, Args: []spec.Expr{bounds.Shift(v.Ref(), -code)}}
	return spec.Binary{Op: '-', Left: spec.Integer(1), Right: spec.Call{Func: spec.Min, Args: []spec.Expr{spec.Integer(1), distance}}}
}

func (m *Model) read(constraint spec.Constraint) {
	switch k := constraint.(type) {
	case spec.Compare:
		m.compares = append(m.compares, m.translate(k)...)
	case spec.AnyOf:
		alternatives := make([][]spec.Compare, len(k.Alternatives))
		for i, alternative := range k.Alternatives {
			alternatives[i] = m.translateAll(alternative)
		}
		m.alternatives = append(m.alternatives, alternatives)
	case spec.When:
		m.readWhen(k)
	case spec.Total:
		m.totals = append(m.totals, k)
	case spec.Distinct:
		m.readDistinct(k)
	case spec.Graph:
		k.Vertices = m.size(k.Vertices)
		m.Graphs = append(m.Graphs, k)
	case spec.Parents:
		k.Vertices = m.size(k.Vertices)
		m.Parents = append(m.Parents, k)
	default:
		m.readStructure(constraint)
	}
}

// translate returns simple comparisons of unknowns that together ensure k.
func (m *Model) translate(k spec.Compare) []spec.Compare {
	k.Left, k.Right = m.rewrite(k.Left), m.rewrite(k.Right)
	return m.translateUnknowns(k)
}

func (m *Model) translateUnknowns(k spec.Compare) []spec.Compare {
	for _, ref := range spec.Refs(k.Left, k.Right) {
		v := m.Variables[ref.Name]
		switch {
		case ref.Aspect == spec.Len && v.Type == spec.Int && !v.IsString:
			return digitCount(k, v)
		case ref.Aspect == spec.Len && !v.IsString, ref.Aspect == spec.Value && (v.IsString || v.Spelled()):
			return nil // the tokens or digits that were chosen for it keep this
		case ref.Aspect == spec.Count && !slices.Contains(v.Tallies, ref):
			v.Tallies = append(v.Tallies, ref)
		}
	}
	return bounds.Split(m.withPresentRow(k))
}

// withPresentRow turns a rule about previous rows alone into one about every row.
func (m *Model) withPresentRow(k spec.Compare) spec.Compare {
	refs := spec.Refs(k.Left, k.Right)
	t := m.deepest(refs)
	if slices.ContainsFunc(refs, func(r spec.Ref) bool { return r.Aspect == spec.Prev && m.TableOf(r) != t }) {
		m.Fail("cannot keep %s, which looks back in an outer repeat", k)
	}
	if slices.ContainsFunc(refs, func(r spec.Ref) bool { return r.Aspect != spec.Prev && m.TableOf(r) == t }) {
		return k
	}
	return substitute(k, func(r spec.Ref) spec.Expr { return Present(r) })
}

// Present returns the reference to this row in place of one to the row before.
func Present(ref spec.Ref) spec.Ref {
	if ref.Aspect == spec.Prev {
		ref.Aspect = spec.Value
	}
	return ref
}

func substitute(k spec.Compare, replace func(spec.Ref) spec.Expr) spec.Compare {
	k.Left, k.Right = spec.Substitute(k.Left, replace), spec.Substitute(k.Right, replace)
	return k
}

// digitCount turns a bound on an integer's length into bounds on its value.
func digitCount(k spec.Compare, v *Variable) []spec.Compare {
	var found []spec.Compare
	for _, part := range bounds.Split(k) {
		low, high, _ := bounds.Known{}.Isolate(part, v.LenRef())
		if low != nil {
			found = append(found, bounds.AtMost(powerOfTen(bounds.Shift(low, -1)), v.Ref()))
		}
		if high != nil {
			found = append(found, bounds.AtMost(spec.Integer(0), v.Ref()), bounds.AtMost(v.Ref(), bounds.Shift(powerOfTen(high), -1)))
		}
	}
	return found
}

func (m *Model) readWhen(k spec.When) {
	tag, then := m.Variables[k.Choice], m.translate(k.Then)
	t := tag.Loop.Table
	conditional := slices.ContainsFunc(spec.Refs(k.Then.Left, k.Then.Right), func(r spec.Ref) bool {
		v := m.Variables[r.Name]
		return v.Loop.Table == t && (v.choice != k.Choice || len(intersect(v.tags, k.Tags)) < len(v.tags))
	})
	if !conditional || m.deepest(refsOf(then)) != t || t.Tag != nil && t.Tag != tag {
		m.compares = append(m.compares, then...)
		return
	}
	for _, token := range k.Tags {
		if code, ok := tag.Code(token); ok {
			t.addConditional(tag, code, then)
		}
	}
}

func (t *Table) addConditional(tag *Variable, code int64, then []spec.Compare) {
	if t.Tag == nil {
		t.Tag, t.Conditional = tag, map[int64][]spec.Compare{}
	}
	t.Conditional[code] = append(t.Conditional[code], then...)
}

func (m *Model) readDistinct(k spec.Distinct) {
	p := &Pool{Tuples: k.Tuples && len(k.Names) > 1}
	for _, name := range k.Names {
		p.Members = append(p.Members, m.Variables[name])
	}
	p.Scope = m.scope(k.Per, p.Members, p.Tuples)
	inOneRow := !slices.ContainsFunc(p.Members, func(v *Variable) bool { return v.Loop != p.Scope })
	switch {
	case inOneRow && (p.Tuples || len(p.Members) == 1):
	case inOneRow && !p.Members[0].IsString:
		for i, a := range p.Members {
			for _, b := range p.Members[:i] {
				m.require(spec.Compare{Left: a.Ref(), Relation: spec.NotEqual, Right: b.Ref()})
			}
		}
	default:
		if inOneRow && p.Scope != m.Root {
			p.Scope = p.Scope.parent
		}
		m.Pools = append(m.Pools, p)
	}
}

// scope returns the loop during one pass of which a rule gathers the values of variables,
// either row by row or each on its own.
func (m *Model) scope(per spec.Scope, variables []*Variable, byRow bool) *Loop {
	switch {
	case per == spec.WholeInput:
		return m.Root
	case per != "":
		return m.Variables[string(per)].Loop
	}
	last := slices.MaxFunc(variables, byDepth).Loop
	if common := commonLoop(variables); last == m.Root || !byRow && slices.ContainsFunc(variables, func(v *Variable) bool { return v.Loop != last }) {
		return common
	}
	return last.parent
}

func (m *Model) require(rules ...spec.Compare) {
	for _, k := range rules {
		m.compares = append(m.compares, bounds.Split(k)...)
	}
}

func (m *Model) between(low, e, high spec.Expr) {
	m.require(bounds.AtMost(low, e), bounds.AtMost(e, high))
}

func refsOf(compares []spec.Compare) []spec.Ref {
	var refs []spec.Ref
	for _, k := range compares {
		refs = append(refs, spec.Refs(k.Left, k.Right)...)
	}
	return refs
}
