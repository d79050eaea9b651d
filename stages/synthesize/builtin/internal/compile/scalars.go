package compile

import (
	"maps"
	"math/big"
	"slices"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

const (
	scalarAttempts = 60
	// mostScalarBits keeps searches for primes and divisors quick.
	mostScalarBits = 128
	// scanReach is how far on each side of the aim a value is sought. It exceeds the gaps between 64-bit primes.
	scanReach = 2000
)

// pickScalars settles the numbers that are read only once, so that the generator can state them.
func (c *compiler) pickScalars() {
	refs := slices.DeleteFunc(c.drawOrder(c.root.table), c.isLooseTally)
	if c.onlyScalars() && c.offerScalars(c.root.table, refs) {
		return
	}
	aims := make([]aim, len(refs))
	for i, ref := range refs {
		aims[i] = c.aimOf(ref, c.domains)
	}
	for attempt := range scalarAttempts {
		if known, ok := c.tryScalars(refs, aims, attempt); ok {
			for i, ref := range refs {
				c.noteAim(aims[i], ref)
				c.pin(ref, known[ref].Low.Num())
			}
			return
		}
	}
	c.fail("found no values of %v that keep the constraints at boundary %d", refs, c.plan.Boundary.Index)
}

// tryScalars draws each number in turn. Later attempts stray further from the aims.
func (c *compiler) tryScalars(refs []spec.Ref, aims []aim, attempt int) (bounds.Known, bool) {
	known := maps.Clone(c.known)
	for i, ref := range refs {
		low, lowOK := known.Value(c.domains[ref].Low())
		high, highOK := known.Value(c.domains[ref].High())
		if !lowOK || !highOK || low.Cmp(high) > 0 {
			return nil, false
		}
		span := new(big.Int).Sub(high, low)
		offset := aims[i].offset(c.rng, span)
		switch {
		case attempt > scalarAttempts/3:
			offset = aim(c.rng.IntN(int(bottom)+1)).offset(c.rng, span)
		case attempt > 0 && aims[i] == top:
			offset = nearTop.offset(c.rng, span)
		case attempt > 0:
			offset = anywhere.offset(c.rng, span)
		case aims[i] == nearTop && span.Cmp(big.NewInt(8*nearShare)) < 0 && c.onlyScalars():
			offset = c.stepDown(span, i, len(refs))
		}
		value, ok := c.nearest(known, ref, low, new(big.Int).Add(low, offset), high)
		if !ok {
			return nil, false
		}
		known[ref] = bounds.Point(value)
	}
	return known, true
}

// stepDown gives each turn its own values near the top of small ranges, where random ones would repeat.
func (c *compiler) stepDown(span *big.Int, position, count int) *big.Int {
	steps := int64((c.plan.Turn + position) / count)
	return big.NewInt(span.Int64() - steps%(span.Int64()+1))
}

// nearest returns the allowed value that is closest to the wanted one or, failing that, to an end.
func (c *compiler) nearest(known bounds.Known, ref spec.Ref, low, wanted, high *big.Int) (*big.Int, bool) {
	allowed := func(value *big.Int) bool {
		return low.Cmp(value) <= 0 && value.Cmp(high) <= 0 && c.allows(known, ref, value)
	}
	if candidates := c.variables[ref.Name].candidates; candidates != nil {
		candidates = slices.DeleteFunc(slices.Clone(candidates), func(value *big.Int) bool { return !allowed(value) })
		if len(candidates) == 0 {
			return nil, false
		}
		return slices.MinFunc(candidates, func(a, b *big.Int) int {
			return new(big.Int).Sub(a, wanted).CmpAbs(new(big.Int).Sub(b, wanted))
		}), true
	}
	step, rest := big.NewInt(1), new(big.Int)
	if r := c.domains[ref].Residue; r != nil {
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

func (c *compiler) allows(known bounds.Known, ref spec.Ref, value *big.Int) bool {
	if ref.Aspect == spec.Value && c.variables[ref.Name].is[spec.Prime] && !value.ProbablyPrime(0) {
		return false
	}
	known[ref] = bounds.Point(value)
	if r := c.domains[ref].Residue; r != nil {
		if rest, ok := known.Value(spec.Binary{Op: '%', Left: bounds.Minus(ref, r.Rest), Right: r.Step}); !ok || rest.Sign() != 0 {
			return false
		}
	}
	return !slices.ContainsFunc(c.domains[ref].Checks, func(k spec.Compare) bool {
		always, _ := known.Decide(k)
		return !always
	})
}

// offerScalars lets a construction give the numbers of a case, if they are free within one range.
func (c *compiler) offerScalars(t *table, refs []spec.Ref) bool {
	if len(refs) == 0 || len(refs) > 3 {
		return false
	}
	shared := c.known[refs[0]]
	if shared.High.Num().BitLen() > mostScalarBits {
		return false
	}
	for _, ref := range refs {
		v := c.variables[ref.Name]
		if !c.isFree(ref) || v.places > 0 || c.isCeiling(ref) || c.fillsBudget(ref) || !c.isConstant(c.domains[ref].Low()) ||
			!c.isConstant(c.domains[ref].High()) || c.known[ref].High.Cmp(shared.High) != 0 {
			return false
		}
		if c.known[ref].Low.Cmp(shared.Low) > 0 {
			shared.Low = c.known[ref].Low
		}
	}
	construction, ok := c.construction(Part{Shape: catalog.Scalars, Size: int64(len(refs)), Range: width(shared), High: clamp(shared.High)}, refs...)
	if ok {
		t.scalars = &scalars{construction.ID, refs, shared}
	}
	return ok
}

// scalars are the numbers that a construction gives to every row of a table.
type scalars struct {
	function string
	refs     []spec.Ref
	within   bounds.Interval
}

func width(i bounds.Interval) int64 { return clamp(new(big.Rat).Sub(i.High, i.Low)) }
