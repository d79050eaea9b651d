package compile

import (
	"fmt"
	"slices"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/python"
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
func (c *compiler) asColumn(ref spec.Ref) (column, bool) {
	v := c.variables[ref.Name]
	col := column{Domain: *c.domains[ref]}
	before := spec.Ref{Name: ref.Name, Aspect: spec.Prev}
	takeOrder := func(exprs []spec.Expr, direction int) []spec.Expr {
		return slices.DeleteFunc(slices.Clone(exprs), func(e spec.Expr) bool {
			strict := bounds.Same(e, bounds.Shift(before, int64(direction)))
			if col.direction == -direction || !strict && !bounds.Same(e, before) {
				return false
			}
			col.direction, col.strict = direction, col.strict || strict
			return true
		})
	}
	col.Lows, col.Highs = takeOrder(col.Lows, 1), takeOrder(col.Highs, -1)
	p, t := c.poolOf(v), v.loop.table
	return col, len(col.Checks) == 0 && !c.varies(t, col.Refs()) && !slices.Contains(t.conditioned(), ref) &&
		(p == nil || v.isString || p.isOwn() || c.isStream(p)) && (col.Residue == nil || v.candidates == nil && !v.is[spec.Prime])
}

func (c *compiler) isColumn(ref spec.Ref) bool {
	_, ok := c.asColumn(ref)
	return ok
}

func (c *compiler) drawColumn(ref spec.Ref) {
	v := c.variables[ref.Name]
	col, _ := c.asColumn(ref)
	name, rows := c.all[ref], c.expr(v.loop.table.rows)
	low, high := c.expr(col.Low()), c.expr(col.High())
	if p := c.poolOf(v); p != nil && !v.isString && !p.isOwn() {
		c.noteRandom(c.most(v.loop.table.rows), width(c.known[ref]))
		c.file.Line("%s = next_values(%s, %s)", name, c.memory(p), rows)
		return
	}
	c.file.Line("%s = %s", name, c.allowedValues(ref, col))
	if ref.Aspect != spec.Value {
		return
	}
	if l := combined(v.sums, "", bounds.Times(v.loop.table.rows, col.Low()), bounds.Times(v.loop.table.rows, col.High())); len(v.sums) > 0 {
		c.file.Line("%s = with_sum(%s, %s, %s, %s, %s)", name, name, low, high, c.expr(l.least), c.expr(l.most))
	}
	if len(v.quotas) > 0 {
		c.mendCounts(v, low, high)
	}
	if v.is[spec.ZeroDiagonal] {
		side := v.loop.count
		c.file.Line("%s[:: %s] = [0] * %s", name, c.expr(bounds.Shift(side, 1)), c.operand(side))
	}
	if v.is[spec.Symmetric] {
		c.file.Line("%s = mirrored_cells(%s, %s)", name, name, c.expr(v.loop.count))
	}
	if col.direction > 0 {
		c.file.Line("%s.sort()", name)
	} else if col.direction < 0 {
		c.file.Line("%s.sort(reverse=True)", name)
	}
}

// allowedValues writes a list of values. Where only some integers are allowed, it draws their ranks.
func (c *compiler) allowedValues(ref spec.Ref, col column) string {
	v := c.variables[ref.Name]
	distinct := col.strict || ref.Aspect == spec.Value && c.poolOf(v) != nil
	rows, low, high := c.expr(v.loop.table.rows), c.expr(col.Low()), c.expr(col.High())
	span := width(c.known[ref])
	switch {
	case ref.Aspect == spec.Value && v.candidates != nil:
		span = int64(len(v.candidates)) - 1
		c.file.Line("pool = [value for value in %s if %s <= value <= %s]", v.candidateList(), low, high)
	case ref.Aspect == spec.Value && v.is[spec.Prime]:
		if !distinct {
			rows = fmt.Sprintf("min(%s, %d)", rows, maxDrawnPrimes)
		}
		span = min(span/20, maxDrawnPrimes)
		c.file.Line("pool = primes_within(rng, %s, %s, %s)", low, high, rows)
	case col.Residue != nil:
		first, last := ranks(&col.Domain)
		return c.unranked(col.Residue, c.values(ref, c.expr(first), c.expr(last), c.most(bounds.Minus(last, first)), distinct))
	default:
		if room := c.known.Range(bounds.Minus(bounds.Minus(col.High(), col.Low()), v.loop.table.rows)); distinct && clamp(room.High) < -1 {
			c.fail("%s has fewer values than rows at boundary %d", ref, c.plan.Boundary.Index)
		}
		return c.values(ref, low, high, span, distinct)
	}
	return fmt.Sprintf("[pool[rank] for rank in %s]", c.values(ref, "0", "len(pool) - 1", span, distinct))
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
func (c *compiler) unranked(r *bounds.Residue, list string) string {
	if bounds.Is(r.Rest, 0) {
		return fmt.Sprintf("[%s * rank for rank in %s]", c.operand(r.Step), list)
	}
	return fmt.Sprintf("[%s * rank + %s for rank in %s]", c.operand(r.Step), c.operand(r.Rest), list)
}

func (v *variable) candidateList() string {
	items := make([]string, len(v.candidates))
	for i, candidate := range v.candidates {
		items[i] = python.Integer(candidate)
	}
	if v.is[spec.PowerOfTwo] {
		return fmt.Sprintf("[2**e for e in range(%d)]", len(items))
	}
	return python.List(items...)
}

// values writes a list of any integers between two bounds: an array by a construction, or scalars by their aim.
func (c *compiler) values(ref spec.Ref, low, high string, span int64, distinct bool) string {
	v := c.variables[ref.Name]
	t := v.loop.table
	rows, count := c.expr(t.rows), c.most(t.rows)
	random := "uniform_values"
	if distinct {
		random = "unrepeated_values"
	}
	col, _ := c.asColumn(ref)
	if distinct && col.direction != 0 && span+1 == count {
		return fmt.Sprintf("list(range(%s, %s + 1))", low, high)
	}
	a := c.aimOf(ref, c.domains)
	isArray := ref.Aspect == spec.Value && !c.holdsCases(t) && !c.isCeiling(ref) && !slices.Contains(c.sizes(), ref)
	switch {
	case distinct && (!isArray || c.plan.Uniform):
	case v.tokens != nil && (v == t.tag || v.isChoice):
		return c.tags(v, low, high)
	case isArray && !c.plan.Uniform && (distinct || len(c.group(t, c.unknownsFrom(ref))) == 1):
		part := Part{Shape: catalog.Array, Size: count, Range: span, Distinct: distinct, Sorted: col.direction != 0}
		if v.candidates == nil && col.Residue == nil && !v.is[spec.Prime] { // else the values are ranks
			part.High = clamp(c.known[ref].High)
		}
		return python.Call(c.choose(part, random, ref), "rng", rows, low, high)
	case !a.isRandom():
		c.noteAim(a, ref)
		return fmt.Sprintf("[%s] * %s", a.python(low, high), c.operand(t.rows))
	case a != anywhere && span >= 2*nearShare:
		c.noteAim(a, ref)
		if random, span = "large_values", span/nearShare; a == nearBottom {
			random = "small_values"
		}
	}
	c.noteRandom(count, span)
	return python.Call(random, "rng", rows, low, high)
}

// unknownsFrom lists the unknowns of a table from one onwards.
func (c *compiler) unknownsFrom(ref spec.Ref) []spec.Ref {
	order := c.drawOrder(c.tableOf(ref))
	return order[slices.Index(order, ref):]
}

// tags writes the kinds of queries: evenly mixed, or mostly of one kind.
func (c *compiler) tags(v *variable, low, high string) string {
	rows := v.loop.table.rows
	if kind := int64(c.plan.Turn - 1); c.plan.Cautious && v.isChoice && 0 <= kind && kind < int64(len(v.tokens)) {
		// Unread rules often say that one kind may only undo another.
		c.note("one_kind", "one kind of query", v.ref())
		return fmt.Sprintf("[%d] * %s", v.firstToken+kind, c.operand(rows))
	}
	c.noteRandom(c.most(rows), int64(len(v.tokens)-1))
	if c.plan.Uniform || c.plan.Turn%2 == 0 || !v.isChoice {
		return python.Call("uniform_values", "rng", c.expr(rows), low, high)
	}
	c.note("mostly_one_kind", "the dearest kind of query", v.ref())
	return python.Call("mostly", "rng", c.expr(rows), low, high, []string{high, low}[c.plan.Turn/2%2])
}

// combined joins the limits on some kinds, and closes their open ends.
func combined(limits []limit, kinds string, least, most spec.Expr) limit {
	var lows, highs []spec.Expr
	for _, l := range limits {
		if l.kinds == kinds && l.least != nil {
			lows = append(lows, l.least)
		}
		if l.kinds == kinds && l.most != nil {
			highs = append(highs, l.most)
		}
	}
	if lows != nil {
		least = bounds.Extreme(spec.Max, lows)
	}
	if highs != nil {
		most = bounds.Extreme(spec.Min, highs)
	}
	return limit{kinds, least, most}
}

// quotaList writes limits as with_counts takes them.
func (c *compiler) quotaList(limits []limit, items spec.Expr, write func(kinds string) string) string {
	var quotas []string
	for _, l := range limits {
		l = combined(limits, l.kinds, spec.Integer(0), items)
		if quota := fmt.Sprintf("(%s, %s, %s)", write(l.kinds), c.expr(l.least), c.expr(l.most)); !slices.Contains(quotas, quota) {
			quotas = append(quotas, quota)
		}
	}
	return python.List(quotas...)
}

func (c *compiler) mendCounts(v *variable, low, high string) {
	choices := []string{fmt.Sprintf("*range(%s, %s)[:8]", low, high), high}
	if v.candidates != nil || v.is[spec.Prime] {
		choices = []string{"*pool[:8]"}
	}
	quotas := c.quotaList(v.quotas, v.loop.table.rows, func(token string) string {
		code, ok := v.code(token)
		if !ok {
			return "[]"
		}
		if i := c.known[v.ref()]; clamp(i.Low)+8 <= code && code < clamp(i.High) {
			choices = append(choices, fmt.Sprint(code))
		}
		return fmt.Sprintf("[%d]", code)
	})
	name := c.all[v.ref()]
	c.file.Line("%s = with_counts(rng, %s, %s, %s)", name, name, python.List(choices...), quotas)
}
