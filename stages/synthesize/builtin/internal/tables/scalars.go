package tables

import (
	"maps"
	"math/big"
	"slices"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/constructions"
	"stab/stages/synthesize/builtin/recipe"
)

const (
	scalarAttempts = 60
	// mostScalarBits keeps searches for primes and divisors quick.
	mostScalarBits = 128
	// scanReach is how far on each side of the position a value is sought. It exceeds the gaps between 64-bit primes.
	scanReach = 2000
)

// pickScalars settles the numbers that are read only once, so that the generator can state them.
func (m *Model) pickScalars() {
	refs := slices.DeleteFunc(m.DrawOrder(m.Root.Table), m.IsLooseTally)
	if m.onlyScalars() && m.OfferScalars(m.Root.Table, refs) {
		return
	}
	positions := make([]recipe.Position, len(refs))
	for i, ref := range refs {
		positions[i] = m.PositionOf(ref, m.Domains)
	}
	for attempt := range scalarAttempts {
		if known, ok := m.tryScalars(refs, positions, attempt); ok {
			for i, ref := range refs {
				m.NotePosition(positions[i], ref)
				m.pin(ref, known[ref].Low.Num())
			}
			return
		}
	}
	m.Fail("found no values of %v that keep the constraints at boundary %d", refs, m.Boundary.Index)
}

// tryScalars draws each number in turn. Later attempts stray further from the positions.
func (m *Model) tryScalars(refs []spec.Ref, positions []recipe.Position, attempt int) (bounds.Known, bool) {
	known := maps.Clone(m.Known)
	for i, ref := range refs {
		low, lowOK := known.Value(m.Domains[ref].Low())
		high, highOK := known.Value(m.Domains[ref].High())
		if !lowOK || !highOK || low.Cmp(high) > 0 {
			return nil, false
		}
		span := new(big.Int).Sub(high, low)
		offset := offsetAt(positions[i], m.rng, span)
		switch {
		case attempt > scalarAttempts/3:
			offset = offsetAt(recipe.Positions[m.rng.IntN(len(recipe.Positions))], m.rng, span)
		case attempt > 0 && positions[i] == recipe.Top:
			offset = offsetAt(recipe.NearTop, m.rng, span)
		case attempt > 0:
			offset = offsetAt(recipe.Anywhere, m.rng, span)
		case positions[i] == recipe.NearTop && span.Cmp(big.NewInt(8*recipe.NearShare)) < 0 && m.onlyScalars():
			offset = m.stepDown(span, i, len(refs))
		}
		value, ok := m.nearest(known, ref, low, new(big.Int).Add(low, offset), high)
		if !ok {
			return nil, false
		}
		known[ref] = bounds.Point(value)
	}
	return known, true
}

// stepDown gives each test its own values near the top of small ranges, where random ones would repeat.
func (m *Model) stepDown(span *big.Int, position, count int) *big.Int {
	steps := int64((int(m.Parameters.StepDown) + position) / count)
	return big.NewInt(span.Int64() - steps%(span.Int64()+1))
}

// nearest returns the allowed value that is closest to the wanted one or, failing that, to an end.
func (m *Model) nearest(known bounds.Known, ref spec.Ref, low, wanted, high *big.Int) (*big.Int, bool) {
	allowed := func(value *big.Int) bool {
		return low.Cmp(value) <= 0 && value.Cmp(high) <= 0 && m.allows(known, ref, value)
	}
	if candidates := m.Variables[ref.Name].Candidates; candidates != nil {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(value *big.Int) bool { return !allowed(value) })
		if len(candidates) == 0 {
			return nil, false
		}
		return slices.MinFunc(candidates, func(a, b *big.Int) int {
			return new(big.Int).Sub(a, wanted).CmpAbs(new(big.Int).Sub(b, wanted))
		}), true
	}
	step, rest := big.NewInt(1), new(big.Int)
	if r := m.Domains[ref].Residue; r != nil {
		var stepOK, restOK bool
		step, stepOK = known.Value(r.Step)
		if rest, restOK = known.Value(r.Rest); !stepOK || !restOK {
			return nil, false
		}
	}
	for _, start := range []*big.Int{wanted, high, low} {
		excess := new(big.Int).Sub(start, rest)
		start = new(big.Int).Sub(start, excess.Mod(excess, step))
		for i := range int64(2 * scanReach) {
			value := new(big.Int).Mul(step, big.NewInt((i+1)/2*(i%2*2-1)))
			if allowed(value.Add(value, start)) {
				return value, true
			}
		}
	}
	return nil, false
}

func (m *Model) allows(known bounds.Known, ref spec.Ref, value *big.Int) bool {
	if v := m.Variables[ref.Name]; ref.Aspect == spec.Value && v.IsSieved() && value.ProbablyPrime(0) != v.Is[spec.Prime] {
		return false
	}
	known[ref] = bounds.Point(value)
	if r := m.Domains[ref].Residue; r != nil {
		if rest, ok := known.Value(spec.Binary{Op: '%', Left: bounds.Minus(ref, r.Rest), Right: r.Step}); !ok || rest.Sign() != 0 {
			return false
		}
	}
	return !slices.ContainsFunc(m.Domains[ref].Checks, func(k spec.Compare) bool { return !known.Always(k) })
}

// OfferScalars lets a construction give the numbers of a case, if they are free within one range.
func (m *Model) OfferScalars(t *Table, refs []spec.Ref) bool {
	if len(refs) == 0 || len(refs) > 3 || slices.ContainsFunc(refs, m.isDwarfed) {
		return false
	}
	shared := m.Known[refs[0]]
	if shared.High.Num().BitLen() > mostScalarBits {
		return false
	}
	for _, ref := range refs {
		v := m.Variables[ref.Name]
		if !m.IsFree(ref) || v.Places > 0 || m.IsCeiling(ref) || m.fillsBudget(ref) || !m.IsConstant(m.Domains[ref].Low()) ||
			!m.IsConstant(m.Domains[ref].High()) || m.Known[ref].High.Cmp(shared.High) != 0 {
			return false
		}
		if m.Known[ref].Low.Cmp(shared.Low) > 0 {
			shared.Low = m.Known[ref].Low
		}
	}
	construction := m.Construction(constructions.Part{Shape: catalog.Scalars, Size: int64(len(refs)), Range: Width(shared), High: Clamp(shared.High)}, refs...)
	if construction != nil {
		t.Scalars = &scalars{construction.ID, refs, shared}
	}
	return construction != nil
}

// scalars are the numbers that a construction gives to every row of a table.
type scalars struct {
	Function string
	Refs     []spec.Ref
	Within   bounds.Interval
}

// Width is high - low of a bounded interval.
func Width(i bounds.Interval) int64 { return Clamp(new(big.Rat).Sub(i.High, i.Low)) }
