package emit

import (
	"slices"
	"strconv"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
)

// drawWithin draws the tables that one pass of a loop needs.
func (e *emitter) drawWithin(host *tables.Loop) {
	e.declarePools(host)
	for _, t := range e.Tables {
		if t.Host != host || len(t.Variables) == 0 {
			continue
		}
		e.drawTable(t)
		for _, v := range t.Variables {
			if t.Spread && !e.Constants[v.Ref()] {
				e.streams[v] = e.names.New(e.all[v.Ref()] + "_stream")
				e.file.Line("%s = iter(%s)", e.streams[v], e.all[v.Ref()])
			}
		}
	}
}

func (e *emitter) drawTable(t *tables.Table) {
	e.runs = e.Most(t.Host.Passes(e.Root))
	left := slices.DeleteFunc(e.DrawOrder(t), e.IsLooseTally)
	if e.NeverRuns(t) {
		for _, v := range t.Variables {
			if name := e.all[v.Ref()]; name != "" {
				e.file.Line("%s = []", name)
			}
		}
		return
	}
	if t.Flat && e.HoldsCases(t) && !slices.ContainsFunc(t.Variables, func(v *tables.Variable) bool { return v.IsString }) {
		e.OfferScalars(t, left)
	}
	if t.Scalars != nil {
		e.drawScalars(t)
		return
	}
	for len(left) > 0 && e.Err == nil {
		drawn := e.drawNext(t, left)
		if t.Tag != nil && slices.Contains(drawn, t.Tag.Ref()) { // The other columns depend on it.
			e.writeCells(t.Tag)
		}
		left = slices.DeleteFunc(left, func(r spec.Ref) bool { return slices.Contains(drawn, r) })
	}
	for _, v := range t.Variables {
		if v.IsString {
			e.drawStrings(v)
		}
		if v != t.Tag {
			e.writeCells(v)
		}
	}
	for _, k := range e.Sets {
		if e.Variables[k.Type].Loop.Table == t {
			e.makeLegal(k)
		}
	}
}

// drawNext draws the first of the columns that are left, and any that go with it. It returns them all.
func (e *emitter) drawNext(t *tables.Table, left []spec.Ref) []spec.Ref {
	first, group := left[0], e.group(t, left)
	for _, draw := range []func(*tables.Table, []spec.Ref, []spec.Ref) []spec.Ref{
		e.drawGraph, e.drawParents, e.drawPoints, e.drawChildren, e.drawOccurrences, e.drawCopy,
		e.drawFarPairs, e.drawPlainGraph, e.drawRanges, e.drawTuples, e.drawUnequalPairs,
	} {
		if drawn := draw(t, group, left); drawn != nil {
			return drawn
		}
	}
	switch rejects := e.rejects(t, group); {
	case e.isColumn(first) && (!rejects || e.mustBeColumn(first, group)):
		e.drawColumn(first)
	case !rejects:
		d, a := e.Domains[first], e.PositionOf(first, e.Domains)
		e.noteDraws(a, first)
		value := valueAt(a, e.expr(d.Low()), e.expr(d.High()))
		e.file.Line("%s = %s", e.all[first], e.column(t, value, refsIn(a, d)))
	default:
		e.drawRows(t, group)
		return group
	}
	return []spec.Ref{first}
}

// group returns the first column and those that rules link to it.
func (e *emitter) group(t *tables.Table, left []spec.Ref) []spec.Ref {
	links := [][]spec.Ref{}
	for _, ref := range left {
		links = append(links, append(e.Domains[ref].Refs(), ref))
	}
	for _, rules := range t.Conditional {
		for _, k := range rules {
			links = append(links, spec.Refs(k.Left, k.Right))
		}
	}
	for _, p := range e.Pools {
		if p.Tuples || !e.isStream(p) {
			links = append(links, e.Unknowns(p.Members))
		}
	}
	inGroup := map[spec.Ref]bool{left[0]: true}
	for range left {
		for _, link := range links {
			if slices.ContainsFunc(link, func(r spec.Ref) bool { return inGroup[tables.Present(r)] }) {
				for _, ref := range link {
					inGroup[tables.Present(ref)] = slices.Contains(left, tables.Present(ref))
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(left), func(r spec.Ref) bool { return !inGroup[r] })
}

// rejects reports whether a group needs the loop that draws a row at a time and may try again.
func (e *emitter) rejects(t *tables.Table, group []spec.Ref) bool {
	return slices.ContainsFunc(group, func(ref spec.Ref) bool {
		v, d := e.Variables[ref.Name], e.Domains[ref]
		special := ref.Aspect == spec.Value && (v.Candidates != nil || v.IsSieved() || e.PoolOf(v) != nil)
		return !e.isColumn(ref) && (special || len(d.Checks) > 0 || d.Residue != nil || slices.Contains(t.Conditioned(), ref) ||
			slices.ContainsFunc(d.Refs(), func(r spec.Ref) bool { return r.Aspect == spec.Prev }))
	})
}

// mustBeColumn reports whether a column has a rule that is better kept for all its rows at once.
func (e *emitter) mustBeColumn(ref spec.Ref, group []spec.Ref) bool {
	v := e.Variables[ref.Name]
	if len(v.Sums)+len(v.Quotas) > 0 || v.IsMatrix() || v == v.Loop.Table.Tag {
		return true
	}
	paced := slices.ContainsFunc(group, func(other spec.Ref) bool {
		return other != ref && slices.ContainsFunc(e.Domains[other].Refs(), func(r spec.Ref) bool { return r.Aspect == spec.Prev })
	})
	return e.PoolOf(v) != nil && !paced
}

func (e *emitter) drawScalars(t *tables.Table) {
	s := t.Scalars
	names := make([]string, len(s.Refs))
	for i, ref := range s.Refs {
		names[i] = e.name(ref)
	}
	e.file.Line("%s = %s", python.List(names...),
		python.Call(s.Function, "rng", strconv.Itoa(len(names)), python.Integer(s.Within.Low.Num()), python.Integer(s.Within.High.Num())))
	for _, ref := range s.Refs {
		if t != e.Root.Table {
			e.file.Line("%s = [%s] * %s", e.all[ref], e.name(ref), e.operand(t.Rows))
		}
	}
}
