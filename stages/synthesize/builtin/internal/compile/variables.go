package compile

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
func (c *compiler) describe(constraints []spec.Constraint) {
	for _, constraint := range constraints {
		switch k := constraint.(type) {
		case spec.OneOf:
			v := c.variables[k.Name]
			v.tokens = intersect(v.tokens, k.Tokens)
		case spec.Alphabet:
			v := c.variables[k.Name]
			v.alphabet = string(intersect([]rune(v.alphabet), []rune(k.Chars)))
		case spec.Is:
			c.variables[k.Name].is[k.Property] = true
		}
	}
	for _, v := range c.order {
		switch {
		case v.Type == spec.Real && v.tokens == nil:
			v.places = c.decimalPlaces(v, constraints)
		case v.tokens != nil:
			c.describeTokens(v)
		case v.Type == spec.Int:
			c.describeHuge(v, constraints)
		default:
			v.isString, v.length = true, v.lenRef()
			c.completeAlphabet(v, constraints)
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

func (c *compiler) describeTokens(v *variable) {
	if len(v.tokens) == 0 {
		c.fail("no token is allowed for %s", v.Name)
		return
	}
	var values []*big.Int
	for _, token := range v.tokens {
		if value, ok := new(big.Int).SetString(token, 10); ok && value.String() == token {
			values = append(values, value)
		}
	}
	slices.SortFunc(values, (*big.Int).Cmp)
	low, high := big.NewInt(0), big.NewInt(int64(len(v.tokens)-1))
	if len(values) == len(v.tokens) {
		first, last := values[0], values[len(values)-1]
		switch consecutive := new(big.Int).Sub(last, first).Cmp(high) == 0; {
		case consecutive && first.IsInt64():
			low, high, v.firstToken, v.tokens = first, last, first.Int64(), nil
			for _, value := range values {
				v.tokens = append(v.tokens, value.String())
			}
		case v.Type == spec.Int:
			low, high, v.candidates, v.tokens = first, last, values, nil
		}
	}
	c.between(bounds.Number(low), v.ref(), bounds.Number(high))
}

// code returns the integer that stands for a token.
func (v *variable) code(token string) (int64, bool) {
	if v.tokens != nil {
		i := slices.Index(v.tokens, token)
		return v.firstToken + int64(i), i >= 0
	}
	code, err := strconv.ParseInt(token, 10, 64)
	return code, err == nil
}

// spelled reports whether the variable's integer differs from the token that it stands for.
func (v *variable) spelled() bool {
	for i, token := range v.tokens {
		if token != strconv.FormatInt(v.firstToken+int64(i), 10) {
			return true
		}
	}
	return false
}

func (c *compiler) decimalPlaces(v *variable, constraints []spec.Constraint) int64 {
	ref := spec.Ref{Name: v.Name, Aspect: spec.Decimals}
	stated := aloneIn(constraints, ref)
	places := int64(defaultPlaces)
	if seen, ok := c.samples[v.Name]; ok {
		places = seen.places
	}
	if stated.High != nil {
		return clamp(stated.High)
	}
	if stated.Low != nil {
		return max(places, clamp(stated.Low))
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

func (c *compiler) completeAlphabet(v *variable, constraints []spec.Constraint) {
	if v.alphabet == "" {
		v.alphabet = sortedLetters(cmp.Or(c.samples[v.Name].alphabet, v.usualAlphabet()) + v.countedLetters(constraints))
	}
	// Blanks could land at the ends of a line or side by side, which statements rarely allow.
	v.alphabet = cmp.Or(strings.Join(strings.Fields(v.alphabet), ""), v.alphabet)
}

func (v *variable) usualAlphabet() string {
	switch {
	case v.is[spec.Balanced]:
		return "()"
	case v.is[spec.NoLeadingZero], v.is[spec.ZeroDiagonal]:
		return digits
	}
	return "abcdefghijklmnopqrstuvwxyz"
}

// countedLetters returns the characters of a string that rules count.
func (v *variable) countedLetters(constraints []spec.Constraint) string {
	var letters strings.Builder
	for _, constraint := range constraints {
		compare, _ := constraint.(spec.Compare)
		total, _ := constraint.(spec.Total)
		for _, ref := range spec.Refs(compare.Left, compare.Right, total.Of) {
			if ref.Name == v.Name {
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

// clamp returns a number as an int64 that is safe to add to.
func clamp(r *big.Rat) int64 {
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
