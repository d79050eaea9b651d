package spec

import "math/big"

// Fill returns the amount of data in an input as a share, at most 1, of that at a boundary.
// A number counts as 1 and a string as its length. It is -1 if either amount is unknown.
func (v *Validator) Fill(input []byte, b Boundary) float64 {
	var amount dataAmount
	if v.read(&reader{input: input, see: amount.add}) != nil {
		return -1
	}
	return amount.shareOf(v.spec.Format, b)
}

// CheckAndFill is Check and Fill, in one reading unless the input is faulty.
func (v *Validator) CheckAndFill(input []byte, b Boundary) (Verdict, float64) {
	var amount dataAmount
	verdict := v.check(input, amount.add)
	if verdict.Validity == Invalid || amount == 0 {
		return verdict, v.Fill(input, b)
	}
	return verdict, amount.shareOf(v.spec.Format, b)
}

type dataAmount int

func (a *dataAmount) add(s *slot, _ int) {
	if s.isString() && !s.isTag {
		*a += dataAmount(len(s.now.token))
	} else {
		*a++
	}
}

func (a *dataAmount) shareOf(format []Node, b Boundary) float64 {
	full, known := dataAt(format, b)
	if !known || full <= 0 {
		return -1
	}
	return min(1, float64(*a)/full)
}

func dataAt(nodes []Node, b Boundary) (amount float64, known bool) {
	for _, n := range nodes {
		part, known := nodeDataAt(n, b)
		if !known {
			return 0, false
		}
		amount += part
	}
	return amount, true
}

func nodeDataAt(n Node, b Boundary) (amount float64, known bool) {
	switch n := n.(type) {
	case Line:
		return dataAt(n.Body, b)
	case Repeat:
		count, countKnown := b.evaluate(n.Count)
		body, bodyKnown := dataAt(n.Body, b)
		return count * body, countKnown && bodyKnown
	case Field:
		if length, ok := b.evaluate(Ref{Name: n.Name, Aspect: Len}); ok && n.Type != Int {
			return length, true
		}
		return 1, true
	case Choice: // The shortest option, so that no mix of them counts as small.
		for i, option := range n.Options {
			if part, _ := dataAt(option.Body, b); i == 0 || part < amount {
				amount = part
			}
		}
		return 1 + amount, true
	}
	return 0, true
}

func (b Boundary) evaluate(e Expr) (float64, bool) {
	value, ok := b.Eval(e)
	if !ok {
		return 0, false
	}
	approximate, _ := value.Float64()
	return approximate, true
}

// Eval computes an expression from the boundary's values and lengths. It reports false if one is missing.
func (b Boundary) Eval(e Expr) (*big.Rat, bool) {
	value, err := Eval(e, func(ref Ref) (*big.Rat, bool) {
		setting, ok := b.Value(ref.SettingName())
		if !ok || ref.Aspect != Len && ref.Aspect != Value {
			return nil, false
		}
		return new(big.Rat).SetInt(setting), true
	})
	return value, err == nil
}
