package spec

import (
	"math/big"
	"slices"
	"strconv"
	"strings"
)

// mostTypes is the most values of a variable that is taken for the type of a record.
const mostTypes = 16

// Types returns the few tokens that a number, or a word of one letter, may be. It is nil if they are many or unknown.
func (s Spec) Types(name string) []string {
	var low, high *big.Int
	var letters []string
	oneLetter := false
	for _, rule := range s.Rules {
		switch c := rule.Constraint.(type) {
		case OneOf:
			if c.Name == name {
				return c.Tokens
			}
		case Alphabet:
			if c.Name == name {
				letters = strings.Split(c.Chars, "")
			}
		case Compare:
			text := c.String()
			oneLetter = oneLetter || text == "len("+name+") = 1" || text == "len("+name+") <= 1"
			if c.Relation == AtMost && isValueOf(c.Right, name) && integerOf(c.Left) != nil {
				low = integerOf(c.Left)
			} else if c.Relation == AtMost && isValueOf(c.Left, name) && integerOf(c.Right) != nil {
				high = integerOf(c.Right)
			}
		}
	}
	if oneLetter {
		return letters
	}
	if low == nil || high == nil || max(low.BitLen(), high.BitLen()) > 32 || high.Int64()-low.Int64() >= mostTypes || !s.isInteger(Ref{Name: name}) {
		return nil
	}
	var tokens []string
	for n := low.Int64(); n <= high.Int64(); n++ {
		tokens = append(tokens, strconv.FormatInt(n, 10))
	}
	return tokens
}

func isValueOf(e Expr, name string) bool {
	ref, ok := e.(Ref)
	return ok && ref == Ref{Name: name}
}

// Given returns the comparisons that c comes down to where a variable is a certain token.
// It reports false if that leaves a choice between alternatives, or none.
func (c AnyOf) Given(name, token string) (then []Compare, ok bool) {
	value := func(ref Ref) (*big.Rat, bool) {
		switch {
		case ref.Name != name:
		case ref.Aspect == Value:
			return new(big.Rat).SetString(token)
		case ref.Aspect == Count && (ref.Text == token || len(token) == 1 && !isDigits([]byte(token)) && strings.Contains(ref.Text, token)):
			return big.NewRat(1, 1), true
		case ref.Aspect == Count:
			return new(big.Rat), true
		}
		return nil, false
	}
	possible := 0
	for _, alternative := range c.Alternatives {
		var open []Compare
		holds := true
		for _, k := range alternative {
			left, errLeft := Eval(k.Left, value)
			right, errRight := Eval(k.Right, value)
			if errLeft != nil || errRight != nil {
				open = append(open, k)
			} else {
				holds = holds && k.Relation.Holds(left, right)
			}
		}
		if holds && open == nil {
			return nil, true
		}
		if holds {
			then, possible = open, possible+1
		}
	}
	return then, possible == 1
}

// A TypeRule restates alternatives such as t != 1 or x <= 9 as what each type of record demands.
type TypeRule struct {
	// Rule is the position of the alternatives in Spec.Rules.
	Rule   int
	Type   string
	Tokens []string
	// Then has an entry for each of the Tokens.
	Then [][]Compare
}

// TypeRules finds the alternatives that a variable of few values, the first that they name, decides between.
func (s Spec) TypeRules() []TypeRule {
	var found []TypeRule
	for i, rule := range s.Rules {
		c, ok := rule.Constraint.(AnyOf)
		if !ok || len(Names(c)) == 0 {
			continue
		}
		r := TypeRule{Rule: i, Type: Names(c)[0]}
		r.Tokens = s.Types(r.Type)
		for _, token := range r.Tokens {
			then, decided := c.Given(r.Type, token)
			r.Then, ok = append(r.Then, then), ok && decided
		}
		if ok && len(r.Tokens) > 1 {
			found = append(found, r)
		}
	}
	return found
}

// BoundsOverTypes returns the bounds that hold whatever a record's type is, because each type has one of its own.
func (s Spec) BoundsOverTypes() []Compare {
	type end struct {
		ref   Ref
		of    string
		upper bool
	}
	var ends []end
	bounds := map[end][]Expr{}
	for _, r := range s.TypeRules() {
		for i, then := range r.Then {
			note := func(subject, bound Expr, upper bool) {
				ref, isRef := subject.(Ref)
				if e := (end{ref, r.Type, upper}); isRef && !slices.Contains(Refs(bound), ref) {
					if bounds[e] == nil {
						ends, bounds[e] = append(ends, e), make([]Expr, len(r.Then))
					}
					if _, constant := bounds[e][i].(Num); !constant {
						bounds[e][i] = bound
					}
				}
			}
			for _, k := range slices.DeleteFunc(then, func(k Compare) bool { return k.Relation == NotEqual }) {
				note(k.Left, k.Right, true)
				note(k.Right, k.Left, false)
				if k.Relation == Equal {
					note(k.Left, k.Right, false)
					note(k.Right, k.Left, true)
				}
			}
		}
	}
	var found []Compare
	for _, e := range ends {
		switch {
		case slices.Contains(bounds[e], nil):
		case e.upper:
			found = append(found, Compare{e.ref, AtMost, Call{Max, bounds[e]}})
		default:
			found = append(found, Compare{Call{Min, bounds[e]}, AtMost, e.ref})
		}
	}
	return found
}
