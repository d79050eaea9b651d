package emit

import (
	"slices"
	"strings"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/constructions"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
	"stab/stages/synthesize/builtin/recipe"
)

// drawRanges fills two columns l <= r that share one range.
func (e *emitter) drawRanges(t *tables.Table, group, _ []spec.Ref) []spec.Ref {
	if len(group) != 2 || !e.IsBare(group[0]) || !e.IsBare(group[1]) || e.Varies(t, e.Domains[group[0]].Refs()) {
		return nil
	}
	l, r := group[0], group[1]
	low, high := e.Domains[l].Low(), e.Domains[r].High()
	gap, ok := e.Known.Value(bounds.Minus(e.Domains[r].Low(), l))
	if !ok || !gap.IsInt64() || gap.Int64() != 0 && gap.Int64() != 1 || e.Varies(t, spec.Refs(high)) {
		return nil
	}
	if room, ok := e.Known.Value(bounds.Minus(high, e.Domains[l].High())); !ok || room.Cmp(gap) > 0 {
		return nil
	}
	var pairs string
	switch p, q := e.PoolOf(e.Variables[l.Name]), e.PoolOf(e.Variables[r.Name]); {
	case p != nil && p == q && !p.Tuples && len(p.Members) == 2 && p.Scope == t.Host:
		pairs = python.Call("unrepeated_ranges", "rng", e.expr(t.Rows), e.expr(low), e.expr(high))
		e.noteRandom(e.Most(t.Rows), tables.Width(e.Known[l]))
	case p != nil || q != nil:
		return nil
	default:
		part := constructions.Part{Shape: catalog.Ranges, Size: e.Most(t.Rows), Range: e.Most(bounds.Minus(high, low))}
		args := []string{"rng", e.expr(t.Rows), e.expr(low), e.expr(high)}
		function := e.choose(part, "uniform_ranges", l, r)
		if function == "uniform_ranges" {
			args = append(args, gap.String())
		}
		pairs = python.Call(function, args...)
	}
	e.file.Line("%s = as_columns(%s, 2)", e.columnNames(group), pairs)
	return group
}

// drawUnequalPairs fills two columns u != v that share one range, which is far quicker than a row at a time.
func (e *emitter) drawUnequalPairs(t *tables.Table, group, _ []spec.Ref) []spec.Ref {
	if len(group) != 2 || t == e.Root.Table {
		return nil
	}
	first := e.Domains[group[0]]
	for _, ref := range group {
		d := e.apartFrom(ref, group[0], group[1])
		if !e.isBareBut(ref, &d) || e.PoolOf(e.Variables[ref.Name]) != nil || e.Varies(t, d.Refs()) ||
			!bounds.Same(d.Low(), first.Low()) || !bounds.Same(d.High(), first.High()) || e.PositionOf(ref, e.Domains) != recipe.Anywhere {
			return nil
		}
	}
	e.noteRandom(e.Most(t.Rows), tables.Width(e.Known[group[0]]))
	e.file.Line("%s = %s", e.columnNames(group), python.Call("unequal_pairs", "rng", e.expr(t.Rows), e.expr(first.Low()), e.expr(first.High())))
	return group
}

// drawTuples fills columns whose rows must differ, and pairs that look like points.
func (e *emitter) drawTuples(t *tables.Table, group, left []spec.Ref) []spec.Ref {
	p := e.PoolOf(e.Variables[group[0].Name])
	if p == nil && len(left) > 1 && isCoordinate(left[0], "x") && isCoordinate(left[1], "y") && len(group) == 1 &&
		len(e.group(t, left[1:])) == 1 && t.Flat && !e.HoldsCases(t) {
		group = slices.Clone(left[:2])
	} else if p == nil || !p.Tuples || p.Scope != t.Host || len(group) != len(p.Members) {
		return nil
	}
	var ranges []string
	for _, ref := range group {
		d := *e.Domains[ref]
		low, high := ranks(&d)
		varies := e.Varies(t, d.Refs())
		if d.Residue = nil; varies || !e.isBareBut(ref, &d) || e.PoolOf(e.Variables[ref.Name]) != p {
			return nil
		}
		ranges = append(ranges, e.expr(low)+", "+e.expr(high))
	}
	columns := e.tuples(t, group, ranges, p != nil)
	if columns == "" {
		return nil
	}
	e.file.Line("%s = %s", e.columnNames(group), columns)
	for _, ref := range group {
		if r := e.Domains[ref].Residue; r != nil {
			e.file.Line("%s = %s", e.all[ref], e.unranked(r, e.all[ref]))
		}
	}
	return group
}

// tuples writes a column for each range, or nothing if they may as well be drawn apart.
func (e *emitter) tuples(t *tables.Table, group []spec.Ref, ranges []string, distinct bool) string {
	low, high := ranks(e.Domains[group[0]])
	part := constructions.Part{Shape: catalog.Points, Size: e.Most(t.Rows), Range: e.Most(bounds.Minus(high, low)), Distinct: distinct}
	if len(group) == 2 && ranges[0] == ranges[1] {
		if points := e.Construction(part, group...); points != nil {
			if part.Range/recipe.NearShare > part.Size {
				low = bounds.Shift(low, int64(e.Parameters.PointShift))
			}
			return python.Call("as_columns", python.Call(points.ID, "rng", e.expr(t.Rows), e.expr(low), e.expr(high)), "2")
		}
	}
	if !distinct {
		return ""
	}
	e.noteRandom(part.Size, part.Range)
	return python.Call("unrepeated_tuples", "rng", e.expr(t.Rows), "[("+strings.Join(ranges, "), (")+")]")
}

func isCoordinate(ref spec.Ref, axis string) bool { return strings.EqualFold(ref.Name, axis) }
