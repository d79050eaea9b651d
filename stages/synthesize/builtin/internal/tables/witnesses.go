package tables

import (
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// placeWitnesses gives each test that some row must pass a row of its own, counting back from the last.
func (m *Model) placeWitnesses() {
	taken := map[*Table]int64{}
	for _, test := range m.witnesses {
		t := m.deepest(refsOf(test))
		if t == m.Root.Table {
			m.compares = append(m.compares, test...)
			continue
		}
		row := bounds.Shift(t.Rows, -taken[t])
		if m.sortsFirst(test) {
			row = spec.Integer(1)
		} else {
			taken[t]++
		}
		m.require(bounds.AtMost(spec.Integer(1), row))
		opposite, only := m.oppositeOf(t, test)
		m.keepCell(t, cell{row, test})
		if only {
			m.requireWhere(opposite, bounds.Floor(bounds.Over(t.Index, t.Rows)))
			m.Note("last_witness", "scans that stop at the first value that passes a test", refsOf(test)[0])
		}
	}
	m.witnesses = nil
}

// sortsFirst reports whether a sorted column has its witnesses at the start, as a rising one has its zeros.
func (m *Model) sortsFirst(test []spec.Compare) bool {
	for _, ref := range refsOf(test) {
		low, high, _ := m.Known.Isolate(test[0], ref)
		if ref.Aspect != spec.Value || low == nil && high == nil {
			continue
		}
		small := low == nil || m.Known.Always(bounds.AtMost(low, spec.Num{Value: m.Known[ref].Low}))
		for _, k := range m.compares {
			if from, to, _ := m.Known.Isolate(k, ref); bounds.Mentions(spec.Ref{Name: ref.Name, Aspect: spec.Prev}, from, to) {
				return (from != nil) == small
			}
		}
	}
	return false
}

// oppositeOf returns the negation of a test, if this recipe should have all rows but the last fail it, and they can.
func (m *Model) oppositeOf(t *Table, test []spec.Compare) ([]spec.Compare, bool) {
	if m.Strategy.Uniform || m.Parameters.Option%5 != 3 || len(m.witnesses) > 1 || len(test) != 1 || t.Tag != nil {
		return nil, false
	}
	k := test[0]
	switch k.Relation {
	case spec.Equal:
		k.Relation = spec.NotEqual
	case spec.NotEqual:
		k.Relation = spec.Equal
	case spec.AtMost:
		k = spec.Compare{Left: k.Right, Relation: spec.Less, Right: k.Left}
	case spec.Less:
		k = bounds.AtMost(k.Right, k.Left)
	}
	tied := slices.ContainsFunc(refsOf(test), func(ref spec.Ref) bool {
		v := m.Variables[ref.Name]
		return ref.Aspect != spec.Value || m.PoolOf(v) != nil || m.isShaped(v) || len(v.Sums)+len(v.Quotas)+len(v.Is) > 0 ||
			slices.ContainsFunc(m.compares, func(other spec.Compare) bool {
				return bounds.Mentions(ref, other.Left, other.Right) && (other.Relation != spec.AtMost || bounds.LooksBack(other.Left, other.Right))
			})
	})
	opposite := bounds.Split(k)
	_, possible := m.Assuming(m.Unknowns(m.Order), m.compares, opposite)
	return opposite, possible && !tied
}
