package compile

import (
	"slices"
	"strings"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/python"
)

// drawRanges fills two columns l <= r that share one range.
func (c *compiler) drawRanges(t *table, group, _ []spec.Ref) []spec.Ref {
	if len(group) != 2 || !c.isBare(group[0]) || !c.isBare(group[1]) || c.varies(t, c.domains[group[0]].Refs()) {
		return nil
	}
	l, r := group[0], group[1]
	low, high := c.domains[l].Low(), c.domains[r].High()
	gap, ok := c.known.Value(bounds.Minus(c.domains[r].Low(), l))
	if !ok || !gap.IsInt64() || gap.Int64() != 0 && gap.Int64() != 1 || c.varies(t, spec.Refs(high)) {
		return nil
	}
	if room, ok := c.known.Value(bounds.Minus(high, c.domains[l].High())); !ok || room.Cmp(gap) > 0 {
		return nil
	}
	var pairs string
	switch p, q := c.poolOf(c.variables[l.Name]), c.poolOf(c.variables[r.Name]); {
	case p != nil && p == q && !p.tuples && len(p.members) == 2 && p.scope == t.host:
		pairs = python.Call("unrepeated_ranges", "rng", c.expr(t.rows), c.expr(low), c.expr(high))
		c.noteRandom(c.most(t.rows), width(c.known[l]))
	case p != nil || q != nil:
		return nil
	default:
		part := Part{Shape: catalog.Ranges, Size: c.most(t.rows), Range: c.most(bounds.Minus(high, low))}
		args := []string{"rng", c.expr(t.rows), c.expr(low), c.expr(high)}
		function := c.choose(part, "uniform_ranges", l, r)
		if function == "uniform_ranges" {
			args = append(args, gap.String())
		}
		pairs = python.Call(function, args...)
	}
	c.file.Line("%s = as_columns(%s, 2)", c.columnNames(group), pairs)
	return group
}

// drawTuples fills columns whose rows must differ, and pairs that look like points.
func (c *compiler) drawTuples(t *table, group, left []spec.Ref) []spec.Ref {
	p := c.poolOf(c.variables[group[0].Name])
	if p == nil && len(left) > 1 && isCoordinate(left[0], "x") && isCoordinate(left[1], "y") && len(group) == 1 &&
		len(c.group(t, left[1:])) == 1 && t.flat && !c.holdsCases(t) {
		group = slices.Clone(left[:2])
	} else if p == nil || !p.tuples || p.scope != t.host || len(group) != len(p.members) {
		return nil
	}
	var ranges []string
	for _, ref := range group {
		d := *c.domains[ref]
		low, high := ranks(&d)
		varies := c.varies(t, d.Refs())
		if d.Residue = nil; varies || !c.isBareBut(ref, &d) || c.poolOf(c.variables[ref.Name]) != p {
			return nil
		}
		ranges = append(ranges, c.expr(low)+", "+c.expr(high))
	}
	columns := c.tuples(t, group, ranges, p != nil)
	if columns == "" {
		return nil
	}
	c.file.Line("%s = %s", c.columnNames(group), columns)
	for _, ref := range group {
		if r := c.domains[ref].Residue; r != nil {
			c.file.Line("%s = %s", c.all[ref], c.unranked(r, c.all[ref]))
		}
	}
	return group
}

// tuples writes a column for each range, or nothing if they may as well be drawn apart.
func (c *compiler) tuples(t *table, group []spec.Ref, ranges []string, distinct bool) string {
	low, high := ranks(c.domains[group[0]])
	part := Part{Shape: catalog.Points, Size: c.most(t.rows), Range: c.most(bounds.Minus(high, low)), Distinct: distinct}
	if len(group) == 2 && ranges[0] == ranges[1] {
		if points, ok := c.construction(part, group...); ok {
			if part.Range/nearShare > part.Size { // turns that share a construction still differ
				low = bounds.Shift(low, int64(c.plan.Turn))
			}
			return python.Call("as_columns", python.Call(points.ID, "rng", c.expr(t.rows), c.expr(low), c.expr(high)), "2")
		}
	}
	if !distinct {
		return ""
	}
	c.noteRandom(part.Size, part.Range)
	return python.Call("unrepeated_tuples", "rng", c.expr(t.rows), "[("+strings.Join(ranges, "), (")+")]")
}

func isCoordinate(ref spec.Ref, axis string) bool { return strings.EqualFold(ref.Name, axis) }
