package interval

// Range is the integers from Lo to Hi. It is empty when Hi < Lo.
type Range struct {
	Lo, Hi Int
}

// All holds every integer.
var All = Range{Lo: Infinity.Neg(), Hi: Infinity}

// Point returns the range that holds only a.
func Point(a Int) Range { return Range{Lo: a, Hi: a} }

// AtLeast returns the range from lo up.
func AtLeast(lo Int) Range { return Range{Lo: lo, Hi: All.Hi} }

// AtMost returns the range from hi down.
func AtMost(hi Int) Range { return Range{Lo: All.Lo, Hi: hi} }

// Empty reports whether r holds nothing.
func (r Range) Empty() bool { return r.Hi.Less(r.Lo) }

// Fixed reports whether r holds exactly one integer.
func (r Range) Fixed() bool { return r.Lo.Equal(r.Hi) }

// Finite reports whether both ends are.
func (r Range) Finite() bool { return r.Lo.Finite() && r.Hi.Finite() }

// Within reports whether s holds all of r.
func (r Range) Within(s Range) bool { return !r.Lo.Less(s.Lo) && !s.Hi.Less(r.Hi) }

// Meet returns what r and s share.
func (r Range) Meet(s Range) Range { return Range{Lo: Max(r.Lo, s.Lo), Hi: Min(r.Hi, s.Hi)} }

// Hull returns the smallest range that holds both r and s.
func (r Range) Hull(s Range) Range {
	switch {
	case r.Empty():
		return s
	case s.Empty():
		return r
	}
	return Range{Lo: Min(r.Lo, s.Lo), Hi: Max(r.Hi, s.Hi)}
}

// Neg returns the range of -x.
func (r Range) Neg() Range { return Range{Lo: r.Hi.Neg(), Hi: r.Lo.Neg()} }

// Abs returns the range of |x|.
func (r Range) Abs() Range {
	return Range{Lo: Max(Zero, Max(r.Lo, r.Hi.Neg())), Hi: Max(r.Hi, r.Lo.Neg())}
}

// WithAbs returns the range of those x in r whose magnitude is in size.
func (r Range) WithAbs(size Range) Range { return r.Meet(size).Hull(r.Meet(size.Neg())) }

// Add returns the range of x + y.
func (r Range) Add(s Range) Range { return Range{Lo: r.Lo.Add(s.Lo), Hi: r.Hi.Add(s.Hi)} }

// Sub returns the range of x - y.
func (r Range) Sub(s Range) Range { return Range{Lo: r.Lo.Sub(s.Hi), Hi: r.Hi.Sub(s.Lo)} }

// Scale returns the range of k * x.
func (r Range) Scale(k Int) Range {
	switch {
	case k == One:
		return r
	case k.Sign() < 0:
		return Range{Lo: r.Hi.Mul(k), Hi: r.Lo.Mul(k)}
	}
	return Range{Lo: r.Lo.Mul(k), Hi: r.Hi.Mul(k)}
}

// Unscale returns the range of those x for which k * x is in r. k must not be 0.
func (r Range) Unscale(k Int) Range {
	if k.Sign() < 0 {
		r, k = r.Neg(), k.Neg()
	}
	return Range{Lo: r.Lo.CeilDiv(k), Hi: r.Hi.FloorDiv(k)}
}

// Mul returns the range of x * y.
func (r Range) Mul(s Range) Range {
	if r.Lo.Sign() >= 0 && s.Lo.Sign() >= 0 {
		return Range{Lo: r.Lo.Mul(s.Lo), Hi: r.Hi.Mul(s.Hi)}
	}
	return r.Scale(s.Lo).Hull(r.Scale(s.Hi))
}

// Factor returns a range that holds every x of r for which some y of other puts x * y in product.
func (r Range) Factor(product, other Range) Range {
	if other.Lo.Sign() > 0 {
		return r.Meet(product.quotient(other))
	}
	if zero := Point(Zero); zero.Within(product) && zero.Within(other) {
		return r
	}
	found := Range{Lo: One, Hi: Zero}
	if positive := other.Meet(AtLeast(One)); !positive.Empty() {
		found = r.Meet(product.quotient(positive))
	}
	if negated := other.Neg().Meet(AtLeast(One)); !negated.Empty() {
		found = found.Hull(r.Meet(product.Neg().quotient(negated)))
	}
	return found
}

// quotient returns the range of the integers x / y, for y > 0.
func (r Range) quotient(s Range) Range {
	forLo, forHi := r.divisors(s)
	return Range{Lo: r.Lo.CeilDiv(forLo), Hi: r.Hi.FloorDiv(forHi)}
}

// FloorDiv returns the range of x / y rounded down, for y > 0.
func (r Range) FloorDiv(s Range) Range {
	forLo, forHi := r.divisors(s)
	return Range{Lo: r.Lo.FloorDiv(forLo), Hi: r.Hi.FloorDiv(forHi)}
}

// divisors picks the ends of s that make a quotient smallest and largest.
func (r Range) divisors(s Range) (forLo, forHi Int) {
	forLo, forHi = s.Hi, s.Lo
	if r.Lo.Sign() < 0 {
		forLo = s.Lo
	}
	if r.Hi.Sign() < 0 {
		forHi = s.Hi
	}
	return forLo, forHi
}

// Mod returns a range that holds x mod y, for y > 0.
func (r Range) Mod(s Range) Range {
	possible := Range{Hi: s.Hi.Sub(One)}
	if quotient := r.FloorDiv(s); quotient.Fixed() {
		return possible.Meet(r.Sub(s.Scale(quotient.Lo)))
	}
	return possible
}

// WithMod returns the range of those x in r whose remainder by modulus is in residues.
func (r Range) WithMod(modulus Int, residues Range) Range {
	mirrored := Point(modulus.Sub(One)).Sub(residues) // the remainders of -1 - x
	minusOne := Of(-1)
	return Range{
		Lo: nextWithMod(r.Lo, modulus, residues),
		Hi: minusOne.Sub(nextWithMod(minusOne.Sub(r.Hi), modulus, mirrored)),
	}
}

func nextWithMod(from, modulus Int, residues Range) Int {
	if !from.Finite() || Point(from.Mod(modulus)).Within(residues) {
		return from
	}
	return from.Add(residues.Lo.Sub(from).Mod(modulus))
}

// Pow returns a range that holds x^e, for e >= 0. Unless e is fixed, x must not be negative.
func (r Range) Pow(e Range) Range {
	var power Range
	switch {
	case r.Lo.Sign() > 0:
		power = Range{Lo: r.Lo.Pow(e.Lo)}
		if power.Hi = power.Lo; !r.Fixed() || !e.Fixed() {
			power.Hi = r.Hi.Pow(e.Hi)
		}
	case !e.Fixed():
		power = Range{Lo: Min(r.Lo.Pow(e.Lo), r.Lo.Pow(e.Hi)), Hi: Max(r.Hi.Pow(e.Lo), r.Hi.Pow(e.Hi))}
	case e.Lo.Mod(Of(2)) == Zero:
		size := r.Abs()
		power = Range{Lo: size.Lo.Pow(e.Lo), Hi: size.Hi.Pow(e.Lo)}
	default:
		power = Range{Lo: r.Lo.Pow(e.Lo), Hi: r.Hi.Pow(e.Lo)}
	}
	// A power that is too large to work out is still an integer, and at least this far from 0.
	const beyond = 4096
	if power.Lo == Infinity {
		power.Lo = Of(2).Pow(Of(beyond))
	}
	if power.Hi == All.Lo {
		power.Hi = Of(2).Pow(Of(beyond)).Neg()
	}
	return power
}

// Base returns the range of those x in r for which x^e is in power, for e >= 1.
func (r Range) Base(power Range, e Int) Range {
	if e.Mod(Of(2)) == One {
		return r.Meet(Range{Lo: power.Lo.CeilRoot(e), Hi: power.Hi.FloorRoot(e)})
	}
	if power = power.Meet(AtLeast(Zero)); power.Empty() {
		return power
	}
	return r.WithAbs(Range{Lo: power.Lo.CeilRoot(e), Hi: power.Hi.FloorRoot(e)})
}
