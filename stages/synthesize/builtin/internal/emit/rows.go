package emit

import (
	"fmt"
	"slices"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
	"stab/stages/synthesize/builtin/recipe"
)

// A branch is how a group of columns is drawn in the rows of one tag, or in all rows.
type branch struct {
	condition string
	code      int64
	domains   map[spec.Ref]*bounds.Domain
}

// drawRows draws a group of columns a row at a time, and tries again where a check fails.
func (e *emitter) drawRows(t *tables.Table, group []spec.Ref) {
	branches := e.branches(t, group)
	var used []spec.Ref
	retries := false
	for _, b := range branches {
		for _, ref := range group {
			used = append(used, b.domains[ref].Refs()...)
			retries = retries || e.mayFail(ref, b.domains[ref])
		}
		if b.condition != "" {
			used = append(used, t.Tag.Ref())
		}
	}
	used = slices.DeleteFunc(used, func(r spec.Ref) bool { return slices.Contains(group, r) })
	pools := slices.DeleteFunc(slices.Clone(e.Pools), func(p *tables.Pool) bool { return len(e.entries(p, group)) == 0 })
	for _, p := range pools {
		e.memory(p)
		if p.Tuples {
			used = append(used, slices.DeleteFunc(e.Unknowns(p.Members), func(r spec.Ref) bool { return slices.Contains(group, r) })...)
		}
	}
	e.file.Line("%s = %s", e.columnNames(group), strings.Repeat(", []", len(group))[2:])
	e.file.Block(e.forEachRow(t, t.Rows, used), func() {
		if retries || len(pools) > 0 {
			e.retryRow(t, group, branches, pools)
		} else {
			e.drawBranches(t, group, branches, false)
		}
		for _, ref := range group {
			e.file.Line("%s.append(%s)", e.all[ref], e.name(ref))
		}
	})
}

func (e *emitter) retryRow(t *tables.Table, group []spec.Ref, branches []branch, pools []*tables.Pool) {
	e.file.Block("for attempt in range(2 * 10**6)", func() {
		e.drawBranches(t, group, branches, true)
		var fresh []string
		for _, p := range pools {
			entries := e.entries(p, group)
			for i, entry := range entries {
				fresh = append(fresh, entry+" not in "+e.stores[p])
				for _, other := range entries[:i] {
					fresh = append(fresh, entry+" != "+other)
				}
			}
		}
		e.unless(fresh)
		e.file.Line("break")
	})
	e.file.Block("else", func() {
		e.file.Line("raise ValueError(%s)", python.Quote("found no values for "+e.columnNames(group)))
	})
	for _, p := range pools {
		for _, entry := range e.entries(p, group) {
			e.file.Line("%s.add(%s)", e.stores[p], entry)
		}
	}
}

// entries writes what one row of a group adds to a pool.
func (e *emitter) entries(p *tables.Pool, group []spec.Ref) []string {
	var all, own []string
	for _, v := range p.Members {
		if !v.IsString {
			all = append(all, e.name(v.Ref()))
		}
		if slices.Contains(group, v.Ref()) {
			own = append(own, e.name(v.Ref()))
		}
	}
	if p.Tuples && len(all) < len(p.Members) {
		return nil // the strings are made to differ
	}
	if p.Tuples && len(own) > 0 {
		return []string{"(" + strings.Join(all, ", ") + ")"}
	}
	return own
}

func (e *emitter) unless(conditions []string) {
	if len(conditions) > 0 {
		e.file.Block("if not ("+strings.Join(conditions, " and ")+")", func() { e.file.Line("continue") })
	}
}

func (e *emitter) branches(t *tables.Table, group []spec.Ref) []branch {
	windows := e.windows(t, group)
	solve := func(extra []spec.Compare) map[spec.Ref]*bounds.Domain {
		known, ok := e.Assuming(group, t.Rules, extra)
		if !ok {
			e.Fail("no values of %v keep the constraints at boundary %d", group, e.Boundary.Index)
		}
		domains, _ := known.Solve(e.unknownsFrom(group[0]), slices.Concat(t.Rules, extra))
		return domains
	}
	if !slices.ContainsFunc(t.Conditioned(), func(r spec.Ref) bool { return slices.Contains(group, r) }) {
		return []branch{{domains: solve(windows)}}
	}
	var branches []branch
	for i, code := range t.Codes() {
		own := slices.DeleteFunc(slices.Clone(t.Conditional[code]), func(k spec.Compare) bool {
			return !slices.ContainsFunc(group, func(r spec.Ref) bool { return bounds.Mentions(r, k.Left, k.Right) })
		})
		branches = append(branches, branch{e.tagTest(t.Tag, code, i), code, solve(slices.Concat(windows, own))})
	}
	return branches
}

// tagTest writes the head of the branch for a tag's code, which is the position-th of them.
func (e *emitter) tagTest(tag *tables.Variable, code int64, position int) string {
	keyword := "elif"
	if position == 0 {
		keyword = "if"
	}
	return fmt.Sprintf("%s %s == %d", keyword, e.name(tag.Ref()), code)
}

// windows paces columns that later rows must exceed, or stay below, so that room is left for those rows.
func (e *emitter) windows(t *tables.Table, group []spec.Ref) []spec.Compare {
	var lows, highs []spec.Expr
	for _, ref := range group {
		lows, highs = append(lows, e.Domains[ref].Lows...), append(highs, e.Domains[ref].Highs...)
	}
	var rules []spec.Compare
	for _, ref := range group {
		before := spec.Ref{Name: ref.Name, Aspect: spec.Prev}
		low, high := spec.Num{Value: e.Known[ref].Low}, spec.Num{Value: e.Known[ref].High}
		step := bounds.Floor(bounds.Over(bounds.Minus(high, low), spec.Integer(max(e.Most(t.Rows)-1, 1))))
		reserve := bounds.Times(step, bounds.Minus(t.Rows, t.Index))
		switch rises, falls := bounds.Mentions(before, lows...), bounds.Mentions(before, highs...); {
		case rises && (!falls || e.mustMove(lows, before, 1)):
			rules = append(rules, bounds.AtMost(ref, bounds.Minus(high, reserve)))
		case falls && (!rises || e.mustMove(highs, before, -1)):
			rules = append(rules, bounds.AtMost(bounds.Plus(low, reserve), ref))
		}
	}
	return rules
}

// mustMove reports whether any of some bounds lies a fixed step, in a direction, from the previous value.
func (e *emitter) mustMove(exprs []spec.Expr, before spec.Ref, direction int64) bool {
	return slices.ContainsFunc(exprs, func(x spec.Expr) bool {
		step, ok := e.Known.Value(bounds.Minus(x, before))
		return ok && int64(step.Sign()) == direction
	})
}

func (e *emitter) drawBranches(t *tables.Table, group []spec.Ref, branches []branch, retries bool) {
	for _, b := range branches {
		draw := func() {
			for _, ref := range group {
				e.drawCell(t, ref, b, retries)
			}
		}
		if b.condition == "" {
			draw()
		} else {
			e.file.Block(b.condition, draw)
		}
	}
}

// mayFail reports whether a value drawn between a domain's bounds can still be wrong.
func (e *emitter) mayFail(ref spec.Ref, d *bounds.Domain) bool {
	v := e.Variables[ref.Name]
	return len(d.Checks) > 0 || d.Residue != nil || bounds.LooksBack(slices.Concat(d.Lows, d.Highs)...) ||
		ref.Aspect == spec.Value && (v.Candidates != nil || v.IsSieved())
}

func (e *emitter) drawCell(t *tables.Table, ref spec.Ref, b branch, retries bool) {
	v, d, name := e.Variables[ref.Name], b.domains[ref], e.name(ref)
	a := e.PositionOf(ref, b.domains)
	if b.condition != "" && !v.OccursWith(t.Tag, b.code) {
		a = recipe.Top
	} else {
		e.noteDraws(a, ref)
	}
	low, high := e.bound(ref, spec.Max, d.Lows), e.bound(ref, spec.Min, d.Highs)
	if !retries {
		e.file.Line("%s = %s", name, valueAt(a, low, high))
		return
	}
	if e.mayFail(ref, d) || e.Varies(t, d.Refs()) {
		e.file.Line("low, high = %s, %s", low, high)
		low, high = "low", "high"
	}
	if bounds.LooksBack(slices.Concat(d.Lows, d.Highs)...) {
		e.unless([]string{"low <= high"})
	}
	value := python.Call("draw_again", "rng", low, high, "attempt")
	if a != recipe.Anywhere {
		value += " if attempt else " + valueAt(a, low, high)
	}
	var checks []string
	if ref.Aspect == spec.Value && v.Candidates != nil {
		value, checks = python.Call("rng.choice", candidateList(v)), []string{"low <= " + name + " <= high"}
	}
	e.file.Line("%s = %s", name, value)
	if r := d.Residue; r != nil && checks == nil {
		e.file.Line("%s = aligned(%s, low, %s, %s)", name, name, e.expr(r.Step), e.expr(r.Rest))
		checks = append(checks, name+" <= high")
	} else if r != nil {
		checks = append(checks, fmt.Sprintf("(%s - %s) %% %s == 0", name, e.operand(r.Rest), e.operand(r.Step)))
	}
	for _, k := range d.Checks {
		check := python.Namer(e.name).Compare(k)
		if bounds.LooksBack(k.Left, k.Right) {
			check = fmt.Sprintf("(not %s or %s)", e.all[ref], check)
		}
		checks = append(checks, check)
	}
	if ref.Aspect == spec.Value && v.Is[spec.Prime] {
		checks = append(checks, python.Call("passes_as_prime", name))
	}
	if ref.Aspect == spec.Value && v.Is[spec.Composite] {
		checks = append(checks, "not "+python.Call("passes_as_prime", name))
	}
	e.unless(checks)
}

// bound writes the tightest of some bounds, leaving out in the first row those that look back.
func (e *emitter) bound(ref spec.Ref, tightest spec.Func, exprs []spec.Expr) string {
	all := e.expr(bounds.Extreme(tightest, exprs))
	if !bounds.LooksBack(exprs...) {
		return all
	}
	atFirst := slices.DeleteFunc(slices.Clone(exprs), func(x spec.Expr) bool { return bounds.LooksBack(x) })
	return fmt.Sprintf("%s if %s else %s", all, e.all[ref], e.expr(bounds.Extreme(tightest, atFirst)))
}

func (e *emitter) noteDraws(a recipe.Position, ref spec.Ref) {
	e.NotePosition(a, ref)
	if span := tables.Width(e.Known[ref]); a == recipe.Anywhere {
		e.noteRandom(e.Most(e.TableOf(ref).Rows), span)
	} else if a.IsRandom() {
		e.noteRandom(e.Most(e.TableOf(ref).Rows), span/recipe.NearShare)
	}
}

// refsIn lists what a value with that position depends on.
func refsIn(a recipe.Position, d *bounds.Domain) []spec.Ref {
	switch a {
	case recipe.Top:
		return spec.Refs(d.Highs...)
	case recipe.Bottom:
		return spec.Refs(d.Lows...)
	default:
		return d.Refs()
	}
}

// valueAt writes the value at a position between two bounds.
func valueAt(a recipe.Position, low, high string) string {
	switch a {
	case recipe.Top:
		return high
	case recipe.Bottom:
		return low
	case recipe.Middle:
		return "(" + low + " + " + high + ") // 2"
	case recipe.SquareRoot:
		return python.Call("near_root", low, high)
	case recipe.NearTop:
		return python.Call("near_top", "rng", low, high)
	case recipe.NearBottom:
		return python.Call("near_bottom", "rng", low, high)
	default:
		return python.Call("anywhere", "rng", low, high)
	}
}
