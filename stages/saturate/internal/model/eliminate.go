package model

import (
	"slices"

	"stab/stages/saturate/internal/interval"
)

// maxRows is where elimination, which can square the number of rows at each step, gives up.
const maxRows = 300

// linearlyInfeasible reports whether Fourier-Motzkin elimination refutes the linear constraints.
// Other operations count as unknowns of their own. A row is a sum that must not be negative.
func (m *Model) linearlyInfeasible() bool {
	rows := m.linearRows()
	for len(rows) > 0 && len(rows) <= maxRows && !m.Spent() {
		m.work += 10 * len(rows)
		if slices.ContainsFunc(rows, func(row Sum) bool { return row.IsConst() && row.Const.Sign() < 0 }) {
			return true
		}
		if rows = slices.DeleteFunc(rows, Sum.IsConst); len(rows) > 0 {
			rows = m.eliminate(rows, rarestUnknown(rows))
		}
	}
	return false
}

func (m *Model) linearRows() []Sum {
	var rows []Sum
	for id := range ID(len(m.nodes)) {
		if s, ok := m.linearForm(id); ok && m.Binding(id) {
			rows = appendRows(rows, s, m.Bounds(id))
		}
	}
	return rows
}

func appendRows(rows []Sum, s Sum, r interval.Range) []Sum {
	if r.Lo.Finite() {
		rows = append(rows, rounded(s.Minus(Sum{Const: r.Lo})))
	}
	if r.Hi.Finite() {
		rows = append(rows, rounded(Sum{Const: r.Hi}.Minus(s)))
	}
	return rows
}

// rounded strengthens a row by the fact that its unknowns are integers.
func rounded(row Sum) Sum {
	if row.IsConst() {
		return row
	}
	divisor := interval.Zero
	for _, term := range row.Terms {
		divisor = interval.GCD(divisor, term.Factor)
	}
	return row.divide(divisor)
}

// linearForm writes a node as a sum of simpler nodes, if the present ranges allow it.
func (m *Model) linearForm(id ID) (Sum, bool) {
	n := &m.nodes[id]
	m.work++
	if n.Op == Linear {
		s := Sum{Const: n.Sum.Const}
		for _, term := range n.Sum.Terms {
			s = s.plusMultiple(m.unfold(term.Node), term.Factor)
		}
		return s, true
	}
	a, b := m.Bounds(n.A), m.Bounds(n.B)
	switch {
	case n.Op == Mul && a.Fixed():
		return m.unfold(n.B).Scale(a.Lo), true
	case n.Op == Mul && b.Fixed():
		return m.unfold(n.A).Scale(b.Lo), true
	case n.Op == Abs && a.Hi.Sign() <= 0:
		return Sum{}.Minus(m.unfold(n.A)), true
	case n.Op == Abs && a.Lo.Sign() >= 0:
		return m.unfold(n.A), true
	}
	return Sum{}, false
}

func (m *Model) unfold(id ID) Sum {
	if r := m.Bounds(id); r.Fixed() {
		return Sum{Const: r.Lo}
	}
	if m.Spent() {
		return Of(id)
	}
	if s, ok := m.linearForm(id); ok {
		return s
	}
	return Of(id)
}

func rarestUnknown(rows []Sum) ID {
	uses := map[ID]int{}
	for _, row := range rows {
		for _, term := range row.Terms {
			uses[term.Node]++
		}
	}
	rarest := rows[0].Terms[0].Node
	for id, count := range uses {
		if count < uses[rarest] || count == uses[rarest] && id < rarest {
			rarest = id
		}
	}
	return rarest
}

// eliminate replaces the rows that hold an unknown by what each lower and upper bound on it imply.
func (m *Model) eliminate(rows []Sum, unknown ID) []Sum {
	type bound struct {
		row    Sum
		factor interval.Int
	}
	var lower, upper []bound
	var kept []Sum
	for _, row := range appendRows(rows, Of(unknown), m.Bounds(unknown)) {
		switch i := slices.IndexFunc(row.Terms, func(t Term) bool { return t.Node == unknown }); {
		case i < 0:
			kept = append(kept, row)
		case row.Terms[i].Factor.Sign() > 0:
			lower = append(lower, bound{row, row.Terms[i].Factor})
		default:
			upper = append(upper, bound{row, row.Terms[i].Factor.Neg()})
		}
	}
	for _, low := range lower {
		for _, high := range upper {
			m.work += 5
			row := rounded(low.row.Scale(high.factor).plusMultiple(high.row, low.factor))
			if m.Range(row).Lo.Sign() < 0 {
				kept = append(kept, row)
			}
		}
	}
	return kept
}
