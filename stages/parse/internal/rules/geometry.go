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
	convex, strict, general bool
	orientation             spec.Orientation
	// origins are the sentences that only a convex polygon accounts for.
	origins []origin
}

var figureWords = clause.Words("figure")

// pointList returns the coordinates of the one list of points in the plane, or nil.
func (r *reader) pointList() []*layout.Variable {
	axes := filter(r.Variables, func(v *layout.Variable) bool { return isAxis(v) && v.Type == spec.Int && v.Repeated() })
	if len(axes) != 2 || axes[0].Innermost() != axes[1].Innermost() || axes[0].Innermost().Count == nil {
		return nil
	}
	return axes
}

// shape reads one thing said of the points. The clause's other words must be those of figures.
func shape(quality string) predicate {
	return func(s *sentence, m prose.Match) int {
		points := s.pointList()
		if points == nil || s.mode == told && !s.Has(givenWords) {
			return 0
		}
		switch f := &s.figure; quality {
		case "general":
			f.general, f.strict = true, true
			s.state(spec.NoThreeCollinear{X: points[0].Name, Y: points[1].Name})
		case "strict", "convex":
			f.strict, f.convex = f.strict || quality == "strict", f.convex || s.Between(m.From, m.To, "convex")
			f.origins = append(f.origins, origin{source: s.Text})
		default:
			f.orientation, f.origins = spec.Orientation(quality), append(f.origins, origin{source: s.Text})
			if s.Says("clockwise") && s.Has(counterclockwise) {
				f.orientation = ""
			}
		}
		for at := range s.Tokens {
			if t := s.At(at); t.In(figureWords) || t.Kind == prose.Word && !t.In(demands) && (s.counter(t.Text) != nil || t.Plural && s.describesPoints(t, at)) {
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
	if !f.convex {
		for _, o := range f.origins {
			r.giveUp(o)
		}
		return
	}
	// A convex polygon says all this, and is easier to make without it.
	r.drafts = slices.DeleteFunc(r.drafts, func(d draft) bool {
		_, general := d.Constraint.(spec.NoThreeCollinear)
		distinct, _ := d.Constraint.(spec.Distinct)
		return general || distinct.Tuples && slices.Equal(distinct.Names, names(points))
	})
	r.add(spec.Convex{X: points[0].Name, Y: points[1].Name, Strict: f.strict, Orientation: f.orientation}, f.origins[0])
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
		return len(axes) >= 6 || len(axes) >= 2 && axes[0].Repeated() && !r.figure.convex
	}
	return slices.ContainsFunc(r.Variables, func(v *layout.Variable) bool { return v.IsString() && (kind == "text" || len(r.fewValues(v)) > 2) })
}
