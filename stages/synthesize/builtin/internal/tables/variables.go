package tables

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
)

const (
	defaultPlaces = 2
	digits        = "0123456789"
)

// describe records the rules that say what kind of value a variable holds.
func (m *Model) describe(constraints []spec.Constraint) {
	for _, constraint := range constraints {
		switch k := constraint.(type) {
		case spec.OneOf:
			v := m.Variables[k.Name]
			v.Tokens = intersect(v.Tokens, k.Tokens)
		case spec.Alphabet:
			v := m.Variables[k.Name]
			v.Alphabet = string(intersect([]rune(v.Alphabet), []rune(k.Chars)))
		case spec.Is:
			if k.Property == spec.OneOrPrime {
				k.Property = spec.Prime
			}
			m.Variables[k.Name].Is[k.Property] = true
		}
	}
	for _, v := range m.Order {
		switch {
		case v.Type == spec.Real && v.Tokens == nil:
			v.Places = m.decimalPlaces(v, constraints)
		case v.Tokens != nil:
			m.describeTokens(v)
		case v.Type == spec.Int:
			m.describeHuge(v, constraints)
		default:
			v.IsString, v.Length = true, v.LenRef()
			m.completeAlphabet(v, constraints)
		}
	}
}

// intersect keeps the items that are allowed. With no items so far, all that are allowed remain.
func intersect[T comparable](items, allowed []T) []T {
	if len(items) == 0 {
		return allowed
	}
	return slices.DeleteFunc(slices.Clone(items), func(item T) bool { return !slices.Contains(allowed, item) })
}

func (m *Model) describeTokens(v *Variable) {
	if len(v.Tokens) == 0 {
		m.Fail("no token is allowed for %s", v.Name)
		return
	}
	var values []*big.Int
	for _, token := range v.Tokens {
		if value, ok := new(big.Int).SetString(token, 10); ok && value.String() == token {
			values = append(values, value)
		}
	}
	slices.SortFunc(values, (*big.Int).Cmp)
	low, high := big.NewInt(0), big.NewInt(int64(len(v.Tokens)-1))
	if len(values) == len(v.Tokens) {
		first, last := values[0], values[len(values)-1]
		switch consecutive := new(big.Int).Sub(last, first).Cmp(high) == 0; {
		case consecutive && first.IsInt64():
			low, high, v.FirstToken, v.Tokens = first, last, first.Int64(), nil
			for _, value := range values {
				v.Tokens = append(v.Tokens, value.String())
			}
		case v.Type == spec.Int:
			low, high, v.Candidates, v.Tokens = first, last, values, nil
		}
	}
	m.between(bounds.Number(low), v.Ref(), bounds.Number(high))
}

// Code returns the integer that stands for a token.
func (v *Variable) Code(token string) (int64, bool) {
	if v.Tokens != nil {
		i := slices.Index(v.Tokens, token)
		return v.FirstToken + int64(i), i >= 0
	}
	code, err := strconv.ParseInt(token, 10, 64)
	return code, err == nil
}

// Spelled reports whether the variable's integer differs from the token that it stands for.
func (v *Variable) Spelled() bool {
	for i, token := range v.Tokens {
		if token != strconv.FormatInt(v.FirstToken+int64(i), 10) {
			return true
		}
	}
	return false
}

func (m *Model) decimalPlaces(v *Variable, constraints []spec.Constraint) int64 {
	ref := spec.Ref{Name: v.Name, Aspect: spec.Decimals}
	stated := aloneIn(constraints, ref)
	places := int64(defaultPlaces)
	if seen, ok := m.Samples[v.Name]; ok {
		places = seen.places
	}
	if stated.High != nil {
		return Clamp(stated.High)
	}
	if stated.Low != nil {
		return max(places, Clamp(stated.Low))
	}
	return places
}

// aloneIn returns the interval that the comparisons with constants give a reference.
func aloneIn(constraints []spec.Constraint, ref spec.Ref) bounds.Interval {
	var own []spec.Compare
	for _, constraint := range constraints {
		if k, ok := constraint.(spec.Compare); ok && slices.Equal(spec.Refs(k.Left, k.Right), []spec.Ref{ref}) {
			own = append(own, bounds.Split(k)...)
		}
	}
	known := bounds.Known{}
	known.Narrow([]spec.Ref{ref}, own)
	return known[ref]
}

func (m *Model) completeAlphabet(v *Variable, constraints []spec.Constraint) {
	if v.Alphabet == "" {
		v.Alphabet = sortedLetters(cmp.Or(m.Samples[v.Name].alphabet, v.usualAlphabet()) + v.countedLetters(constraints))
	}
	// Blanks could land at the ends of a line or side by side, which statements rarely allow.
	v.Alphabet = cmp.Or(strings.Join(strings.Fields(v.Alphabet), ""), v.Alphabet)
}

func (v *Variable) usualAlphabet() string {
	switch {
	case v.Is[spec.Balanced]:
		return "()"
	case v.Is[spec.NoLeadingZero], v.Is[spec.ZeroDiagonal]:
		return digits
	}
	return "abcdefghijklmnopqrstuvwxyz"
}

// countedLetters returns the characters of a string that rules count.
func (v *Variable) countedLetters(constraints []spec.Constraint) string {
	var letters strings.Builder
	for _, constraint := range constraints {
		compare, _ := constraint.(spec.Compare)
		total, _ := constraint.(spec.Total)
		for _, ref := range spec.Refs(compare.Left, compare.Right, total.Of) {
			if ref.Name == v.Name && ref.Aspect == spec.Count {
				letters.WriteString(ref.Text)
			}
		}
	}
	return letters.String()
}

func sortedLetters(text string) string {
	letters := []rune(text)
	slices.Sort(letters)
	return string(slices.Compact(letters))
}

// Clamp returns a number as an int64 that is safe to add to.
func Clamp(r *big.Rat) int64 {
	const largest = 1 << 61
	if r == nil {
		return largest
	}
	n := new(big.Int).Quo(r.Num(), r.Denom())
	if n.BitLen() > 61 {
		return int64(n.Sign()) * largest
	}
	return n.Int64()
}

func powerOfTen(exponent spec.Expr) spec.Expr {
	return bounds.Simplify(spec.Binary{Op: '^', Left: spec.Integer(10), Right: exponent})
}
