package spec

import "slices"

// Node is a part of the format tree: a Line, Repeat, Field, Literal or Choice.
// Above a Line there are only Repeats; below it there is no other Line.
type Node interface{ node() }

// Line is one line of input. With an empty Body it is a blank line.
type Line struct {
	Body []Node
}

// Repeat reads Body several times: whole lines, or tokens when it stands inside a Line.
// An array is a Repeat of one Field.
type Repeat struct {
	// Count is nil when the input does not give one. The repeat then ends at the
	// Sentinel, or without one at the end of its line or of the input.
	Count Expr
	// Sentinel is the tokens of the closing line, such as "0" and "0".
	Sentinel []string
	Body     []Node
}

// Field is one value. Its Name is the statement's, without a running index: a_i is a, x_1 is x1.
// Names are unique in a format, except that the options of one Choice may share them;
// a second variable that the statement also calls t is named t'.
type Field struct {
	Name string
	Type Type
}

// Literal is a token that is always the same.
type Literal struct {
	Text string
}

// Choice is a typed record, as in "1 x" or "2 l r": a tag, then that option's tokens.
// In constraints its Name stands for the tag, like that of a Word field.
type Choice struct {
	Name    string
	Options []Option
}

// Option is one form of a Choice.
type Option struct {
	Tag  string
	Body []Node
}

// Type is the kind of value that a Field holds.
type Type string

// The types of fields.
const (
	// Int is an integer of any size, without leading zeros or a plus sign.
	Int Type = "int"
	// Real is a decimal number.
	Real Type = "real"
	// Word is a token; a grid is a Repeat of Lines of one Word.
	// A Word that is alone on its line may be empty if a constraint allows length 0.
	Word Type = "word"
	// Text is the rest of the line, spaces included.
	Text Type = "text"
)

func (Line) node()    {}
func (Repeat) node()  {}
func (Field) node()   {}
func (Literal) node() {}
func (Choice) node()  {}

// Variable is a Field or Choice and its place in the tree.
type Variable struct {
	Field
	// Repeats are those around it, outermost first.
	Repeats []Loop
	// Choice names the Choice whose options hold the variable, if any, and Tags lists those options.
	Choice string
	Tags   []string
}

// Loop is a Repeat with an identity, so that variables can be told to share it.
type Loop struct {
	Repeat
	// ID numbers a format's Repeats from 0, in reading order.
	ID int
	// InLine is set for a Repeat inside a Line.
	InLine bool
}

// Variables lists a format's variables in reading order, each name once.
func Variables(format []Node) []Variable {
	var c variableCollector
	c.collect(format, Variable{}, false)
	return c.found
}

type variableCollector struct {
	found []Variable
	index map[string]int
	loops int
}

func (c *variableCollector) collect(nodes []Node, place Variable, inLine bool) {
	for _, n := range nodes {
		switch n := n.(type) {
		case Line:
			c.collect(n.Body, place, true)
		case Repeat:
			inner := place
			inner.Repeats = slices.Concat(place.Repeats, []Loop{{Repeat: n, ID: c.loops, InLine: inLine}})
			c.loops++
			c.collect(n.Body, inner, inLine)
		case Field:
			c.add(n, place)
		case Choice:
			c.add(Field{Name: n.Name, Type: Word}, place)
			for _, option := range n.Options {
				inner := place
				inner.Choice, inner.Tags = n.Name, []string{option.Tag}
				c.collect(option.Body, inner, inLine)
			}
		}
	}
}

func (c *variableCollector) add(f Field, place Variable) {
	if i, seen := c.index[f.Name]; seen {
		c.found[i].Tags = slices.Concat(c.found[i].Tags, place.Tags)
		return
	}
	if c.index == nil {
		c.index = map[string]int{}
	}
	c.index[f.Name] = len(c.found)
	place.Field = f
	c.found = append(c.found, place)
}

// Retyped returns a copy of a format in which a field has another type.
func Retyped(nodes []Node, name string, to Type) []Node {
	nodes = slices.Clone(nodes)
	for i, node := range nodes {
		switch n := node.(type) {
		case Line:
			nodes[i] = Line{Body: Retyped(n.Body, name, to)}
		case Repeat:
			n.Body = Retyped(n.Body, name, to)
			nodes[i] = n
		case Choice:
			n.Options = slices.Clone(n.Options)
			for j := range n.Options {
				n.Options[j].Body = Retyped(n.Options[j].Body, name, to)
			}
			nodes[i] = n
		case Field:
			if n.Name == name {
				nodes[i] = Field{Name: name, Type: to}
			}
		}
	}
	return nodes
}
