package tables

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/recipe"
)

// A number with a narrower range is likely to be a size, and so is never made small: beside arrays, and among a few numbers.
const (
	leastWideScale = 10_000
	leastHuge      = 10_000_000
)

var positionNotes = map[recipe.Position][2]string{
	recipe.Top:        {"at_maximum", "loops whose length is a value"},
	recipe.NearTop:    {"near_maximum", "loops whose length is a value, without letting answers be remembered"},
	recipe.Middle:     {"at_middle", "work that grows with both k and n - k"},
	recipe.SquareRoot: {"at_square_root", "code that switches method between small and large values"},
	recipe.NearBottom: {"near_minimum", "scans that start at a value"},
	recipe.Bottom:     {"at_minimum", "loops that start at a value or step by it"},
}

// PositionOf says where an unknown should lie, given the domains of its table.
func (m *Model) PositionOf(ref spec.Ref, domains map[spec.Ref]*bounds.Domain) recipe.Position {
	t := m.TableOf(ref)
	scalar := !t.Flat && t.Tag == nil && !m.hasChoice(t) && (t == m.Root.Table || t.Host == m.Root)
	isStart := slices.ContainsFunc(m.Unknowns(t.Variables), func(later spec.Ref) bool {
		return domains[later] != nil && bounds.Mentions(ref, domains[later].Lows...)
	})
	isParameter := len(spec.Refs(domains[ref].Highs...)) > 0
	isSize := ref.Aspect == spec.Len || slices.Contains(m.Sizes(), ref) || m.IsCeiling(ref)
	switch {
	case m.Boundary.Index < 0 && (isSize || m.Strategy.Uniform || m.fillsBudget(ref) || m.onlyScalars()):
		return recipe.Anywhere // With no boundary, nothing says how large to be.
	case isSize:
		return recipe.Top
	case m.fillsBudget(ref) && (m.Strategy.Uniform || m.Strategy.Maximal):
		return recipe.Top
	case m.fillsBudget(ref):
		return recipe.NearTop
	case m.Strategy.Uniform && t == m.Root.Table && !isStart && !isParameter && ref.Aspect == spec.Value:
		return recipe.Top // a lone number with a bound of its own is the boundary
	case m.Strategy.Uniform || ref.Aspect == spec.Count || m.isKey(ref) || !scalar && m.mustDiffer(ref, domains):
		return recipe.Anywhere
	case isStart:
		return m.Strategy.Start
	case m.isDwarfed(ref) && m.Known[ref].Low.Sign() > 0:
		return recipe.Bottom
	case m.isDwarfed(ref): // Zero tends to be a trivial case.
		return recipe.SquareRoot
	case m.onlyScalars() && m.Strategy.Maximal:
		return recipe.Top
	case m.Strategy.FreeLast && (m.onlyScalars() || t.Flat && m.HoldsCases(t)) && m.isLastOfSeveral(ref, domains):
		return recipe.Anywhere
	case m.onlyScalars() && !isParameter:
		return recipe.NearTop
	case scalar && isParameter:
		return m.Strategy.Parameter
	case scalar && m.Strategy.Scale == recipe.SquareRoot && !m.isWide(ref, leastWideScale):
		return recipe.Middle
	case scalar:
		return m.Strategy.Scale
	}
	return m.Strategy.Value
}

// isDwarfed reports whether an unknown is to be small beside the one huge number that stays large.
// Loops that step by one number up to another are long only then.
func (m *Model) isDwarfed(ref spec.Ref) bool {
	t := m.TableOf(ref)
	if m.Strategy.OnlyLarge == recipe.Anywhere || !m.onlyScalars() && (!t.Flat || !m.HoldsCases(t)) {
		return false
	}
	huge := slices.DeleteFunc(m.DrawOrder(t), func(r spec.Ref) bool { return !m.isWide(r, leastHuge) })
	if m.Strategy.OnlyLarge == recipe.Top {
		slices.Reverse(huge)
	}
	return slices.Index(huge, ref) > 0 && !slices.Contains(m.Domains[huge[0]].Refs(), ref)
}

func (m *Model) isWide(ref spec.Ref, least int64) bool {
	known := m.Known[ref]
	return ref.Aspect == spec.Value && known.Low != nil && known.High != nil && Width(known) >= least
}

// isLastOfSeveral reports whether an unknown is the last of several, and so the one to leave free beside large ones.
func (m *Model) isLastOfSeveral(ref spec.Ref, domains map[spec.Ref]*bounds.Domain) bool {
	row := m.DrawOrder(m.TableOf(ref))
	return len(row) > 1 && row[len(row)-1] == ref && !m.Varies(m.TableOf(ref), spec.Refs(domains[ref].Lows...))
}

// mustDiffer reports whether an unknown is one of a pair such as u != v, which are best left far apart.
func (m *Model) mustDiffer(ref spec.Ref, domains map[spec.Ref]*bounds.Domain) bool {
	return slices.ContainsFunc(m.Unknowns(m.TableOf(ref).Variables), func(other spec.Ref) bool {
		return domains[other] != nil && slices.ContainsFunc(domains[other].Checks, func(k spec.Compare) bool {
			refs := spec.Refs(k.Left, k.Right)
			return k.Relation == spec.NotEqual && len(refs) == 2 && slices.Contains(refs, ref)
		})
	})
}

// NotePosition records a position as an attack, if it is one.
func (m *Model) NotePosition(a recipe.Position, ref spec.Ref) {
	if note, ok := positionNotes[a]; ok && !m.Strategy.Uniform && ref.Aspect == spec.Value && !m.IsCeiling(ref) {
		m.Note(note[0], note[1], ref)
	}
}

// onlyScalars reports whether the input is a few numbers and nothing else.
func (m *Model) onlyScalars() bool {
	return !slices.ContainsFunc(m.Order, func(v *Variable) bool { return v.IsString || v.Loop != m.Root })
}

// HoldsCases reports whether a table's rows are test cases, as opposed to the elements of one.
// A case has lines of its own.
func (m *Model) HoldsCases(t *Table) bool {
	count, ok := t.Rows.(spec.Ref)
	if t.Host != m.Root || t.Spread || len(m.Root.Table.Variables) > 1 ||
		slices.ContainsFunc(m.Loops, func(p *Loop) bool { return p.Table == t && p.InLine }) {
		return false
	}
	// Lines of a few values look the same as cases and as rows, so only the count's name tells.
	return !t.Flat || ok && slices.Contains([]string{"t", "T", "tc", "TC", "q", "Q"}, count.Name) && len(m.Tables) == 2
}

func (m *Model) hasChoice(t *Table) bool {
	return slices.ContainsFunc(t.Variables, func(v *Variable) bool { return v.IsChoice })
}

// IsCeiling reports whether an unknown bounds the values of an inner table from above.
func (m *Model) IsCeiling(ref spec.Ref) bool {
	depth := m.TableOf(ref).Depth()
	for other, d := range m.Domains {
		if t := m.TableOf(other); t.Depth() > depth && !m.Constants[other] &&
			(bounds.Mentions(ref, d.Highs...) && !bounds.Mentions(ref, d.Lows...) || slices.Contains(t.Conditioned(), ref)) {
			return true
		}
	}
	return false
}

// fillsBudget reports whether an unknown is the last of a case that a sum over cases bounds, and so a size.
func (m *Model) fillsBudget(ref spec.Ref) bool {
	t := m.TableOf(ref)
	if !m.HoldsCases(t) {
		return false
	}
	budgeted := slices.DeleteFunc(m.Unknowns(t.Variables), func(r spec.Ref) bool { return !slices.Contains(m.budgeted, r) })
	return len(m.Variables[ref.Name].Sums) > 0 || len(budgeted) > 0 && budgeted[len(budgeted)-1] == ref
}

// offsetAt returns how far a position lies above the bottom of a range that spans so much.
func offsetAt(a recipe.Position, rng *rand.Rand, span *big.Int) *big.Int {
	near := new(big.Int).Quo(span, big.NewInt(recipe.NearShare))
	switch a {
	case recipe.Top:
		return span
	case recipe.Bottom:
		return new(big.Int)
	case recipe.Middle:
		return new(big.Int).Rsh(span, 1)
	case recipe.SquareRoot:
		return new(big.Int).Sqrt(span)
	case recipe.NearTop:
		return new(big.Int).Sub(span, upTo(rng, near))
	case recipe.NearBottom:
		return upTo(rng, near)
	default:
		return upTo(rng, span)
	}
}

// upTo returns a random integer from 0 to most.
func upTo(rng *rand.Rand, most *big.Int) *big.Int {
	bytes := make([]byte, most.BitLen()/8+8)
	for i := range bytes {
		bytes[i] = byte(rng.Uint32())
	}
	n := new(big.Int).SetBytes(bytes)
	return n.Mod(n, new(big.Int).Add(most, big.NewInt(1)))
}
