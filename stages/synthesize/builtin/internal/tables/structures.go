package tables

import (
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// structures are the rules that one helper keeps for whole columns.
type structures struct {
	Occurrences []Occurrence
	Polygons    []spec.Convex
	Scatters    []spec.NoThreeCollinear
	Sets        []spec.Membership
	Reaches     []spec.Reaches
	Children    []spec.Children
}

// An Occurrence bounds how often each value appears among its members during a pass of its scope.
type Occurrence struct {
	spec.Occurs
	Members []*Variable
	Scope   *Loop
}

func (m *Model) readStructure(constraint spec.Constraint) {
	switch k := constraint.(type) {
	case spec.Occurs:
		m.readOccurs(k)
	case spec.Exists:
		m.witnesses = append(m.witnesses, m.translateAll(k.Test))
	case spec.Convex:
		m.Polygons = append(m.Polygons, k)
		m.shape(k.X, k.Y)
	case spec.NoThreeCollinear:
		m.Scatters = append(m.Scatters, k)
		m.shape(k.X, k.Y)
	case spec.Children:
		k.Vertices = m.size(k.Vertices)
		m.Children = append(m.Children, k)
		m.shape(k.Left, k.Right)
	case spec.Reaches:
		k.Source, k.Target = m.optionalSize(k.Source), m.optionalSize(k.Target)
		m.Reaches = append(m.Reaches, k)
	case spec.Membership:
		m.Sets = append(m.Sets, k)
	case spec.Rearranges:
		m.Variables[k.Name].Copies = m.Variables[k.Of]
	case spec.Cell:
		k.Row, k.Column = m.size(k.Row), m.size(k.Column)
		v := m.Variables[k.Name]
		if m.deepest(spec.Refs(k.Row, k.Column)).Depth() >= v.Loop.Table.Depth() {
			m.Fail("cannot keep %s, which names a cell for each row of a list", k)
		}
		v.GridCells = append(v.GridCells, k)
	}
}

func (m *Model) shape(names ...string) {
	for _, name := range names {
		m.Variables[name].shaped = true
	}
}

func (m *Model) optionalSize(e spec.Expr) spec.Expr {
	if e == nil {
		return nil
	}
	return m.size(e)
}

func (m *Model) translateAll(compares []spec.Compare) (all []spec.Compare) {
	for _, k := range compares {
		all = append(all, m.translate(k)...)
	}
	return all
}

func (m *Model) readOccurs(k spec.Occurs) {
	k.Least, k.Most, k.From, k.To = m.optionalSize(k.Least), m.optionalSize(k.Most), m.optionalSize(k.From), m.optionalSize(k.To)
	o := Occurrence{Occurs: k}
	for _, name := range k.Names {
		o.Members = append(o.Members, m.Variables[name])
	}
	o.Scope = m.scope(k.Per, o.Members, false)
	var count spec.Expr = spec.Integer(0)
	for _, v := range o.Members {
		count = bounds.Plus(count, v.Loop.Passes(o.Scope))
	}
	required := k.Least != nil && k.From != nil
	if required {
		m.require(bounds.AtMost(bounds.Times(k.Least, bounds.Shift(bounds.Minus(k.To, k.From), 1)), count))
	}
	onEdges := slices.ContainsFunc(m.spec.Rules, func(rule spec.Rule) bool {
		g, isGraph := rule.Constraint.(spec.Graph)
		p, isParents := rule.Constraint.(spec.Parents)
		return isGraph && (slices.Contains(k.Names, g.From) || slices.Contains(k.Names, g.To)) || isParents && slices.Contains(k.Names, p.Name)
	})
	for _, v := range o.Members {
		switch {
		case onEdges:
		case k.IsDistinct() && required: // A pool keeps it, if the values have nowhere else to go.
			m.between(k.From, v.Ref(), k.To)
		case k.IsDistinct(), v.IsString && k.Least == nil:
		case v.IsString:
			m.Fail("cannot keep %s on strings", k)
		case v.Loop != o.Scope && m.canSpread(v.Loop.Table, o.Scope):
			v.Loop.spreadOver(o.Scope)
		}
	}
	switch {
	case !onEdges && o.Members[0].IsString:
		m.readDistinct(spec.Distinct{Names: k.Names, Per: k.Per})
	case onEdges || !k.IsDistinct():
		m.Occurrences = append(m.Occurrences, o)
		m.shape(k.Names...)
	}
}

// OccurrenceOf joins the bounds on the occurrences among exactly these variables. Its Members are nil if there are none.
func (m *Model) OccurrenceOf(names ...string) (joined Occurrence) {
	tighter := func(f spec.Func, a, b spec.Expr) spec.Expr {
		ends := slices.DeleteFunc([]spec.Expr{a, b}, func(e spec.Expr) bool { return e == nil })
		if len(ends) == 0 {
			return nil
		}
		return bounds.Extreme(f, ends)
	}
	for _, o := range m.Occurrences {
		if slices.Equal(slices.Sorted(slices.Values(o.Names)), slices.Sorted(slices.Values(names))) {
			o.Least, o.Most = tighter(spec.Max, o.Least, joined.Least), tighter(spec.Min, o.Most, joined.Most)
			o.From, o.To = tighter(spec.Min, o.From, joined.From), tighter(spec.Max, o.To, joined.To)
			joined = o
		}
	}
	return joined
}

// isKey reports whether an unknown is part of the key of a changing set.
func (m *Model) isKey(ref spec.Ref) bool {
	return slices.ContainsFunc(m.Sets, func(k spec.Membership) bool { return ref.Aspect == spec.Value && slices.Contains(k.Key, ref.Name) })
}
