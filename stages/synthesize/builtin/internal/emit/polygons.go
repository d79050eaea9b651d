package emit

import (
	"fmt"
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
)

var (
	roundPolygon  = style{"round_polygon", "work for each pair of vertices, and scans of the area", "round_polygon"}
	thinPolygon   = style{"thin_polygon", "pruning by bounding boxes or by distance", "thin_polygon"}
	strictShapes  = []style{{python: "round_polygon"}, roundPolygon, thinPolygon}
	convexShapes  = append(slices.Clip(strictShapes), style{"box_polygon", "work for each vertex on one side", "box_polygon"})
	scatterShapes = []style{
		{python: "modular_parabola"},
		{"packed_parabola", "grids and pruning by distance", "packed_parabola"},
		{"convex_position", "convex hulls, by putting every point on the hull", "scattered_polygon"},
	}
)

// drawPoints fills the coordinates of a convex polygon, or of points with no three on a line.
func (e *emitter) drawPoints(t *tables.Table, _, left []spec.Ref) []spec.Ref {
	name := left[0].Name
	var polygon spec.Convex
	var rule spec.Constraint
	for _, k := range e.Scatters {
		if k.X == name || k.Y == name {
			rule, polygon = k, spec.Convex{X: k.X, Y: k.Y, Strict: true}
		}
	}
	shapes := scatterShapes
	for _, k := range e.Polygons {
		if k.X == name || k.Y == name {
			k.Strict = k.Strict || polygon.Strict
			if rule, polygon, shapes = k, k, convexShapes; k.Strict {
				shapes = strictShapes
			}
		}
	}
	if rule == nil {
		return nil
	}
	axes := refsTo(polygon.X, polygon.Y)
	if !e.haveOnlySteps(t, rule, axes) {
		return axes
	}
	if p := e.PoolOf(e.Variables[name]); p != nil && !p.Tuples && rule.Kind() != polygon.Kind() {
		shapes = shapes[:2] // Only the parabolas have no two points in a row or a column.
	}
	n := e.expr(t.Rows)
	box := e.names.New("box")
	e.file.Line("%s = (%s, %s)", box, e.inSteps(axes[0]), e.inSteps(axes[1]))
	function := e.style(shapes, axes...)
	if !polygon.Strict && function != "box_polygon" {
		function = fmt.Sprintf("(%s if has_corners(%s, %s) else box_polygon)", function, n, box)
	}
	points := python.Call(function, "rng", n, box)
	if polygon.Orientation == spec.Clockwise {
		points += "[::-1]"
	}
	e.noteRandom(e.Most(t.Rows), tables.Width(e.Known[axes[0]]))
	e.file.Line("%s = as_columns(%s, 2)", e.columnNames(axes), points)
	for _, axis := range axes { // Stretching an axis keeps every turn and every line.
		if r := e.Domains[axis].Residue; r != nil {
			e.file.Line("%s = [(%s) * steps + %s for steps in %[1]s]", e.all[axis], e.expr(r.Step), e.expr(r.Rest))
		}
	}
	return axes
}

// inSteps gives the bounds of a coordinate, in the steps of its residue if it has one.
func (e *emitter) inSteps(axis spec.Ref) string {
	d := e.Domains[axis]
	low, high := e.expr(d.Low()), e.expr(d.High())
	if d.Residue == nil {
		return low + ", " + high
	}
	return fmt.Sprintf("-((%[1]s - (%[3]s)) // (%[2]s)), (%[4]s - (%[1]s)) // (%[2]s)", e.expr(d.Residue.Rest), e.expr(d.Residue.Step), low, high)
}

// haveOnlySteps reports whether columns may take any values between two bounds, at most with a residue. If not, the recipe fails.
func (e *emitter) haveOnlySteps(t *tables.Table, rule spec.Constraint, refs []spec.Ref) bool {
	for _, ref := range refs {
		v, d := e.Variables[ref.Name], e.Domains[ref]
		if d == nil || e.all[ref] == "" || v.Candidates != nil || len(v.Is)+len(v.Sums) > 0 ||
			e.Varies(t, spec.Refs(slices.Concat(d.Lows, d.Highs)...)) {
			e.Fail("cannot keep %s together with the other rules on %s", rule, ref)
			return false
		}
	}
	return true
}
