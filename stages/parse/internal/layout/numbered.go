package layout

import (
	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
)

// numberedLines reads the "Line 1:" or "Lines 2..N+1:" that starts a sentence.
func (sc *scanner) numberedLines(s *prose.Sentence, at int) int {
	first, end := s.At(1).Quantity(), 2
	if at > 0 || !s.At(0).Is("line") || first == nil {
		return at
	}
	var count *formula.Node
	if last := s.At(3).Quantity(); last != nil && (s.At(2).IsDots() || s.Between(2, 3, "to", "through", "—")) {
		count, end = linesBetween(first, last), 4
	}
	if !s.At(end).Is(":") && (count == nil || !s.At(end).In(announcers) && !s.At(end).In(unitWords)) {
		return at
	}
	sc.flushRows()
	sc.next.rows, sc.advanced, sc.first = count, true, false
	sc.announce(0, end, newLine)
	return sc.mark(0, end)
}

// linesBetween returns last - first + 1, without the terms that cancel.
func linesBetween(first, last *formula.Node) *formula.Node {
	type term struct {
		node *formula.Node
		sign int
	}
	var (
		terms    []term
		constant = 1
		collect  func(n *formula.Node, sign int)
	)
	collect = func(n *formula.Node, sign int) {
		if value, ok := n.Int(); ok {
			constant += sign * value
			return
		}
		if n.Kind == formula.Operation && (n.Text == "+" || n.Text == "-") {
			collect(n.Args[0], sign)
			collect(n.Args[1], map[string]int{"+": sign, "-": -sign}[n.Text])
			return
		}
		for i, t := range terms {
			if t.sign == -sign && t.node.String() == n.String() {
				terms[i].sign = 0
				return
			}
		}
		terms = append(terms, term{n, sign})
	}
	collect(last, 1)
	collect(first, -1)
	if constant != 0 {
		size := max(constant, -constant)
		terms = append(terms, term{formula.Integer(size), constant / size})
	}
	count := formula.Integer(0)
	for _, t := range terms {
		switch {
		case t.sign > 0 && count.Text == "0":
			count = t.node
		case t.sign > 0:
			count = formula.Apply(count, "+", t.node)
		case t.sign < 0:
			count = formula.Apply(count, "-", t.node)
		}
	}
	return count
}
