package emit

import (
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
)

// A labelledGraph was drawn in a pass of its host.
type labelledGraph struct {
	spec.Graph
	host *tables.Loop
}

// drawFarPairs fills two columns of the vertices of an earlier graph with pairs from its opposite ends.
// Constructions number their vertices by distance from the source.
func (e *emitter) drawFarPairs(t *tables.Table, group, left []spec.Ref) []spec.Ref {
	const leastVertices = 16
	g := e.labelled
	if !e.Strategy.FarApart || e.Strategy.Uniform || g.host == nil || g.host != t.Host || len(left) < 2 || !t.Flat || t.Spread ||
		!e.IsConstant(g.Vertices) || e.Most(g.Vertices) < leastVertices {
		return nil
	}
	pair := slices.Clone(left[:2])
	for _, ref := range slices.Concat(group, e.group(t, left[1:])) {
		if !slices.Contains(pair, ref) {
			return nil
		}
		d := e.apartFrom(ref, pair[0], pair[1])
		if !e.isBareBut(ref, &d) || e.PoolOf(e.Variables[ref.Name]) != nil || !bounds.Is(d.Low(), int64(g.First)) ||
			!bounds.Same(d.High(), bounds.Shift(g.Vertices, int64(g.First-1))) {
			return nil
		}
	}
	e.Note("far_pairs", "a search or a walk for each query", pair...)
	e.noteRandom(e.Most(t.Rows), e.Most(g.Vertices)/leastVertices)
	e.file.Line("%s = %s", e.columnNames(pair), python.Call("far_pairs", "rng", e.expr(t.Rows), "labels"))
	return pair
}

// apartFrom returns an unknown's domain without the rule that u and v differ.
func (e *emitter) apartFrom(ref, u, v spec.Ref) bounds.Domain {
	d := *e.Domains[ref]
	d.Checks = slices.DeleteFunc(slices.Clone(d.Checks), func(k spec.Compare) bool {
		return k.Relation == spec.NotEqual && (bounds.Same(k.Left, u) && bounds.Same(k.Right, v) || bounds.Same(k.Left, v) && bounds.Same(k.Right, u))
	})
	return d
}

// placeFarMarks puts the characters that a grid has once, such as a start and a goal, in its first and last open cells.
func (e *emitter) placeFarMarks(v *tables.Variable) {
	var marks []string
	for _, l := range v.Quotas {
		if l.Most != nil && e.Most(l.Most) == 1 && len(l.Kinds) == 1 && !slices.Contains(marks, python.Quote(l.Kinds)) {
			marks = append(marks, python.Quote(l.Kinds))
		}
	}
	if e.Strategy.FarApart && marks != nil {
		floor, _ := floorAndWalls(v)
		e.Note("far_marks", "searches that stop at their goal", v.Ref())
		e.file.Line("%s = with_far_marks(%[1]s, %s, %s)", e.all[v.Ref()], python.Quote(floor), python.List(marks...))
	}
}
