package compile

import (
	"fmt"
	"slices"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/python"
)

// A branch is how a group of columns is drawn in the rows of one tag, or in all rows.
type branch struct {
	condition string
	code      int64
	domains   map[spec.Ref]*bounds.Domain
}

// drawRows draws a group of columns a row at a time, and tries again where a check fails.
func (c *compiler) drawRows(t *table, group []spec.Ref) {
	branches := c.branches(t, group)
	var used []spec.Ref
	retries := false
	for _, b := range branches {
		for _, ref := range group {
			used = append(used, b.domains[ref].Refs()...)
			retries = retries || c.mayFail(ref, b.domains[ref])
		}
		if b.condition != "" {
			used = append(used, t.tag.ref())
		}
	}
	used = slices.DeleteFunc(used, func(r spec.Ref) bool { return slices.Contains(group, r) })
	pools := slices.DeleteFunc(slices.Clone(c.pools), func(p *pool) bool { return len(c.entries(p, group)) == 0 })
	for _, p := range pools {
		c.memory(p)
		if p.tuples {
			used = append(used, slices.DeleteFunc(c.unknowns(p.members), func(r spec.Ref) bool { return slices.Contains(group, r) })...)
		}
	}
	c.file.Line("%s = %s", c.columnNames(group), strings.Repeat(", []", len(group))[2:])
	c.file.Block(c.forEachRow(t, t.rows, used), func() {
		if retries || len(pools) > 0 {
			c.retryRow(t, group, branches, pools)
		} else {
			c.drawBranches(t, group, branches, false)
		}
		for _, ref := range group {
			c.file.Line("%s.append(%s)", c.all[ref], c.name(ref))
		}
	})
}

func (c *compiler) retryRow(t *table, group []spec.Ref, branches []branch, pools []*pool) {
	c.file.Block("for attempt in range(2 * 10**6)", func() {
		c.drawBranches(t, group, branches, true)
		var fresh []string
		for _, p := range pools {
			entries := c.entries(p, group)
			for i, entry := range entries {
				fresh = append(fresh, entry+" not in "+p.store)
				for _, other := range entries[:i] {
					fresh = append(fresh, entry+" != "+other)
				}
			}
		}
		c.unless(fresh)
		c.file.Line("break")
	})
	c.file.Block("else", func() {
		c.file.Line("raise ValueError(%s)", python.Quote("found no values for "+c.columnNames(group)))
	})
	for _, p := range pools {
		for _, entry := range c.entries(p, group) {
			c.file.Line("%s.add(%s)", p.store, entry)
		}
	}
}

// entries writes what one row of a group adds to a pool.
func (c *compiler) entries(p *pool, group []spec.Ref) []string {
	var all, own []string
	for _, v := range p.members {
		if !v.isString {
			all = append(all, c.name(v.ref()))
		}
		if slices.Contains(group, v.ref()) {
			own = append(own, c.name(v.ref()))
		}
	}
	if p.tuples && len(all) < len(p.members) {
		return nil // the strings are made to differ
	}
	if p.tuples && len(own) > 0 {
		return []string{"(" + strings.Join(all, ", ") + ")"}
	}
	return own
}

func (c *compiler) unless(conditions []string) {
	if len(conditions) > 0 {
		c.file.Block("if not ("+strings.Join(conditions, " and ")+")", func() { c.file.Line("continue") })
	}
}

func (c *compiler) branches(t *table, group []spec.Ref) []branch {
	windows := c.windows(t, group)
	solve := func(extra []spec.Compare) map[spec.Ref]*bounds.Domain {
		known, ok := c.assuming(group, t.rules, extra)
		if !ok {
			c.fail("no values of %v keep the constraints at boundary %d", group, c.plan.Boundary.Index)
		}
		domains, _ := known.Solve(c.unknownsFrom(group[0]), slices.Concat(t.rules, extra))
		return domains
	}
	if !slices.ContainsFunc(t.conditioned(), func(r spec.Ref) bool { return slices.Contains(group, r) }) {
		return []branch{{domains: solve(windows)}}
	}
	var branches []branch
	for i, code := range t.codes() {
		own := slices.DeleteFunc(slices.Clone(t.conditional[code]), func(k spec.Compare) bool {
			return !slices.ContainsFunc(group, func(r spec.Ref) bool { return bounds.Mentions(r, k.Left, k.Right) })
		})
		branches = append(branches, branch{c.tagTest(t.tag, code, i), code, solve(slices.Concat(windows, own))})
	}
	return branches
}

// tagTest writes the head of the branch for a tag's code, which is the position-th of them.
func (c *compiler) tagTest(tag *variable, code int64, position int) string {
	keyword := "elif"
	if position == 0 {
		keyword = "if"
	}
	return fmt.Sprintf("%s %s == %d", keyword, c.name(tag.ref()), code)
}

// windows paces columns that later rows must exceed, or stay below, so that room is left for those rows.
func (c *compiler) windows(t *table, group []spec.Ref) []spec.Compare {
	var lows, highs []spec.Expr
	for _, ref := range group {
		lows, highs = append(lows, c.domains[ref].Lows...), append(highs, c.domains[ref].Highs...)
	}
	var rules []spec.Compare
	for _, ref := range group {
		before := spec.Ref{Name: ref.Name, Aspect: spec.Prev}
		low, high := spec.Num{Value: c.known[ref].Low}, spec.Num{Value: c.known[ref].High}
		step := bounds.Floor(bounds.Over(bounds.Minus(high, low), spec.Integer(max(c.most(t.rows)-1, 1))))
		reserve := bounds.Times(step, bounds.Minus(t.rows, t.index))
		switch rises, falls := bounds.Mentions(before, lows...), bounds.Mentions(before, highs...); {
		case rises && (!falls || c.mustMove(lows, before, 1)):
			rules = append(rules, bounds.AtMost(ref, bounds.Minus(high, reserve)))
		case falls && (!rises || c.mustMove(highs, before, -1)):
			rules = append(rules, bounds.AtMost(bounds.Plus(low, reserve), ref))
		}
	}
	return rules
}

// mustMove reports whether any of some bounds lies a fixed step, in a direction, from the previous value.
func (c *compiler) mustMove(exprs []spec.Expr, before spec.Ref, direction int64) bool {
	return slices.ContainsFunc(exprs, func(e spec.Expr) bool {
		step, ok := c.known.Value(bounds.Minus(e, before))
		return ok && int64(step.Sign()) == direction
	})
}

func (c *compiler) drawBranches(t *table, group []spec.Ref, branches []branch, retries bool) {
	for _, b := range branches {
		draw := func() {
			for _, ref := range group {
				c.drawCell(t, ref, b, retries)
			}
		}
		if b.condition == "" {
			draw()
		} else {
			c.file.Block(b.condition, draw)
		}
	}
}

// mayFail reports whether a value drawn between a domain's bounds can still be wrong.
func (c *compiler) mayFail(ref spec.Ref, d *bounds.Domain) bool {
	v := c.variables[ref.Name]
	return len(d.Checks) > 0 || d.Residue != nil || bounds.LooksBack(slices.Concat(d.Lows, d.Highs)...) ||
		ref.Aspect == spec.Value && (v.candidates != nil || v.is[spec.Prime])
}

func (c *compiler) drawCell(t *table, ref spec.Ref, b branch, retries bool) {
	v, d, name := c.variables[ref.Name], b.domains[ref], c.name(ref)
	a := c.aimOf(ref, b.domains)
	if b.condition != "" && !v.occursWith(t.tag, b.code) {
		a = top
	} else {
		c.noteDraws(a, ref)
	}
	low, high := c.bound(ref, spec.Max, d.Lows), c.bound(ref, spec.Min, d.Highs)
	if !retries {
		c.file.Line("%s = %s", name, a.python(low, high))
		return
	}
	if c.mayFail(ref, d) || c.varies(t, d.Refs()) {
		c.file.Line("low, high = %s, %s", low, high)
		low, high = "low", "high"
	}
	if bounds.LooksBack(slices.Concat(d.Lows, d.Highs)...) {
		c.unless([]string{"low <= high"})
	}
	value := python.Call("draw_again", "rng", low, high, "attempt")
	if a != anywhere {
		value += " if attempt else " + a.python(low, high)
	}
	var checks []string
	if ref.Aspect == spec.Value && v.candidates != nil {
		value, checks = python.Call("rng.choice", v.candidateList()), []string{"low <= " + name + " <= high"}
	}
	c.file.Line("%s = %s", name, value)
	if r := d.Residue; r != nil && checks == nil {
		c.file.Line("%s = aligned(%s, low, %s, %s)", name, name, c.expr(r.Step), c.expr(r.Rest))
		checks = append(checks, name+" <= high")
	} else if r != nil {
		checks = append(checks, fmt.Sprintf("(%s - %s) %% %s == 0", name, c.operand(r.Rest), c.operand(r.Step)))
	}
	for _, k := range d.Checks {
		check := python.Namer(c.name).Compare(k)
		if bounds.LooksBack(k.Left, k.Right) {
			check = fmt.Sprintf("(not %s or %s)", c.all[ref], check)
		}
		checks = append(checks, check)
	}
	if ref.Aspect == spec.Value && v.is[spec.Prime] {
		checks = append(checks, python.Call("passes_as_prime", name))
	}
	c.unless(checks)
}

// bound writes the tightest of some bounds, leaving out in the first row those that look back.
func (c *compiler) bound(ref spec.Ref, tightest spec.Func, exprs []spec.Expr) string {
	all := c.expr(bounds.Extreme(tightest, exprs))
	if !bounds.LooksBack(exprs...) {
		return all
	}
	atFirst := slices.DeleteFunc(slices.Clone(exprs), func(e spec.Expr) bool { return bounds.LooksBack(e) })
	return fmt.Sprintf("%s if %s else %s", all, c.all[ref], c.expr(bounds.Extreme(tightest, atFirst)))
}

func (c *compiler) noteDraws(a aim, ref spec.Ref) {
	c.noteAim(a, ref)
	if span := width(c.known[ref]); a == anywhere {
		c.noteRandom(c.most(c.tableOf(ref).rows), span)
	} else if a.isRandom() {
		c.noteRandom(c.most(c.tableOf(ref).rows), span/nearShare)
	}
}

// refsIn lists what a value with that aim depends on.
func refsIn(a aim, d *bounds.Domain) []spec.Ref {
	switch a {
	case top:
		return spec.Refs(d.Highs...)
	case bottom:
		return spec.Refs(d.Lows...)
	default:
		return d.Refs()
	}
}
