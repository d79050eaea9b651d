// Package formula finds and parses the mathematics in normalised text, as it is written:
// names are not yet tied to the input's variables.
package formula

import (
	"strconv"
	"strings"
)

// Kind is the kind of a Node.
type Kind uint8

// The kinds of nodes.
const (
	// Number has its decimal digits in Text.
	Number Kind = iota + 1
	// Name has its subscripts in Args.
	Name
	// Operation has one of + - * / % ^ in Text, and two Args.
	Operation
	// Function has min, max, gcd, abs, len, floor, ceil or sum in Text.
	Function
	// Dots is an ellipsis.
	Dots
	// Tuple is (x, y), Set is {0, 1} and Interval is [1, n].
	Tuple
	Set
	Interval
	// Literal is quoted text.
	Literal
)

// Node is an expression.
type Node struct {
	Kind Kind
	Text string
	Args []*Node
}

// Integer returns n as a Number.
func Integer(n int) *Node { return &Node{Kind: Number, Text: strconv.Itoa(n)} }

// Apply returns the Operation left op right.
func Apply(left *Node, op string, right *Node) *Node {
	return &Node{Kind: Operation, Text: op, Args: []*Node{left, right}}
}

// Int returns the value of a Number that is a small integer.
func (n *Node) Int() (int, bool) {
	if n == nil || n.Kind != Number {
		return 0, false
	}
	value, err := strconv.Atoi(n.Text)
	return value, err == nil
}

// Any reports whether the test holds for n or a part of it. Subscripts are not parts.
func (n *Node) Any(test func(*Node) bool) bool {
	if test(n) {
		return true
	}
	if n.Kind == Name {
		return false
	}
	for _, arg := range n.Args {
		if arg.Any(test) {
			return true
		}
	}
	return false
}

// Has reports whether n or a part of it is of the kind.
func (n *Node) Has(kind Kind) bool { return n.Any(func(part *Node) bool { return part.Kind == kind }) }

// Constant reports whether n is made of numbers alone.
func (n *Node) Constant() bool { return !n.Has(Name) && !n.Has(Dots) }

// Names lists the names in n, left to right.
func (n *Node) Names() []*Node {
	var names []*Node
	n.Any(func(part *Node) bool {
		if part.Kind == Name {
			names = append(names, part)
		}
		return false
	})
	return names
}

// Label is the name of the variable that a Name stands for. Running indices are left out
// and fixed ones are kept: a_i is a, x_1 is x1, and r_{i,2} is r2.
func (n *Node) Label() string {
	label := n.Text
	for _, sub := range n.Args {
		if sub.Kind == Number && sub.Text[0] != '-' && !strings.Contains(sub.Text, ".") {
			label += sub.Text
		}
	}
	return label
}

// Spelling is the label with letter subscripts kept too: s_x is sx.
func (n *Node) Spelling() string {
	spelling := n.Text
	for _, sub := range n.Args {
		if sub.Kind == Number || sub.Kind == Name {
			spelling += strings.Trim(sub.Text, "-.")
		}
	}
	return spelling
}

// Running reports whether a Name has a subscript that is not a number.
func (n *Node) Running() bool {
	for _, sub := range n.Args {
		if sub.Kind != Number {
			return n.Kind == Name
		}
	}
	return false
}

// String writes n with full parentheses, so that equal strings mean equal expressions.
func (n *Node) String() string {
	if n == nil {
		return ""
	}
	if n.Kind == Operation {
		return "(" + n.Args[0].String() + n.Text + n.Args[1].String() + ")"
	}
	if len(n.Args) == 0 {
		return n.Text
	}
	args := make([]string, len(n.Args))
	for i, arg := range n.Args {
		args[i] = arg.String()
	}
	return n.Text + "[" + strings.Join(args, ",") + "]"
}

// Chain is a run of relations, as in 1 ≤ l, r ≤ n. Each term is a list.
type Chain struct {
	Terms [][]*Node
	// Relations has one of < ≤ = ≠ ≥ > ∈ between each two terms.
	Relations []string
}

// Names lists the names in the chain, left to right.
func (c *Chain) Names() []*Node {
	var names []*Node
	for _, term := range c.Terms {
		for _, n := range term {
			names = append(names, n.Names()...)
		}
	}
	return names
}
