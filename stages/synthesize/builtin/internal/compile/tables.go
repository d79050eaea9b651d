package compile

import (
	"slices"
	"strconv"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/python"
)

// drawWithin draws the tables that one pass of a loop needs.
func (c *compiler) drawWithin(host *loop) {
	c.declarePools(host)
	for _, t := range c.tables {
		if t.host != host || len(t.variables) == 0 {
			continue
		}
		c.drawTable(t)
		for _, v := range t.variables {
			if t.spread && !c.constants[v.ref()] {
				c.streams[v] = c.names.New(c.all[v.ref()] + "_stream")
				c.file.Line("%s = iter(%s)", c.streams[v], c.all[v.ref()])
			}
		}
	}
}

func (c *compiler) drawTable(t *table) {
	c.runs = c.most(t.host.passes(c.root))
	left := slices.DeleteFunc(c.drawOrder(t), c.isLooseTally)
	if c.neverRuns(t) {
		for _, v := range t.variables {
			if name := c.all[v.ref()]; name != "" {
				c.file.Line("%s = []", name)
			}
		}
		return
	}
	if t.flat && c.holdsCases(t) && !slices.ContainsFunc(t.variables, func(v *variable) bool { return v.isString }) {
		c.offerScalars(t, left)
	}
	if t.scalars != nil {
		c.drawScalars(t)
		return
	}
	for len(left) > 0 && c.err == nil {
		drawn := c.drawNext(t, left)
		left = slices.DeleteFunc(left, func(r spec.Ref) bool { return slices.Contains(drawn, r) })
	}
	for _, v := range t.variables {
		if v.isString {
			c.drawStrings(v)
		}
		c.writeCells(v)
	}
}

// drawNext draws the first of the columns that are left, and any that go with it. It returns them all.
func (c *compiler) drawNext(t *table, left []spec.Ref) []spec.Ref {
	first, group := left[0], c.group(t, left)
	for _, draw := range []func(*table, []spec.Ref, []spec.Ref) []spec.Ref{
		c.drawGraph, c.drawParents, c.drawPlainGraph, c.drawRanges, c.drawTuples,
	} {
		if drawn := draw(t, group, left); drawn != nil {
			return drawn
		}
	}
	switch rejects := c.rejects(t, group); {
	case c.isColumn(first) && (!rejects || c.mustBeColumn(first, group)):
		c.drawColumn(first)
	case !rejects:
		d, a := c.domains[first], c.aimOf(first, c.domains)
		c.noteDraws(a, first)
		value := a.python(c.expr(d.Low()), c.expr(d.High()))
		c.file.Line("%s = %s", c.all[first], c.column(t, value, refsIn(a, d)))
	default:
		c.drawRows(t, group)
		return group
	}
	return []spec.Ref{first}
}

// group returns the first column and those that rules link to it.
func (c *compiler) group(t *table, left []spec.Ref) []spec.Ref {
	links := [][]spec.Ref{}
	for _, ref := range left {
		links = append(links, append(c.domains[ref].Refs(), ref))
	}
	for _, rules := range t.conditional {
		for _, k := range rules {
			links = append(links, spec.Refs(k.Left, k.Right))
		}
	}
	for _, p := range c.pools {
		if p.tuples || !c.isStream(p) {
			links = append(links, c.unknowns(p.members))
		}
	}
	inGroup := map[spec.Ref]bool{left[0]: true}
	for range left {
		for _, link := range links {
			if slices.ContainsFunc(link, func(r spec.Ref) bool { return inGroup[present(r)] }) {
				for _, ref := range link {
					inGroup[present(ref)] = slices.Contains(left, present(ref))
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(left), func(r spec.Ref) bool { return !inGroup[r] })
}

// rejects reports whether a group needs the loop that draws a row at a time and may try again.
func (c *compiler) rejects(t *table, group []spec.Ref) bool {
	return slices.ContainsFunc(group, func(ref spec.Ref) bool {
		v, d := c.variables[ref.Name], c.domains[ref]
		special := ref.Aspect == spec.Value && (v.candidates != nil || v.is[spec.Prime] || c.poolOf(v) != nil)
		return !c.isColumn(ref) && (special || len(d.Checks) > 0 || d.Residue != nil || slices.Contains(t.conditioned(), ref) ||
			slices.ContainsFunc(d.Refs(), func(r spec.Ref) bool { return r.Aspect == spec.Prev }))
	})
}

// mustBeColumn reports whether a column has a rule that is better kept for all its rows at once.
func (c *compiler) mustBeColumn(ref spec.Ref, group []spec.Ref) bool {
	v := c.variables[ref.Name]
	if len(v.sums)+len(v.quotas) > 0 || v.isMatrix() || v == v.loop.table.tag {
		return true
	}
	paced := slices.ContainsFunc(group, func(other spec.Ref) bool {
		return other != ref && slices.ContainsFunc(c.domains[other].Refs(), func(r spec.Ref) bool { return r.Aspect == spec.Prev })
	})
	return c.poolOf(v) != nil && !paced
}

// isFree reports whether a column may hold any values between two bounds that all rows share.
func (c *compiler) isFree(ref spec.Ref) bool {
	v := c.variables[ref.Name]
	return c.isBare(ref) && !c.varies(v.loop.table, c.domains[ref].Refs()) && c.poolOf(v) == nil
}

// isBare reports whether an integer has no rule but bounds and distinctness.
func (c *compiler) isBare(ref spec.Ref) bool {
	v, d := c.variables[ref.Name], c.domains[ref]
	return ref.Aspect == spec.Value && len(d.Checks) == 0 && d.Residue == nil && v.tokens == nil && v.candidates == nil &&
		len(v.is)+len(v.sums)+len(v.quotas)+len(v.cells) == 0 && !c.inGraph(v) && !slices.Contains(v.loop.table.conditioned(), ref) &&
		!bounds.LooksBack(slices.Concat(d.Lows, d.Highs)...)
}

func (c *compiler) drawScalars(t *table) {
	s := t.scalars
	names := make([]string, len(s.refs))
	for i, ref := range s.refs {
		names[i] = c.name(ref)
	}
	c.file.Line("%s = %s", python.List(names...),
		python.Call(s.function, "rng", strconv.Itoa(len(names)), python.Integer(s.within.Low.Num()), python.Integer(s.within.High.Num())))
	for _, ref := range s.refs {
		if t != c.root.table {
			c.file.Line("%s = [%s] * %s", c.all[ref], c.name(ref), c.operand(t.rows))
		}
	}
}
