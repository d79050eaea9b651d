package formula

import (
	"math"
	"strconv"
)

// mostDigits is the size of the largest number that a statement may use.
const mostDigits = 1.2e6

// IsAstronomical reports whether n is a constant power of far more than a million digits.
func IsAstronomical(n *Node) bool {
	return n.Kind == Operation && n.Text == "^" && n.Args[1].Approximate()*math.Log10(n.Args[0].Approximate()) > mostDigits
}

// Approximate evaluates a constant in floating point; anything else gives NaN.
func (n *Node) Approximate() float64 {
	if n.Kind == Number {
		// A number out of range comes back as infinity, which is the answer wanted.
		value, _ := strconv.ParseFloat(n.Text, 64)
		return value
	}
	if n.Kind != Operation {
		return math.NaN()
	}
	left, right := n.Args[0].Approximate(), n.Args[1].Approximate()
	switch n.Text {
	case "+":
		return left + right
	case "-":
		return left - right
	case "*":
		return left * right
	case "/":
		return left / right
	case "^":
		return math.Pow(left, right)
	}
	return math.NaN()
}
