package emit

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
)

var (
	spreads = []style{
		{python: `"random"`},
		{"even_counts", "work for each distinct value", `"even"`},
		{"heavy_counts", "work for each pair of equal values", `"heavy"`},
	}
	layouts = []style{
		{python: `"shuffled"`},
		{"far_repeats", "scans for the next equal value", `"rounds"`},
		{python: `"shuffled"`},
		{"nested_repeats", "stacks, and work for each pair within a pair", `"nested"`},
		{"sorted_repeats", "naive pivots, and work for each run", `"sorted"`},
	}
	copyOrders = []style{
		{python: `"shuffled"`},
		{"reversed_copy", "work for each inversion", `"reversed"`},
		{python: `"shuffled"`},
		{python: `"shuffled"`},
		{"rotated_copy", "scans for each element's place", `"rotated"`},
	}
	// growths give the share of a set's changes that add, if those come first.
	growths = []style{
		{},
		{"growing_set", "scans of the whole set", "0.95"},
		{"grow_then_drain", "removal from a list, and scans past removed keys", "0.55"},
		{},
		{"grow_then_drain", "removal from a list, and scans past removed keys", "0.67"},
	}
)

// drawOccurrences fills the columns among which each value occurs a bounded number of times.
func (e *emitter) drawOccurrences(t *tables.Table, _, left []spec.Ref) []spec.Ref {
	first := left[0]
	i := slices.IndexFunc(e.Occurrences, func(o tables.Occurrence) bool { return slices.Contains(o.Names, first.Name) })
	if i < 0 {
		return nil
	}
	o := e.OccurrenceOf(e.Occurrences[i].Names...)
	members := refsTo(o.Names...)
	if g, ok := e.impliedGraph(t, o); ok {
		return e.drawEdges(t, g, left)
	}
	if e.filled[first] { // With another table's column.
		return members
	}
	var count spec.Expr = spec.Integer(0)
	var lows, highs []spec.Expr
	var direction int
	for _, v := range o.Members {
		col, _ := e.asColumn(v.Ref())
		if v.Loop.Table.Host != o.Scope || len(col.Checks) > 0 || col.Residue != nil || v.Candidates != nil || len(v.Is)+len(v.Sums) > 0 ||
			e.Varies(v.Loop.Table, col.Refs()) {
			e.Fail("cannot keep %s together with the other rules on %s", o.Occurs, v.Name)
		}
		count, lows, highs, direction = bounds.Plus(count, v.Loop.Table.Rows), append(lows, col.Low()), append(highs, col.High()), col.direction
		e.filled[v.Ref()] = true
	}
	span := func(low, high spec.Expr) string {
		return python.Call("range", e.expr(low), e.expr(bounds.Shift(high, 1)))
	}
	required := "range(0)"
	if o.From != nil {
		required = span(o.From, o.To)
	}
	allowed := span(bounds.Extreme(spec.Max, slices.CompactFunc(lows, bounds.Same)), bounds.Extreme(spec.Min, slices.CompactFunc(highs, bounds.Same)))
	e.file.Line("pool = %s", python.Call("repeated_values", "rng", e.expr(count), allowed, required,
		e.expr(cmp.Or[spec.Expr](o.Least, spec.Integer(0))), e.expr(cmp.Or(o.Most, count)), e.style(spreads, members...)))
	e.noteRandom(e.Most(count), tables.Width(e.Known[first]))
	if direction == 0 {
		e.file.Line("pool = reordered(rng, pool, %s)", e.style(layouts, members...))
	} else {
		e.file.Line("pool.sort(reverse=%s)", boolean(direction < 0))
	}
	for _, v := range o.Members {
		e.file.Line("%s, pool = pool[:%[2]s], pool[%[2]s:]", e.all[v.Ref()], e.expr(v.Loop.Table.Rows))
	}
	return members
}

// drawCopy fills a column with the values of an earlier one.
func (e *emitter) drawCopy(_ *tables.Table, _, left []spec.Ref) []spec.Ref {
	ref, v := left[0], e.Variables[left[0].Name]
	if v.Copies == nil || v.IsString {
		return nil
	}
	switch col, ok := e.asColumn(ref); {
	case !ok:
		e.Fail("cannot keep %s together with the other rules on %s", spec.Rearranges{Name: v.Name, Of: v.Copies.Name}, v.Name)
	case col.direction != 0:
		e.file.Line("%s = sorted(%s, reverse=%s)", e.all[ref], e.all[v.Copies.Ref()], boolean(col.direction < 0))
	default:
		e.file.Line("%s = %s", e.all[ref], e.copyOf(e.all[v.Copies.Ref()], v))
	}
	return []spec.Ref{ref}
}

func (e *emitter) copyOf(original string, v *tables.Variable) string {
	return python.Call("reordered", "rng", original, e.style(copyOrders, v.Ref()))
}

// makeLegal rewrites the records of a table, once they are drawn, so that each finds a set as it needs it.
func (e *emitter) makeLegal(k spec.Membership) {
	tag := e.Variables[k.Type]
	codes := func(tokens []string) string {
		var items []string
		for _, token := range tokens {
			if code, ok := tag.Code(token); ok {
				items = append(items, strconv.FormatInt(code, 10))
			}
		}
		return python.List(items...)
	}
	if tag.IsString || slices.ContainsFunc(refsTo(slices.Concat(k.Key, k.Initial, []string{k.Type})...), func(r spec.Ref) bool { return e.all[r] == "" }) {
		e.Fail("cannot keep %s, whose types are not listed or whose keys are sizes", k)
		return
	}
	types, initial := e.all[tag.Ref()], "[]"
	if len(k.Initial) > 0 {
		initial = python.Call("zip", e.columnNames(refsTo(k.Initial...)))
	}
	t := tag.Loop.Table
	ruled := slices.DeleteFunc(e.DrawOrder(t), func(r spec.Ref) bool {
		return t.Tag != tag || r.Aspect != spec.Value || slices.Contains(k.Key, r.Name) || !slices.Contains(t.Conditioned(), r)
	})
	if len(ruled) > 0 {
		drawn := e.names.New("drawn_types")
		e.file.Line("%s = list(%s)", drawn, types)
		defer e.file.Line("refit_records(rng, %s, %s, [%s])", drawn, types, e.columnNames(ruled))
	}
	if len(k.Add) > 0 {
		if share := e.style(growths, tag.Ref()); share != "" {
			e.file.Line("%s = %s", types, python.Call("growing_then_draining", types, codes(k.Add), codes(k.Remove), share))
		}
	}
	roles := fmt.Sprintf("(%s, %s, %s)", codes(k.Add), codes(k.Remove), codes(k.Ask))
	e.file.Line("legal_records(rng, %s, [%s], %s, %s, multiset=%s, unordered=%s)",
		types, e.columnNames(refsTo(k.Key...)), roles, initial, boolean(k.Multiset), boolean(k.Unordered))
}
