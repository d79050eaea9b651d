package model

import (
	"slices"

	"stab/stages/saturate/internal/interval"
)

// horizonWords is the size beyond which an endless range is no longer narrowed.
const horizonWords = 4

// revise narrows a node from its operands, and then the operands from the node.
func (m *Model) revise(id ID) {
	n := &m.nodes[id]
	implied := m.implied(id)
	m.Narrow(id, implied)
	n.queued = false
	if m.failed || n.Op != Prime && implied.Within(n.bounds) {
		return
	}
	if n.Op == Linear {
		m.narrowTerms(n.Sum, n.bounds)
		return
	}
	a, b := operands(n.Op, n.bounds, m.Bounds(n.A), m.Bounds(n.B))
	m.narrowOperand(n.A, a)
	m.narrowOperand(n.B, b)
}

// narrowOperand is Narrow, but does not chase a range towards infinity:
// under x * x < x its lower end would be squared at every round.
func (m *Model) narrowOperand(id ID, r interval.Range) {
	if words(r) > horizonWords && !r.Meet(m.Bounds(id)).Finite() {
		return
	}
	m.Narrow(id, r)
}

// implied returns a range that holds a node's value wherever its operands lie in theirs.
func (m *Model) implied(id ID) interval.Range {
	switch n := &m.nodes[id]; n.Op {
	case Linear:
		return m.Range(n.Sum)
	case Prime:
		return m.primesIn(m.Bounds(n.A).Meet(n.bounds), n.bounds)
	default:
		return m.compute(n.Op, m.Bounds(n.A), m.Bounds(n.B))
	}
}

// Compute returns a range that holds the result of an operation from Mul to Abs. It is exact for fixed operands.
func Compute(op Op, a, b interval.Range) interval.Range {
	switch op {
	case Mul:
		return a.Mul(b)
	case Div:
		return a.FloorDiv(b.Meet(interval.AtLeast(interval.One)))
	case Mod:
		return a.Mod(b.Meet(interval.AtLeast(interval.One)))
	case Pow:
		return a.Pow(b)
	case Max:
		return interval.Range{Lo: interval.Max(a.Lo, b.Lo), Hi: interval.Max(a.Hi, b.Hi)}
	case Min:
		return interval.Range{Lo: interval.Min(a.Lo, b.Lo), Hi: interval.Min(a.Hi, b.Hi)}
	case GCD:
		return gcdRange(a.Abs(), b.Abs())
	case Abs:
		return a.Abs()
	default:
		return interval.All
	}
}

func gcdRange(a, b interval.Range) interval.Range {
	if a.Fixed() && b.Fixed() {
		return interval.Point(interval.GCD(a.Lo, b.Lo))
	}
	r := interval.Range{Hi: interval.Max(a.Hi, b.Hi)}
	for _, operand := range []interval.Range{a, b} {
		if operand.Lo.Sign() > 0 {
			r = r.Meet(interval.Range{Lo: interval.One, Hi: operand.Hi})
		}
	}
	return r
}

// operands returns ranges that hold every a and b for which op gives a value in result.
func operands(op Op, result, a, b interval.Range) (forA, forB interval.Range) {
	switch op {
	case Mul:
		return a.Factor(result, b), b.Factor(result, a)
	case Div:
		return result.Mul(b).Add(interval.Range{Hi: b.Hi.Sub(interval.One)}), divisorRange(result, a)
	case Mod:
		if b.Fixed() {
			return a.WithMod(b.Lo, result), b
		}
		return a, modulusRange(result, a)
	case Pow:
		return powerOperands(result, a, b)
	case Max:
		return largerOperand(result, b), largerOperand(result, a)
	case Min:
		return largerOperand(result.Neg(), b.Neg()).Neg(), largerOperand(result.Neg(), a.Neg()).Neg()
	case Abs:
		return a.WithAbs(result), b
	case Prime:
		return result, b
	default:
		return a, b
	}
}

func divisorRange(quotient, dividend interval.Range) interval.Range {
	r := interval.All
	if quotient.Lo.Sign() > 0 {
		r.Hi = dividend.Hi.FloorDiv(quotient.Lo)
	}
	if quotient.Hi.Sign() >= 0 && dividend.Lo.Sign() > 0 {
		r.Lo = dividend.Lo.FloorDiv(quotient.Hi.Add(interval.One)).Add(interval.One)
	}
	return r
}

func modulusRange(remainder, dividend interval.Range) interval.Range {
	r := interval.AtLeast(remainder.Lo.Add(interval.One))
	if remainder.Hi.Less(dividend.Lo) {
		r.Hi = dividend.Hi // a larger modulus would leave the dividend as it is
	}
	return r
}

func largerOperand(result, other interval.Range) interval.Range {
	if other.Hi.Less(result.Lo) {
		return result
	}
	return interval.AtMost(result.Hi)
}

func powerOperands(power, base, exponent interval.Range) (forBase, forExponent interval.Range) {
	if exponent.Fixed() {
		if exponent.Lo.Sign() > 0 {
			base = base.Base(power, exponent.Lo)
		}
		return base, exponent
	}
	if interval.One.Less(base.Lo) && power.Hi.Sign() > 0 {
		exponent.Hi = power.Hi.FloorLog(base.Lo)
	}
	if interval.One.Less(base.Hi) && base.Hi.Finite() && interval.One.Less(power.Lo) {
		exponent.Lo = interval.Max(exponent.Lo, power.Lo.Sub(interval.One).FloorLog(base.Hi).Add(interval.One))
	}
	if exponent.Lo.Sign() > 0 && power.Hi.Sign() > 0 {
		base.Hi = power.Hi.FloorRoot(exponent.Lo)
	}
	return base, exponent
}

// narrowTerms leaves each term what the others leave of the total.
func (m *Model) narrowTerms(s Sum, total interval.Range) {
	m.scratch = slices.Grow(m.scratch[:0], len(s.Terms))
	after := m.scratch[:len(s.Terms)]
	rest := interval.Point(s.Const)
	for i, term := range slices.Backward(s.Terms) {
		after[i] = rest
		if i > 0 {
			rest = rest.Add(m.Bounds(term.Node).Scale(term.Factor))
		}
	}
	for i, term := range s.Terms {
		m.narrowOperand(term.Node, total.Sub(after[i]).Unscale(term.Factor))
		if i+1 < len(s.Terms) {
			total = total.Sub(m.Bounds(term.Node).Scale(term.Factor))
		}
	}
}

// primesIn moves the ends of r inwards to primes. Those that it shares with known are prime already.
func (m *Model) primesIn(r, known interval.Range) interval.Range {
	r = r.Meet(interval.AtLeast(interval.Of(2)))
	composite := func(n, prime interval.Int) bool {
		if r.Empty() || !n.Finite() || n.Equal(prime) {
			return false
		}
		words := 1 + n.BitLen()/64
		m.work += 20 * words * words * words
		return !m.Spent() && !n.IsPrime()
	}
	for composite(r.Lo, known.Lo) {
		r.Lo = r.Lo.Add(interval.One)
	}
	for composite(r.Hi, known.Hi) {
		r.Hi = r.Hi.Sub(interval.One)
	}
	return r
}
