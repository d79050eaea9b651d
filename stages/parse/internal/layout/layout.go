// Package layout works out the input's format: it reads what the statement declares, line by line,
// and searches the possible arrangements for the cheapest one that fits the examples.
package layout

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// Layout is a format, with what the statement says of each variable.
type Layout struct {
	Format    []spec.Node
	Variables []*Variable
	// Spans are the parts of the text that were read as format.
	Spans []Span
	// Aliases are names that the text defines but the input does not hold, as m in |s| = m.
	Aliases map[string]spec.Expr
	// Doubts are the ways in which the format is less exact than the statement.
	Doubts []string
	Notes  []string
	// Guessed is set when only the examples gave the shape of some line.
	Guessed bool
	// Within, unless nil, limits names to those options of a Choice.
	Within []string

	powers map[string]spec.Expr
	// described is how many sentences the input section has.
	described int
	rebuild   func(shared map[string]string) (Layout, bool)
}

// Span is the tokens [From, To) of a sentence.
type Span struct {
	Sentence, From, To int
}

// Before reports whether s starts before other.
func (s Span) Before(other Span) bool {
	return s.Sentence < other.Sentence || s.Sentence == other.Sentence && s.From < other.From
}

// Field is a value as the statement declares it.
type Field struct {
	// Symbol is nil where the statement gives no name.
	Symbol *formula.Node
	// Type is empty where the examples must decide.
	Type spec.Type
	// Length is the stated number of characters, if any.
	Length *formula.Node
	// First is the subscript of an array's first element; nil if it is not shown.
	First *formula.Node
	// Noun is what the declaration calls it, such as "integer"; Counts is X in "the number of X", or "length" or "size".
	Noun, Counts string
	Declared     Span
	// shown is set when it comes from the examples, not from the text.
	shown bool
}

// Variable is a field's place in the format.
type Variable struct {
	Field
	Name string
	// Loops are the repeats around it, outermost first.
	Loops []*Loop
	// Line numbers the format's lines from 0.
	Line int
	// Tags is set on the variable of a Choice, and Choice on those in its options.
	Tags   []string
	Choice *Variable
	// Option is the tag of the option that it is in.
	Option string
	// Samples are its values in the examples.
	Samples []string
}

// Loop is a repeat.
type Loop struct {
	// Count is nil where the input gives none.
	Count spec.Expr
	// InLine is set for an array, and Cases for the repeat over test cases.
	InLine, Cases bool
}

// IsString reports whether the variable is a word or a line of text.
func (v *Variable) IsString() bool {
	return v.Tags == nil && (v.Type == spec.Word || v.Type == spec.Text)
}

// Innermost returns the closest repeat around the variable, or nil.
func (v *Variable) Innermost() *Loop {
	if len(v.Loops) == 0 {
		return nil
	}
	return v.Loops[len(v.Loops)-1]
}

// Repeated reports whether the variable has many values within one test case.
func (v *Variable) Repeated() bool { return len(v.Loops) > 0 && !v.Innermost().Cases }

// Read finds the format. Of the sentences, the first described are the input section,
// and the rest list constraints. The Format is nil if nothing is declared, or nothing fits the examples.
func Read(sentences []prose.Sentence, described int, story []prose.Sentence, examples []spec.Example) Layout {
	sentences = slices.Concat(sentences, boundsInStory(story))
	samples := splitExamples(examples)
	var last outline
	for _, read := range []func([]prose.Sentence, int) outline{readDiagram, readProse} {
		o := read(sentences, described)
		if size := o.size(); len(o.groups) == 0 || size > mostFields {
			continue
		}
		o.described = described
		o.takeMenu(story)
		if ending, at := findEnding(sentences[:described], samples); ending != nil {
			o.ending, o.spans = ending, append(o.spans, at)
			// The closing line is no part of a case.
			o.groups = slices.DeleteFunc(o.groups, func(g *group) bool { return g.at.Sentence == at.Sentence && g.unnamed() })
		}
		if reading, found := o.fitted(sentences, samples); found != nil {
			if l, ok := build(reading, found, samples, sentences, nil); ok {
				return l
			}
		}
		last = o
	}
	return last.rescued(sentences, samples)
}

// outline is what the text declares, before the examples have their say.
type outline struct {
	groups    []*group
	spans     []Span
	described int
	// ending is set when cases run until a sentinel or the end of the input.
	ending *block
}

// mostFields bounds the work on a text that declares without end.
const mostFields = 80

func (o *outline) size() int {
	size := 0
	for _, g := range o.groups {
		size += len(g.fields())
		for _, option := range g.options {
			size += len(option.items)
		}
	}
	return size
}

// group is a run of values that the text declares together.
type group struct {
	items []item
	// options is set when each line is one of several typed records.
	options []option
	join    joining
	// rows is the number of such lines. each is set when there are many, but the text does not say how many.
	rows *formula.Node
	each bool
	// opens is a block of lines that starts here.
	opens *block
	// inCase is set when the text places the group within a test case.
	inCase bool
	// vague is set when the text does not say how many values there are.
	vague bool
	// ofText and ofPairs are set when it speaks of their characters or calls them pairs, though it declares none.
	ofText, ofPairs bool
	// laterText is where its sentence next speaks of characters, or -1.
	laterText int
	at        Span
}

type joining int

const (
	newLine joining = iota
	sameLine
	eitherLine
)

// item is one value, or with array set a repeated tuple of values, or with options a typed record.
type item struct {
	fields []*Field
	array  bool
	// count is nil for an array whose length the text does not give.
	count   *formula.Node
	options []option
}

type option struct {
	tag   string
	items []item
	at    Span
}

// block is a repeat of whole lines.
type block struct {
	count    *formula.Node
	sentinel []string
	// wide blocks hold several lines; the others end with their first.
	wide, cases bool
}

// row is a line of a candidate format, and the blocks around it.
type row struct {
	blocks []*block
	items  []item
}

func scalar(f *Field) item { return item{fields: []*Field{f}} }

func (f *Field) label() string {
	if f.Symbol == nil {
		return ""
	}
	return f.Symbol.Label()
}

func (g *group) fields() []*Field {
	var fields []*Field
	for _, it := range g.items {
		fields = append(fields, it.fields...)
	}
	return fields
}

// unnamed reports whether the text names nothing in the group.
func (g *group) unnamed() bool {
	for _, f := range g.fields() {
		if f.Symbol != nil {
			return false
		}
	}
	return true
}
