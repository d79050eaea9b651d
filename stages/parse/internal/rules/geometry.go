package rules

import (
	"slices"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// figure gathers what the text says of a list of points, since it may take several sentences.
type figure struct {
	convex, simple, strict, general bool
	orientation                     spec.Orientation
	// origins are the sentences that only a polygon accounts for.
	origins []origin
}

func (f figure) isPolygon() bool { return f.convex || f.simple }

var figureWords = clause.Words("figure")

var cornerWords = prose.Words("polygon vertex corner")

// pointList returns the coordinates of the one list of points in the plane, or of the one list of vertices, or nil.
func (r *reader) pointList() []*layout.Variable {
	axes := filter(r.Variables, func(v *layout.Variable) bool { return isAxis(v) && v.Type == spec.Int && v.Repeated() })
	if len(axes) > 2 && axes[2].Innermost() != axes[0].Innermost() && r.Binding[axes[0].Declared.Sentence].Has(cornerWords) && !r.Binding[axes[2].Declared.Sentence].Has(cornerWords) {
		axes = axes[:2] // The others are queries.
	}
	if len(axes) != 2 || axes[0].Innermost() != axes[1].Innermost() || axes[0].Innermost().Count == nil {
		return nil
	}
	return axes
}

// shape reads one thing said of the points. The clause's other words must be those of figures.
func shape(quality string) predicate {
	return func(s *sentence, m prose.Match) int {
		points := s.pointList()
		if points == nil || quality == "general" && len(filter(filter(s.Variables, isAxis), (*layout.Variable).Repeated)) > 2 || s.mode == told && !s.Has(givenWords) && (!s.figure.isPolygon() || !s.Between(0, 2, "these", "its")) {
			return 0
		}
		switch f := &s.figure; quality {
		case "general":
			f.general, f.strict = true, true
			s.state(spec.NoThreeCollinear{X: points[0].Name, Y: points[1].Name})
		case "strict", "convex", "simple", "area":
			f.strict, f.convex, f.simple = f.strict || quality == "strict", f.convex || s.Between(m.From, m.To, "convex"), f.simple || quality == "simple"
			f.origins = append(f.origins, origin{source: s.Text})
		default:
			f.orientation, f.origins = spec.Orientation(quality), append(f.origins, origin{source: s.Text})
			if s.Says("clockwise") && s.Has(counterclockwise) {
				f.orientation = ""
			}
		}
		for at := range s.Tokens {
			if t := s.At(at); t.In(figureWords) || t.Kind == prose.Word && !t.In(demands) && (s.counter(t.Text) != nil || t.Plural && s.describesPoints(t, at)) ||
				at == 1 && s.At(0).Is("the") && s.At(2).Is("is") && s.describesPoints(t, at) { // "The garden is a simple polygon"
				s.use(at, at+1)
			}
		}
		return m.To
	}
}

var counterclockwise = clause.Words("counterclockwise")

func (r *reader) settleFigure() {
	f, points := r.figure, r.pointList()
	if len(f.origins) == 0 {
		return
	}
	// Only a polygon that does not cross itself has a direction.
	if _, named := r.mentioned("polygon"); named && f.orientation != "" {
		r.figure.simple = true
	}
	if !r.figure.isPolygon() || !f.convex && r.doubtSides() {
		for _, o := range f.origins {
			r.giveUp(o)
		}
		return
	}
	// The polygon says all this, and is easier to make without it.
	r.drafts = slices.DeleteFunc(r.drafts, func(d draft) bool {
		_, general := d.Constraint.(spec.NoThreeCollinear)
		distinct, _ := d.Constraint.(spec.Distinct)
		return general && f.convex || distinct.Tuples && slices.Equal(distinct.Names, names(points))
	})
	r.add(spec.Convex{X: points[0].Name, Y: points[1].Name, Strict: f.strict, Orientation: f.orientation, OrConcave: !f.convex}, f.origins[0])
}

var specialSides = clause.Words("special-side")

// doubtSides reports whether any sentence may give the sides of a polygon their directions.
func (r *reader) doubtSides() bool {
	return slices.ContainsFunc(slices.Concat(r.Binding, r.Legend), func(s prose.Sentence) bool { return s.Has(specialSides) })
}

var impliedShapes = clause.Table("shapes")

// readImpliedShapes handles the nouns that demand something without saying so: a triangle has an area, a domino two halves.
func (r *reader) readImpliedShapes() {
	for part, sentences := range [][]prose.Sentence{r.Binding, r.Legend} {
		for i := range sentences {
			s := &sentences[i]
			kind, m, ok := impliedShapes.Find(s)
			if !ok || part > 0 && (s.Has(instructions) || s.Has(wishes)) || s.Between(m.From-3, m.From, "necessarily", "degenerate") {
				continue
			}
			// In the story, only a thing that is given counts.
			given := part == 0 || s.Has(givenWords) || s.At(m.From-1).Is("a") && s.Between(m.From-3, m.From, "is", "form") || s.At(m.From-1).In(firmDemands)
			if given && r.breaksShape(kind.Meaning, origin{source: s.Text}) {
				r.giveUp(origin{source: s.Text})
			}
		}
	}
}

// breaksShape reports whether the input has variables that the shape could restrict, with no rule that does.
func (r *reader) breaksShape(kind string, from origin) bool {
	points, axes := r.pointList(), filter(r.Variables, isAxis)
	switch kind {
	case "triangle":
		if points != nil && same(points[0].Innermost().Count, spec.Integer(3)) {
			r.add(spec.NoThreeCollinear{X: points[0].Name, Y: points[1].Name}, from)
			return false
		}
		return len(axes) == 6
	case "polygon":
		return len(axes) >= 6 || len(axes) >= 2 && axes[0].Repeated() && !r.hasRule(isPolygon)
	}
	return slices.ContainsFunc(r.Variables, func(v *layout.Variable) bool { return v.IsString() && (kind == "text" || len(r.fewValues(v)) > 2) })
}

func isPolygon(c spec.Constraint) bool {
	_, ok := c.(spec.Convex)
	return ok
}
