package spec

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// Confirm returns nil if the format and rules accept every example, and reject each with a
// token removed or added. An example that is not accepted gives an error that wraps its *Fault.
func (v *Validator) Confirm(examples []Example) error {
	if len(examples) == 0 {
		return errors.New("there is no example")
	}
	tokens, undecided := make([][]tokenPlace, len(examples)), 0
	for i, example := range examples {
		r := reader{input: []byte(example.Input)}
		r.see = func(s *slot, end int) {
			if len(s.now.token) > 0 {
				tokens[i] = append(tokens[i], tokenPlace{end - len(s.now.token), end, s.Type, s.countsArray || s.isTag})
			}
		}
		if err := v.read(&r); err != nil {
			return fmt.Errorf("example %d: %w", i+1, err)
		}
		if r.doubt != nil {
			undecided++
		}
	}
	if v.spec.IsCall() { // JSON leaves no doubt about where a value belongs.
		if undecided == len(examples) {
			return errors.New("no example could be checked")
		}
		return nil
	}
	for i, example := range examples {
		if err := v.rejectsChanges(bytes.TrimRight([]byte(example.Input), " \t\r\n"), tokens[i]); err != nil {
			return fmt.Errorf("example %d: %w", i+1, err)
		}
	}
	return nil
}

type tokenPlace struct {
	start, end int
	kind       Type
	// shapesLine is set for the count of an array and the tag of a choice.
	shapesLine bool
}

// rejectsChanges tries a token fewer and a token more at the start, middle and end of an input.
func (v *Validator) rejectsChanges(input []byte, tokens []tokenPlace) error {
	if len(tokens) == 0 {
		return errors.New("the format reads nothing from it")
	}
	accepts := func(parts ...[]byte) bool { return v.read(&reader{input: slices.Concat(parts...)}) == nil }
	// Where the input runs until its end, one record fewer or more is another right input.
	openEnded := endsOpen(v.spec.Format)
	for _, i := range slices.Compact([]int{0, len(tokens) / 2, len(tokens) - 1}) {
		t := tokens[i]
		before, token, after := input[:t.start], input[t.start:t.end], input[t.end:]
		mayGo := openEnded && len(after) == 0 || v.allowsEmptyStrings() && t.kind != Int
		// Without its count, an array may pass for a shorter one with a count: "2 1 3" becomes "1 3". So may a record for another.
		mayGo = mayGo || t.shapesLine && bytes.HasPrefix(after, []byte(" "))
		if !mayGo && accepts(before, after) {
			return fmt.Errorf("the format still accepts it without the token %s", excerpt(token))
		}
		if t.kind != Text && accepts(before, token, []byte(" "), token, after) {
			return fmt.Errorf("the format still accepts it with the token %s doubled", excerpt(token))
		}
	}
	if last := tokens[len(tokens)-1]; !openEnded && accepts(input, []byte("\n"), input[last.start:last.end]) {
		return errors.New("the format still accepts it with a line added")
	}
	return nil
}

func endsOpen(format []Node) bool {
	last, ok := format[len(format)-1].(Repeat)
	return ok && last.Count == nil && len(last.Sentinel) == 0
}

// allowsEmptyStrings reports whether a rule says 0 <= len(s).
func (v *Validator) allowsEmptyStrings() bool {
	return slices.ContainsFunc(v.spec.Rules, func(rule Rule) bool {
		c, _ := rule.Constraint.(Compare)
		least, isNum := c.Left.(Num)
		length, _ := c.Right.(Ref)
		return isNum && least.Value.Sign() == 0 && c.Relation == AtMost && length.Aspect == Len
	})
}
