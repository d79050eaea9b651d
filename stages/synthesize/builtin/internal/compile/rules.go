package compile

import (
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// rules are a spec's constraints, in terms of the compiler's integer unknowns.
type rules struct {
	compares     []spec.Compare
	alternatives [][][]spec.Compare
	totals       []spec.Total
	pools        []*pool
	graphs       []spec.Graph
	parents      []spec.Parents
	// budgeted are the unknowns whose rows each got a share of a bound on their sum.
	budgeted []spec.Ref
}

// A pool is a set of values, or of tuples, in which nothing may repeat during a pass of its scope.
type pool struct {
	members []*variable
	tuples  bool
	scope   *loop
	// store is the Python name of what it has handed out or has seen, once that is declared.
	store string
}

func (c *compiler) readRules(all []spec.Rule) {
	constraints := make([]spec.Constraint, len(all))
	for i, rule := range all {
		constraints[i] = rule.Constraint
	}
	c.describe(constraints)
	c.countOpenLoops(constraints)
	for _, constraint := range constraints {
		if d, isDistinct := constraint.(spec.Distinct); !isDistinct || d.Tuples {
			c.pairUp(spec.Names(constraint))
		}
	}
	for _, constraint := range constraints {
		c.deriveLength(constraint)
	}
	for _, p := range c.loops {
		if p.count = c.size(p.count); p.table.rows == nil {
			p.table.rows = p.count
		} else if p.table.spread {
			p.table.rows = c.size(p.table.rows)
		}
		c.require(bounds.AtMost(spec.Integer(0), p.count))
	}
	for _, v := range c.order {
		if v.isString {
			v.length = c.size(v.length)
		}
	}
	for _, constraint := range constraints {
		c.read(constraint)
	}
	c.addImplied()
}

// countOpenLoops gives a count to each loop that ends at a sentinel or at the end of the input.
func (c *compiler) countOpenLoops(constraints []spec.Constraint) {
	for _, p := range c.loops {
		if p.count != nil {
			continue
		}
		p.count = spec.Integer(1)
		i := slices.IndexFunc(c.order, func(v *variable) bool { return slices.Contains(v.loop.path(), p) })
		if i < 0 {
			continue
		}
		first := c.order[i]
		p.count = c.openCount(first, constraints)
		if len(p.sentinel) > 0 && first.loop == p && !first.isString {
			if code, ok := first.code(p.sentinel[0]); ok {
				c.require(spec.Compare{Left: first.ref(), Relation: spec.NotEqual, Right: spec.Integer(code)})
			}
		}
	}
}

func (c *compiler) openCount(first *variable, constraints []spec.Constraint) spec.Expr {
	if count, ok := c.plan.Boundary.Value("count_" + first.Name); ok {
		return bounds.Number(count)
	}
	if stated := aloneIn(constraints, spec.Ref{Name: first.Name, Aspect: spec.Index}); stated.High != nil {
		return spec.Num{Value: stated.High}
	}
	return spec.Integer(max(1, c.samples[first.Name].longestRun))
}

// deriveLength takes a string's length from a rule such as len(s) = n.
func (c *compiler) deriveLength(constraint spec.Constraint) {
	k, ok := constraint.(spec.Compare)
	if !ok || k.Relation != spec.Equal {
		return
	}
	for _, sides := range [][2]spec.Expr{{k.Right, k.Left}, {k.Left, k.Right}} {
		ref, ok := sides[0].(spec.Ref)
		if !ok || ref.Aspect != spec.Len {
			continue
		}
		v, length := c.variables[ref.Name], c.rewrite(sides[1])
		if v.isString && bounds.Same(v.length, ref) && !bounds.Mentions(ref, length) && !bounds.LooksBack(length) &&
			c.deepest(spec.Refs(length)).depth() <= v.loop.table.depth() {
			v.length = length
			return
		}
	}
}

// rewrite puts an expression in terms of unknowns.
func (c *compiler) rewrite(e spec.Expr) spec.Expr {
	return bounds.Simplify(spec.Substitute(e, func(ref spec.Ref) spec.Expr {
		v, ok := c.variables[ref.Name]
		switch {
		case !ok:
			return ref
		case ref.Aspect == spec.Index:
			return v.loop.table.index
		case ref.Aspect == spec.Decimals:
			return spec.Integer(v.places)
		case ref.Aspect == spec.Len && v.isString && !bounds.Same(v.length, ref):
			return c.rewrite(v.length)
		case ref.Aspect == spec.Count && !v.isString:
			return v.indicator(ref.Text)
		case v.places != 0 && (ref.Aspect == spec.Value || ref.Aspect == spec.Prev):
			return bounds.Over(ref, powerOfTen(spec.Integer(v.places)))
		}
		return ref
	}))
}

// size rewrites a count. It is whole, but n * (n - 1) / 2 must also be written so.
func (c *compiler) size(e spec.Expr) spec.Expr { return bounds.Floor(c.rewrite(e)) }

// indicator is 1 where the variable is the token, and 0 elsewhere.
func (v *variable) indicator(token string) spec.Expr {
	code, ok := v.code(token)
	if !ok {
		return spec.Integer(0)
	}
	distance := spec.Call{Func: spec.Abs, Args: []spec.Expr{bounds.Shift(v.ref(), -code)}}
	return spec.Binary{Op: '-', Left: spec.Integer(1), Right: spec.Call{Func: spec.Min, Args: []spec.Expr{spec.Integer(1), distance}}}
}

func (c *compiler) read(constraint spec.Constraint) {
	switch k := constraint.(type) {
	case spec.Compare:
		c.compares = append(c.compares, c.translate(k)...)
	case spec.AnyOf:
		alternatives := make([][]spec.Compare, len(k.Alternatives))
		for i, alternative := range k.Alternatives {
			for _, compare := range alternative {
				alternatives[i] = append(alternatives[i], c.translate(compare)...)
			}
		}
		c.alternatives = append(c.alternatives, alternatives)
	case spec.When:
		c.readWhen(k)
	case spec.Total:
		c.totals = append(c.totals, k)
	case spec.Distinct:
		c.readDistinct(k)
	case spec.Graph:
		k.Vertices = c.size(k.Vertices)
		c.graphs = append(c.graphs, k)
	case spec.Parents:
		k.Vertices = c.size(k.Vertices)
		c.parents = append(c.parents, k)
	}
}

// translate returns simple comparisons of unknowns that together ensure k.
func (c *compiler) translate(k spec.Compare) []spec.Compare {
	k.Left, k.Right = c.rewrite(k.Left), c.rewrite(k.Right)
	return c.translateUnknowns(k)
}

func (c *compiler) translateUnknowns(k spec.Compare) []spec.Compare {
	for _, ref := range spec.Refs(k.Left, k.Right) {
		v := c.variables[ref.Name]
		switch {
		case ref.Aspect == spec.Len && v.Type == spec.Int && !v.isString:
			return digitCount(k, v)
		case ref.Aspect == spec.Len && !v.isString, ref.Aspect == spec.Value && (v.isString || v.spelled()):
			return nil // the tokens or digits that were chosen for it keep this
		case ref.Aspect == spec.Count && !slices.Contains(v.tallies, ref):
			v.tallies = append(v.tallies, ref)
		}
	}
	return bounds.Split(c.withPresentRow(k))
}

// withPresentRow turns a rule about previous rows alone into one about every row.
func (c *compiler) withPresentRow(k spec.Compare) spec.Compare {
	refs := spec.Refs(k.Left, k.Right)
	t := c.deepest(refs)
	if slices.ContainsFunc(refs, func(r spec.Ref) bool { return r.Aspect == spec.Prev && c.tableOf(r) != t }) {
		c.fail("cannot keep %s, which looks back in an outer repeat", k)
	}
	if slices.ContainsFunc(refs, func(r spec.Ref) bool { return r.Aspect != spec.Prev && c.tableOf(r) == t }) {
		return k
	}
	return substitute(k, func(r spec.Ref) spec.Expr { return present(r) })
}

func present(ref spec.Ref) spec.Ref {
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
func digitCount(k spec.Compare, v *variable) []spec.Compare {
	var found []spec.Compare
	for _, part := range bounds.Split(k) {
		low, high, _ := bounds.Known{}.Isolate(part, v.lenRef())
		if low != nil {
			found = append(found, bounds.AtMost(powerOfTen(bounds.Shift(low, -1)), v.ref()))
		}
		if high != nil {
			found = append(found, bounds.AtMost(spec.Integer(0), v.ref()), bounds.AtMost(v.ref(), bounds.Shift(powerOfTen(high), -1)))
		}
	}
	return found
}

func (c *compiler) readWhen(k spec.When) {
	tag, then := c.variables[k.Choice], c.translate(k.Then)
	t := tag.loop.table
	conditional := slices.ContainsFunc(spec.Refs(k.Then.Left, k.Then.Right), func(r spec.Ref) bool {
		v := c.variables[r.Name]
		return v.loop.table == t && (v.choice != k.Choice || len(intersect(v.tags, k.Tags)) < len(v.tags))
	})
	if !conditional || c.deepest(refsOf(then)) != t || t.tag != nil && t.tag != tag {
		c.compares = append(c.compares, then...)
		return
	}
	for _, token := range k.Tags {
		if code, ok := tag.code(token); ok {
			t.addConditional(tag, code, then)
		}
	}
}

func (t *table) addConditional(tag *variable, code int64, then []spec.Compare) {
	if t.tag == nil {
		t.tag, t.conditional = tag, map[int64][]spec.Compare{}
	}
	t.conditional[code] = append(t.conditional[code], then...)
}

func (c *compiler) readDistinct(k spec.Distinct) {
	p := &pool{tuples: k.Tuples && len(k.Names) > 1}
	for _, name := range k.Names {
		p.members = append(p.members, c.variables[name])
	}
	p.scope = c.scope(k.Per, p.members, p.tuples)
	inOneRow := !slices.ContainsFunc(p.members, func(v *variable) bool { return v.loop != p.scope })
	switch {
	case inOneRow && (p.tuples || len(p.members) == 1):
	case inOneRow && !p.members[0].isString:
		for i, a := range p.members {
			for _, b := range p.members[:i] {
				c.require(spec.Compare{Left: a.ref(), Relation: spec.NotEqual, Right: b.ref()})
			}
		}
	default:
		if inOneRow && p.scope != c.root {
			p.scope = p.scope.parent
		}
		c.pools = append(c.pools, p)
	}
}

// scope returns the loop during one pass of which a rule gathers the values of variables,
// either row by row or each on its own.
func (c *compiler) scope(per spec.Scope, variables []*variable, byRow bool) *loop {
	switch {
	case per == spec.WholeInput:
		return c.root
	case per != "":
		return c.variables[string(per)].loop
	}
	last := slices.MaxFunc(variables, byDepth).loop
	if common := commonLoop(variables); last == c.root || !byRow && slices.ContainsFunc(variables, func(v *variable) bool { return v.loop != last }) {
		return common
	}
	return last.parent
}

func (c *compiler) require(k spec.Compare) { c.compares = append(c.compares, bounds.Split(k)...) }

func (c *compiler) between(low, e, high spec.Expr) {
	c.require(bounds.AtMost(low, e))
	c.require(bounds.AtMost(e, high))
}

func refsOf(compares []spec.Compare) []spec.Ref {
	var refs []spec.Ref
	for _, k := range compares {
		refs = append(refs, spec.Refs(k.Left, k.Right)...)
	}
	return refs
}
