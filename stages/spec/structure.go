package spec

import (
	"fmt"
	"strconv"
	"strings"
)

// structure is a constraint on a whole array, list or grid, which lists its own variables.
type structure interface {
	Constraint
	names() []string
}

// Occurs bounds how often each value appears in the pool of the Names: occurs(c, least 2, most 2, from 1 to n).
// The degrees of a graph are the occurrences in the pool of both ends.
type Occurs struct {
	Names []string
	// Least and Most may each be nil.
	Least, Most Expr
	// From and To are the values that Least holds for. If they are nil, it holds for those that appear.
	From, To Expr
	Per      Scope
}

// Exists says that some reading passes a test: some(a != 0), or some(a = 1 and b = 2).
// Its Scope is that of a Total.
type Exists struct {
	Test []Compare
	Per  Scope
}

// Orientation is the way that a polygon's vertices go round.
type Orientation string

// The orientations. The zero Orientation is either.
const (
	Clockwise        Orientation = "clockwise"
	Counterclockwise Orientation = "counterclockwise"
)

// Convex says that each run of the Repeat around X and Y lists the distinct vertices of a convex polygon
// of positive area, in order: convex(x, y, strict, clockwise). Strict allows no vertex on the line through its neighbours.
type Convex struct {
	X, Y        string
	Strict      bool
	Orientation Orientation
	// OrConcave allows any polygon that does not cross or touch itself: polygon(x, y).
	OrConcave bool
}

// NoThreeCollinear says that the points of each run are distinct, and that no line holds three: no_three_collinear(x, y).
type NoThreeCollinear struct {
	X, Y string
}

// Rearranges says that an array or a string has the elements of an earlier one, in any order: rearranges(b, a).
type Rearranges struct {
	Name, Of string
}

// Membership says that the records of a Repeat change a set, and are legal only in the state that the earlier ones left:
// set(t, (x), add "1", remove "2", ask "3"). Type is the tag of a Choice, or a number or a word that acts as one.
// A record that adds needs its key to be absent, unless Multiset is set. One that removes or asks needs it to be present.
type Membership struct {
	Type             string
	Key              []string
	Add, Remove, Ask []string
	// Unordered takes the keys (u, v) and (v, u) as one.
	Multiset, Unordered bool
	// Initial names the variables of an earlier Repeat whose values the set starts with, written from (a). Otherwise it starts empty.
	Initial []string
}

// Reaches says that the edges lead from the vertex Source to Target, or to every vertex if that is nil:
// reaches(u, v, from 1 to n). It goes with a Graph on the same ends, and follows its directions.
type Reaches struct {
	From, To       string
	Source, Target Expr
}

// Children says that the i-th pass of a Repeat gives the children of vertex i in a binary tree whose root is vertex 1:
// children(l, r, n, none 0). None marks a missing child.
type Children struct {
	Left, Right string
	Vertices    Expr
	None        int
}

// Cell limits one character of a grid, counting from 1: cell(row, n, m, ".").
type Cell struct {
	Name        string
	Row, Column Expr
	Chars       string
}

// Kind implements Constraint.
func (Occurs) Kind() string { return "occurs" }

func (c Occurs) names() []string {
	return refNames(append([]string(nil), c.Names...), c.Least, c.Most, c.From, c.To)
}

func (c Occurs) String() string {
	return "occurs(" + strings.Join(c.Names, ", ") + optional(", least ", c.Least) + optional(", most ", c.Most) +
		optional(", from ", c.From) + optional(" to ", c.To) + ")" + c.Per.suffix()
}

func optional(label string, e Expr) string {
	if e == nil {
		return ""
	}
	return label + exprText(e)
}

func flagged(label string, set bool) string {
	if !set {
		return ""
	}
	return ", " + label
}

// Kind implements Constraint.
func (Exists) Kind() string { return "some" }

func (c Exists) names() []string { return refNames(nil, Sides(c.Test)...) }

func (c Exists) String() string {
	return "some(" + AnyOf{Alternatives: [][]Compare{c.Test}}.String() + ")" + c.Per.suffix()
}

// Kind implements Constraint.
func (c Convex) Kind() string {
	if c.OrConcave {
		return "polygon"
	}
	return "convex"
}

func (c Convex) names() []string { return []string{c.X, c.Y} }

func (c Convex) String() string {
	return c.Kind() + "(" + c.X + ", " + c.Y + flagged("strict", c.Strict) + flagged(string(c.Orientation), c.Orientation != "") + ")"
}

// Kind implements Constraint.
func (NoThreeCollinear) Kind() string { return "no_three_collinear" }

func (c NoThreeCollinear) names() []string { return []string{c.X, c.Y} }

func (c NoThreeCollinear) String() string { return c.Kind() + "(" + c.X + ", " + c.Y + ")" }

// Kind implements Constraint.
func (Rearranges) Kind() string { return "rearranges" }

func (c Rearranges) names() []string { return []string{c.Name, c.Of} }

func (c Rearranges) String() string { return c.Kind() + "(" + c.Name + ", " + c.Of + ")" }

// Kind implements Constraint.
func (Membership) Kind() string { return "membership" }

func (c Membership) names() []string { return append(append([]string{c.Type}, c.Key...), c.Initial...) }

func (c Membership) String() string {
	text := "set(" + c.Type + ", (" + strings.Join(c.Key, ", ") + ")"
	for i, tags := range [][]string{c.Add, c.Remove, c.Ask} {
		for _, tag := range tags {
			text += ", " + [...]string{"add", "remove", "ask"}[i] + " " + strconv.Quote(tag)
		}
	}
	return text + flagged("multiset", c.Multiset) + flagged("unordered", c.Unordered) +
		flagged("from ("+strings.Join(c.Initial, ", ")+")", len(c.Initial) > 0) + ")"
}

// Kind implements Constraint.
func (Reaches) Kind() string { return "reaches" }

func (c Reaches) names() []string { return refNames([]string{c.From, c.To}, c.Source, c.Target) }

func (c Reaches) String() string {
	return "reaches(" + c.From + ", " + c.To + optional(", from ", c.Source) + optional(" to ", c.Target) + ")"
}

// Kind implements Constraint.
func (Children) Kind() string { return "children" }

func (c Children) names() []string { return refNames([]string{c.Left, c.Right}, c.Vertices) }

func (c Children) String() string {
	return fmt.Sprintf("children(%s, %s, %s, none %d)", c.Left, c.Right, exprText(c.Vertices), c.None)
}

// Kind implements Constraint.
func (Cell) Kind() string { return "cell" }

func (c Cell) names() []string { return refNames([]string{c.Name}, c.Row, c.Column) }

func (c Cell) String() string {
	return fmt.Sprintf("cell(%s, %s, %s, %q)", c.Name, exprText(c.Row), exprText(c.Column), c.Chars)
}
