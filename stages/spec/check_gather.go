package spec

import (
	"bytes"
	"fmt"
	"math/big"
	"slices"
)

// total is the running sum of a Total: an int64, and a spill for what does not fit in it.
type total struct {
	Total
	of, bound *formula
	small     int64
	spill     big.Rat
	undecided bool
}

func (c *compiler) total(index int, k Total) {
	t := &total{Total: k}
	k.Relation.check()
	t.of = c.formula(k.Of)
	sites := c.attachGathering(Refs(k.Of), check{index, t.add})
	span := c.span(k.Per, sites)
	t.bound = c.formulaAt(k.Bound, span.atEnd(c, sites))
	c.gather(span, check{index, t.test}, func(int) {
		t.small, t.undecided = 0, false
		t.spill.SetInt64(0)
	})
}

// gather registers a rule's last test, which may be empty, and the reset that follows it.
func (c *compiler) gather(over span, last check, reset func(size int)) {
	var size int
	c.resets = append(c.resets, func(n int) {
		size = n
		reset(size)
	})
	*over.end = append(*over.end, check{last.rule, func() error {
		defer reset(size)
		if last.test == nil {
			return nil
		}
		return last.test()
	}})
}

func (t *total) add() error {
	if t.of.lacksPrev() {
		return nil
	}
	if n, ok := t.of.quick(); ok {
		if sum, ok := add(t.small, n); ok {
			t.small = sum
			return nil
		}
	}
	value, err := t.of.exact()
	if err != nil {
		t.undecided = true
		return err
	}
	t.spill.Add(&t.spill, value)
	return nil
}

func (t *total) test() error {
	bound, err := t.bound.exact()
	if err != nil || t.undecided {
		return err
	}
	sum := new(big.Rat).SetInt64(t.small)
	order := sum.Add(sum, &t.spill).Cmp(bound)
	if t.AtLeast {
		order = -order
	}
	if t.Relation.accepts(order) {
		return nil
	}
	return t.Relation.broken(fmt.Sprintf("sum(%s) = %s", t.Of, numberExcerpt(sum.RatString())), t.bound.describe(), t.AtLeast)
}

func (c *compiler) distinct(index int, k Distinct) {
	if len(k.Names) == 0 {
		reject("it has no variable")
	}
	groups := [][]string{k.Names}
	if !k.Tuples {
		groups = nil
		for _, name := range k.Names {
			groups = append(groups, []string{name})
		}
	}
	var (
		seen  valueSet
		sites []site
	)
	repeats := seen.addIntegers
	if slices.ContainsFunc(k.Names, func(name string) bool { return c.slots[name] == nil || c.slots[name].Type != Int }) {
		repeats = seen.addTokens
	}
	for _, names := range groups {
		slots := make([]*slot, len(names))
		for i, name := range names {
			slots[i] = c.slots[name]
		}
		found := c.attach(names, check{index, func() error {
			if repeats(slots) {
				return fmt.Errorf("%s is repeated, which breaks %s", c.values(names), k)
			}
			return nil
		}})
		sites = append(sites, found...)
	}
	c.gather(c.span(k.Per, sites), check{rule: index}, seen.reset)
}

// matrix checks a square of cells: rows that are strings, or arrays.
func (c *compiler) matrix(index int, k Is) {
	s := c.slot(k.Name)
	rows := s.loops
	arrays := s.innermost != nil && s.innermost.InLine && len(rows) > 1
	if arrays {
		rows = rows[:len(rows)-1]
	} else if !s.isString() || s.innermost == nil {
		reject("%s is not a matrix", k.Name)
	}
	var tokens [][]byte
	c.attach([]string{k.Name}, check{index, func() error {
		tokens = append(tokens, s.now.token)
		return nil
	}})
	c.gather(c.eachRun(rows), check{index, func() error {
		size := int(rows[len(rows)-1].pass - 1)
		square := len(tokens) == size*size
		cell := func(i, j int) []byte { return tokens[i*size+j] }
		if !arrays {
			square = len(tokens) == size
			for _, row := range tokens {
				square = square && len(row) == size
			}
			cell = func(i, j int) []byte { return tokens[i][j : j+1] }
		}
		if !square {
			return fmt.Errorf("%s is not a square matrix", k.Name)
		}
		return k.testCells(size, cell)
	}}, func(int) { tokens = tokens[:0] })
}

func (k Is) testCells(size int, cell func(i, j int) []byte) error {
	for i := range size {
		if k.Property == ZeroDiagonal && len(bytes.Trim(cell(i, i), "0.")) > 0 {
			return fmt.Errorf("%s has %s, not 0, in row and column %d", k.Name, excerpt(cell(i, i)), i+1)
		}
		for j := 0; j < i && k.Property == Symmetric; j++ {
			if !bytes.Equal(cell(i, j), cell(j, i)) {
				return fmt.Errorf("%s is not symmetric in row %d, column %d", k.Name, i+1, j+1)
			}
		}
	}
	return nil
}
