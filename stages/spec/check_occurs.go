package spec

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// tally counts tokens, and keeps them in the order of their first appearance so that messages are repeatable.
type tally struct {
	place  map[string]int
	tokens [][]byte
	counts []int64
}

func (t *tally) reset(int) { *t = tally{tokens: t.tokens[:0], counts: t.counts[:0]} }

func (t *tally) add(token []byte, times int64) {
	i, seen := t.place[string(token)]
	if !seen {
		if t.place == nil {
			t.place = map[string]int{}
		}
		i = len(t.tokens)
		t.place[string(token)], t.tokens, t.counts = i, append(t.tokens, token), append(t.counts, 0)
	}
	t.counts[i] += times
}

func (t *tally) count(token []byte) int64 {
	if i, seen := t.place[string(token)]; seen {
		return t.counts[i]
	}
	return 0
}

// comparable returns a variable whose values are equal only if their tokens are.
func (c *compiler) comparable(name string) *slot {
	s := c.slot(name)
	if s.Type == Real {
		reject("%s is a real, not an integer or a string", name)
	}
	return s
}

type occursCheck struct {
	Occurs
	tally
	least, most, from, to *formula
}

func (c *compiler) occurs(index int, k Occurs) {
	switch {
	case len(k.Names) == 0:
		reject("it has no variable")
	case k.Least == nil && k.Most == nil:
		reject("it has neither least nor most")
	case (k.From == nil) != (k.To == nil):
		reject("from and to go together")
	}
	o := &occursCheck{Occurs: k}
	var sites []site
	for _, name := range k.Names {
		s := c.comparable(name)
		if s.innermost == nil && len(k.Names) == 1 {
			reject("%s is not repeated", name)
		}
		if s.Type != Int && k.From != nil {
			reject("%s is not an integer", name)
		}
		sites = append(sites, c.attach([]string{name}, check{index, func() error {
			o.add(s.now.token, 1)
			return nil
		}})...)
	}
	span := c.span(k.Per, sites)
	optional := func(e Expr) *formula {
		if e == nil {
			return nil
		}
		return c.formulaAt(e, span.atEnd(c, sites))
	}
	o.least, o.most, o.from, o.to = optional(k.Least), optional(k.Most), optional(k.From), optional(k.To)
	c.gather(span, check{index, o.test}, o.reset)
}

// integer is the value of a formula that counts or numbers something, or otherwise if there is no formula.
func (f *formula) integer(otherwise int64) (int64, error) {
	if f == nil {
		return otherwise, nil
	}
	if n, ok := f.quick(); ok {
		return n, nil
	}
	if value, err := f.exact(); err == nil && value.IsInt() && value.Num().IsInt64() {
		return value.Num().Int64(), nil
	}
	return 0, fmt.Errorf("%s %w as a count or a position", f.describe(), errUndecided)
}

func (o *occursCheck) test() error {
	least, errLeast := o.least.integer(0)
	most, errMost := o.most.integer(1 << 62)
	from, errFrom := o.from.integer(1)
	to, errTo := o.to.integer(0)
	if err := cmp.Or(errLeast, errMost, errFrom, errTo); err != nil {
		return err
	}
	for i, token := range o.tokens {
		if o.counts[i] > most {
			return o.broken(token, "more", o.most)
		}
		if o.from == nil && o.counts[i] < least {
			return o.broken(token, "fewer", o.least)
		}
	}
	// Every step but the last finds another token, so a wide range costs no more than the input.
	var token []byte
	for value := from; least > 0 && from <= value && value <= to; value++ {
		if token = strconv.AppendInt(token[:0], value, 10); o.count(token) < least {
			return o.broken(token, "fewer", o.least)
		}
	}
	return nil
}

func (o *occursCheck) broken(token []byte, way string, bound *formula) error {
	return fmt.Errorf("%s occurs %s in %s, %s than %s", numberExcerpt(string(token)), times(o.count(token)), listed(o.Names), way, bound.describe())
}

func times(n int64) string {
	if n == 1 {
		return "once"
	}
	return fmt.Sprint(n, " times")
}

func listed(names []string) string {
	text := names[0]
	for _, name := range names[1:] {
		text += " and " + name
	}
	return text
}

func (c *compiler) exists(index int, k Exists) {
	var (
		tests     []*comparison
		found     bool
		undecided error
	)
	for _, compare := range k.Test {
		tests = append(tests, c.comparison(compare))
	}
	fails := func(test *comparison) bool {
		holds, err := test.holds()
		undecided = cmp.Or(undecided, err)
		return !holds || err != nil || test.lacksPrev()
	}
	sites := c.attachGathering(Refs(Sides(k.Test)...), check{index, func() error {
		found = found || !slices.ContainsFunc(tests, fails)
		return nil
	}})
	c.gather(c.span(k.Per, sites), check{index, func() error {
		if found {
			return nil
		}
		return cmp.Or(undecided, fmt.Errorf("no value has %s", AnyOf{Alternatives: [][]Compare{k.Test}}))
	}}, func(int) { found, undecided = false, nil })
}

func (c *compiler) rearranges(index int, k Rearranges) {
	s, of := c.comparable(k.Name), c.comparable(k.Of)
	if s.isString() != of.isString() {
		reject("%s and %s differ in type", k.Name, k.Of)
	}
	if s == of || slices.ContainsFunc(c.sites[k.Name], func(at site) bool { return !at.known(k.Of) }) {
		reject("%s has not been read by then", k.Of)
	}
	if s.isString() && sharedDepth(of.loops, s.loops) == len(of.loops) {
		c.attach([]string{k.Name}, check{index, func() error {
			if len(s.now.token) != len(of.now.token) {
				return fmt.Errorf("%s and %s differ in length", s.value(), of.value())
			}
			return k.test(bytes.Split(s.now.token, nil), bytes.Split(of.now.token, nil))
		}})
		return
	}
	c.keepElements(s)
	c.keepElements(of)
	if sharedDepth(of.loops, s.loops[:len(s.loops)-1]) != len(of.loops)-1 {
		reject("%s and %s do not pair up", k.Of, k.Name)
	}
	s.innermost.afterRun = append(s.innermost.afterRun, check{index, func() error {
		if have, want := len(s.elements.entries), len(of.elements.entries); have != want {
			return fmt.Errorf("%s has %d values, and %s has %d", k.Name, have, k.Of, want)
		}
		return k.test(s.elements.tokens(), of.elements.tokens())
	}})
}

func (h *history) tokens() [][]byte {
	tokens := make([][]byte, len(h.entries))
	for i, e := range h.entries {
		tokens[i] = e.token
	}
	return tokens
}

func (k Rearranges) test(elements, of [][]byte) error {
	var surplus tally
	for _, token := range elements {
		surplus.add(token, 1)
	}
	for _, token := range of {
		surplus.add(token, -1)
	}
	if i := slices.IndexFunc(surplus.counts, func(n int64) bool { return n != 0 }); i >= 0 {
		return fmt.Errorf("%s does not occur as often in %s as in %s", excerpt(surplus.tokens[i]), k.Name, k.Of)
	}
	return nil
}
