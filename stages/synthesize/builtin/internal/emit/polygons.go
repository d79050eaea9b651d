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
	if !e.haveOnlyBounds(t, rule, axes) {
		return axes
	}
	if p := e.PoolOf(e.Variables[name]); p != nil && !p.Tuples && rule.Kind() != polygon.Kind() {
		shapes = shapes[:2] // Only the parabolas have no two points in a row or a column.
	}
	x, y, n := e.Domains[axes[0]], e.Domains[axes[1]], e.expr(t.Rows)
	box := e.names.New("box")
	e.file.Line("%s = (%s, %s, %s, %s)", box, e.expr(x.Low()), e.expr(x.High()), e.expr(y.Low()), e.expr(y.High()))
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
	return axes
}

// haveOnlyBounds reports whether a helper that keeps a rule may fill columns with any values between two bounds.
// If not, the recipe fails.
func (e *emitter) haveOnlyBounds(t *tables.Table, rule spec.Constraint, refs []spec.Ref) bool {
	for _, ref := range refs {
		v, d := e.Variables[ref.Name], e.Domains[ref]
		if d == nil || e.all[ref] == "" || d.Residue != nil || v.Candidates != nil || len(v.Is)+len(v.Sums) > 0 ||
			e.Varies(t, spec.Refs(slices.Concat(d.Lows, d.Highs)...)) {
			e.Fail("cannot keep %s together with the other rules on %s", rule, ref)
			return false
		}
	}
	return true
}
