package tables

import (
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

// IsFree reports whether a column may hold any values between two bounds that all rows share.
func (m *Model) IsFree(ref spec.Ref) bool {
	v := m.Variables[ref.Name]
	return m.IsBare(ref) && !m.Varies(v.Loop.Table, m.Domains[ref].Refs()) && m.PoolOf(v) == nil
}

// IsBare reports whether an integer has no rule but bounds and distinctness.
func (m *Model) IsBare(ref spec.Ref) bool {
	return m.IsBareButForCounts(ref) && !m.isShaped(m.Variables[ref.Name])
}

// IsBareButForCounts is IsBare for a caller that keeps the rule on the column's shape or occurrences itself.
func (m *Model) IsBareButForCounts(ref spec.Ref) bool {
	v, d := m.Variables[ref.Name], m.Domains[ref]
	return ref.Aspect == spec.Value && len(d.Checks) == 0 && d.Residue == nil && v.Tokens == nil && v.Candidates == nil &&
		len(v.Is)+len(v.Sums)+len(v.Quotas)+len(v.Cells) == 0 && v.Copies == nil && !slices.Contains(v.Loop.Table.Conditioned(), ref) &&
		!bounds.LooksBack(slices.Concat(d.Lows, d.Highs)...)
}

// IsLooseTally reports whether a count of characters only has to stay within bounds, and so need not be drawn.
func (m *Model) IsLooseTally(ref spec.Ref) bool {
	if d := m.Domains[ref]; ref.Aspect != spec.Count || len(d.Checks) > 0 || d.Residue != nil ||
		slices.Contains(m.TableOf(ref).Conditioned(), ref) {
		return false
	}
	for other, d := range m.Domains {
		if !m.Constants[other] && slices.Contains(d.Refs(), ref) {
			return false
		}
	}
	return true
}

// IsOwn reports whether a pool is just the rows of one column, so that it needs no memory.
func (p *Pool) IsOwn() bool {
	return len(p.Members) == 1 && p.Members[0].Loop.Table.Host == p.Scope
}

// Most returns the largest value of a size.
func (m *Model) Most(e spec.Expr) int64 { return Clamp(m.Known.Range(e).High) }

// IsConstant reports whether an expression has one value throughout the input.
func (m *Model) IsConstant(e spec.Expr) bool {
	return !slices.ContainsFunc(spec.Refs(e), func(r spec.Ref) bool { return !m.Constants[Present(r)] })
}

// Varies reports whether any of the references changes from row to row of a table.
func (m *Model) Varies(t *Table, refs []spec.Ref) bool {
	return slices.ContainsFunc(refs, func(r spec.Ref) bool { return !m.Constants[Present(r)] && m.TableOf(r) == t })
}

// NeverRuns reports whether a table has no rows, so that its rules bind nothing.
func (m *Model) NeverRuns(t *Table) bool {
	return t.Rows != nil && Clamp(m.Known.Range(t.Rows).High) <= 0 || t.Host != nil && m.NeverRuns(t.Host.Table)
}

// PoolOf returns the strictest pool that holds a variable, or nil.
func (m *Model) PoolOf(v *Variable) *Pool {
	var found *Pool
	for _, p := range m.Pools {
		if slices.Contains(p.Members, v) && (found == nil || found.Tuples || !p.Tuples && len(p.Members) > len(found.Members)) {
			found = p
		}
	}
	return found
}

// isShaped reports whether a helper fills the variable's column as a part of a graph, a polygon or the like.
func (m *Model) isShaped(v *Variable) bool {
	return v.shaped || slices.ContainsFunc(m.Graphs, func(g spec.Graph) bool { return g.From == v.Name || g.To == v.Name }) ||
		slices.ContainsFunc(m.Parents, func(p spec.Parents) bool { return p.Name == v.Name })
}

// IsCautious reports whether the statement may hold a rule that the spec lacks.
func (m *Model) IsCautious() bool { return len(m.spec.Unread) > 0 }
