package emit

import (
	"fmt"
	"slices"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/constructions"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
	"stab/stages/synthesize/builtin/recipe"
)

// maxDrawnPrimes bounds the primality tests for a column whose values may repeat.
const maxDrawnPrimes = 3000

// A column is an unknown's domain with its order set apart.
type column struct {
	bounds.Domain
	// direction is 1 for ascending values, -1 for descending and 0 for any order.
	direction int
	strict    bool
}

// asColumn returns an unknown as a column, if all its rows can be drawn at once.
func (e *emitter) asColumn(ref spec.Ref) (column, bool) {
	v := e.Variables[ref.Name]
	col := column{Domain: *e.Domains[ref]}
	before := spec.Ref{Name: ref.Name, Aspect: spec.Prev}
	takeOrder := func(exprs []spec.Expr, direction int) []spec.Expr {
		return slices.DeleteFunc(slices.Clone(exprs), func(x spec.Expr) bool {
			strict := bounds.Same(x, bounds.Shift(before, int64(direction)))
			if col.direction == -direction || !strict && !bounds.Same(x, before) {
				return false
			}
			col.direction, col.strict = direction, col.strict || strict
			return true
		})
	}
	col.Lows, col.Highs = takeOrder(col.Lows, 1), takeOrder(col.Highs, -1)
	p, t := e.PoolOf(v), v.Loop.Table
	return col, len(col.Checks) == 0 && !e.Varies(t, col.Refs()) && !slices.Contains(t.Conditioned(), ref) &&
		(p == nil || v.IsString || p.IsOwn() || e.isStream(p)) && (col.Residue == nil || v.Candidates == nil && !v.IsSieved())
}

func (e *emitter) isColumn(ref spec.Ref) bool {
	_, ok := e.asColumn(ref)
	return ok
}

func (e *emitter) drawColumn(ref spec.Ref) {
	v := e.Variables[ref.Name]
	col, _ := e.asColumn(ref)
	name, rows := e.all[ref], e.expr(v.Loop.Table.Rows)
	low, high := e.expr(col.Low()), e.expr(col.High())
	if p := e.PoolOf(v); p != nil && !v.IsString && !p.IsOwn() {
		e.noteRandom(e.Most(v.Loop.Table.Rows), tables.Width(e.Known[ref]))
		e.file.Line("%s = next_values(%s, %s)", name, e.memory(p), rows)
		return
	}
	e.file.Line("%s = %s", name, e.allowedValues(ref, col))
	if ref.Aspect != spec.Value {
		return
	}
	if l := combined(v.Sums, "", bounds.Times(v.Loop.Table.Rows, col.Low()), bounds.Times(v.Loop.Table.Rows, col.High())); len(v.Sums) > 0 {
		e.file.Line("%s = with_sum(%s, %s, %s, %s, %s)", name, name, low, high, e.expr(l.Least), e.expr(l.Most))
	}
	if len(v.Quotas) > 0 {
		e.adjustCounts(v, low, high)
	}
	if v.Is[spec.ZeroDiagonal] {
		side := v.Loop.Count
		e.file.Line("%s[:: %s] = [0] * %s", name, e.expr(bounds.Shift(side, 1)), e.operand(side))
	}
	if v.Is[spec.Symmetric] {
		e.file.Line("%s = mirrored_cells(%s, %s)", name, name, e.expr(v.Loop.Count))
	}
	if col.direction > 0 {
		e.file.Line("%s.sort()", name)
	} else if col.direction < 0 {
		e.file.Line("%s.sort(reverse=True)", name)
	}
}

// allowedValues writes a list of values. Where only some integers are allowed, it draws their ranks.
func (e *emitter) allowedValues(ref spec.Ref, col column) string {
	v := e.Variables[ref.Name]
	distinct := col.strict || ref.Aspect == spec.Value && e.PoolOf(v) != nil
	rows, low, high := e.expr(v.Loop.Table.Rows), e.expr(col.Low()), e.expr(col.High())
	span := tables.Width(e.Known[ref])
	switch {
	case ref.Aspect == spec.Value && v.Candidates != nil:
		span = int64(len(v.Candidates)) - 1
		e.file.Line("pool = [value for value in %s if %s <= value <= %s]", candidateList(v), low, high)
	case ref.Aspect == spec.Value && v.IsSieved():
		if !distinct {
			rows = fmt.Sprintf("min(%s, %d)", rows, maxDrawnPrimes)
		}
		span = min(span/20, maxDrawnPrimes)
		function := "primes_within"
		if v.Is[spec.Composite] {
			function = "composites_within"
		}
		e.file.Line("pool = %s(rng, %s, %s, %s)", function, low, high, rows)
	case col.Residue != nil:
		first, last := ranks(&col.Domain)
		return e.unranked(col.Residue, e.values(ref, e.expr(first), e.expr(last), e.Most(bounds.Minus(last, first)), distinct))
	default:
		if room := e.Known.Range(bounds.Minus(bounds.Minus(col.High(), col.Low()), v.Loop.Table.Rows)); distinct && tables.Clamp(room.High) < -1 {
			e.Fail("%s has fewer values than rows at boundary %d", ref, e.Boundary.Index)
		}
		return e.values(ref, low, high, span, distinct)
	}
	return fmt.Sprintf("[pool[rank] for rank in %s]", e.values(ref, "0", "len(pool) - 1", span, distinct))
}

// ranks returns the bounds of a domain's values, counted in steps of its residue if it has one.
func ranks(d *bounds.Domain) (first, last spec.Expr) {
	r := d.Residue
	if r == nil {
		return d.Low(), d.High()
	}
	return bounds.Ceil(bounds.Over(bounds.Minus(d.Low(), r.Rest), r.Step)), bounds.Floor(bounds.Over(bounds.Minus(d.High(), r.Rest), r.Step))
}

// unranked writes the values that a list of ranks stands for.
func (e *emitter) unranked(r *bounds.Residue, list string) string {
	if bounds.Is(r.Rest, 0) {
		return fmt.Sprintf("[%s * rank for rank in %s]", e.operand(r.Step), list)
	}
	return fmt.Sprintf("[%s * rank + %s for rank in %s]", e.operand(r.Step), e.operand(r.Rest), list)
}

func candidateList(v *tables.Variable) string {
	items := make([]string, len(v.Candidates))
	for i, candidate := range v.Candidates {
		items[i] = python.Integer(candidate)
	}
	if v.Is[spec.PowerOfTwo] {
		return fmt.Sprintf("[2**e for e in range(%d)]", len(items))
	}
	return python.List(items...)
}

// values writes a list of any integers between two bounds: an array by a construction, or scalars by their position.
func (e *emitter) values(ref spec.Ref, low, high string, span int64, distinct bool) string {
	v := e.Variables[ref.Name]
	t := v.Loop.Table
	rows, count := e.expr(t.Rows), e.Most(t.Rows)
	random := "uniform_values"
	if distinct {
		random = "unrepeated_values"
	}
	col, _ := e.asColumn(ref)
	if distinct && col.direction != 0 && span+1 == count {
		return fmt.Sprintf("list(range(%s, %s + 1))", low, high)
	}
	a := e.PositionOf(ref, e.Domains)
	isArray := ref.Aspect == spec.Value && !e.HoldsCases(t) && !e.IsCeiling(ref) && !slices.Contains(e.Sizes(), ref)
	switch {
	case distinct && (!isArray || e.Strategy.Uniform):
	case v.Tokens != nil && (v == t.Tag || v.IsChoice):
		return e.tags(v, low, high)
	case isArray && !e.Strategy.Uniform && (distinct || len(e.group(t, e.unknownsFrom(ref))) == 1):
		part := constructions.Part{Shape: catalog.Array, Size: count, Range: span, Distinct: distinct, Sorted: col.direction != 0}
		if v.Candidates == nil && col.Residue == nil && !v.IsSieved() { // else the values are ranks
			part.High = tables.Clamp(e.Known[ref].High)
		}
		return python.Call(e.choose(part, random, ref), "rng", rows, low, high)
	case !a.IsRandom():
		e.NotePosition(a, ref)
		return fmt.Sprintf("[%s] * %s", valueAt(a, low, high), e.operand(t.Rows))
	case a != recipe.Anywhere && span >= 2*recipe.NearShare:
		e.NotePosition(a, ref)
		if random, span = "large_values", span/recipe.NearShare; a == recipe.NearBottom {
			random = "small_values"
		}
	}
	e.noteRandom(count, span)
	return python.Call(random, "rng", rows, low, high)
}

// unknownsFrom lists the unknowns of a table from one onwards.
func (e *emitter) unknownsFrom(ref spec.Ref) []spec.Ref {
	order := e.DrawOrder(e.TableOf(ref))
	return order[slices.Index(order, ref):]
}

// tags writes the kinds of queries: evenly mixed, or mostly of one kind.
func (e *emitter) tags(v *tables.Variable, low, high string) string {
	rows := v.Loop.Table.Rows
	if kind := int64(e.Strategy.OnlyKind - 1); v.IsChoice && 0 <= kind && kind < int64(len(v.Tokens)) {
		// Unread rules often say that one kind may only undo another.
		e.Note("one_kind", "one kind of query", v.Ref())
		return fmt.Sprintf("[%d] * %s", v.FirstToken+kind, e.operand(rows))
	}
	e.noteRandom(e.Most(rows), int64(len(v.Tokens)-1))
	if e.Strategy.MostlyKind == recipe.Anywhere || !v.IsChoice {
		return python.Call("uniform_values", "rng", e.expr(rows), low, high)
	}
	e.Note("mostly_one_kind", "the dearest kind of query", v.Ref())
	return python.Call("mostly", "rng", e.expr(rows), low, high, valueAt(e.Strategy.MostlyKind, low, high))
}

// combined joins the limits on some kinds, and closes their open ends.
func combined(limits []tables.Limit, kinds string, least, most spec.Expr) tables.Limit {
	var lows, highs []spec.Expr
	for _, l := range limits {
		if l.Kinds == kinds && l.Least != nil {
			lows = append(lows, l.Least)
		}
		if l.Kinds == kinds && l.Most != nil {
			highs = append(highs, l.Most)
		}
	}
	if lows != nil {
		least = bounds.Extreme(spec.Max, lows)
	}
	if highs != nil {
		most = bounds.Extreme(spec.Min, highs)
	}
	return tables.Limit{Kinds: kinds, Least: least, Most: most}
}

// quotaList writes limits as with_counts takes them.
func (e *emitter) quotaList(limits []tables.Limit, items spec.Expr, write func(kinds string) string) string {
	var quotas []string
	for _, l := range limits {
		l = combined(limits, l.Kinds, spec.Integer(0), items)
		if quota := fmt.Sprintf("(%s, %s, %s)", write(l.Kinds), e.expr(l.Least), e.expr(l.Most)); !slices.Contains(quotas, quota) {
			quotas = append(quotas, quota)
		}
	}
	return python.List(quotas...)
}

func (e *emitter) adjustCounts(v *tables.Variable, low, high string) {
	choices := []string{fmt.Sprintf("*range(%s, %s)[:8]", low, high), high}
	if v.Candidates != nil || v.IsSieved() {
		choices = []string{"*pool[:8]"}
	}
	quotas := e.quotaList(v.Quotas, v.Loop.Table.Rows, func(token string) string {
		code, ok := v.Code(token)
		if !ok {
			return "[]"
		}
		if i := e.Known[v.Ref()]; tables.Clamp(i.Low)+8 <= code && code < tables.Clamp(i.High) {
			choices = append(choices, fmt.Sprint(code))
		}
		return fmt.Sprintf("[%d]", code)
	})
	name := e.all[v.Ref()]
	e.file.Line("%s = with_counts(rng, %s, %s, %s)", name, name, python.List(choices...), quotas)
}

func (e *emitter) writeCells(v *tables.Variable) {
	for _, given := range v.Cells {
		name, place, value := e.all[v.Ref()], e.expr(bounds.Shift(given.Row, -1)), e.expr(given.Value)
		if e.PoolOf(v) != nil {
			e.file.Line("%s = with_swapped_in(%s, %s, %s)", name, name, place, value)
		} else {
			e.file.Block("if len("+name+") > "+place, func() { e.file.Line("%s[%s] = %s", name, place, value) })
		}
	}
}
