// Package call reads the statement of a problem whose programs are functions. From the signature and the
// list of constraints it builds the same format tree as parse does, and says which lines are which argument.
package call

import (
	"errors"
	"fmt"
	"slices"

	"stab/stages/spec"
)

// mostLines is many times the longest real list of constraints.
const mostLines = 200

// Problem is what is known of a function problem. Only the statement is needed.
type Problem struct {
	// Statement is plain text.
	Statement string
	// Function is its name, or empty, and StarterCode holds its signature unless the statement does.
	Function, StarterCode string
	// Examples have one JSON value a line.
	Examples []spec.Example
}

// Reading is what was read.
type Reading struct {
	Spec spec.Spec
	// Examples are those of the Problem or, without any, those printed in the statement.
	Examples  []spec.Example
	Sentences []spec.Sentence
}

// Read gives a Spec whose status is Unknown, with the reason in Unread, where the arguments cannot be described.
func Read(p Problem) Reading {
	text := split(p.Statement)
	signature, err := findSignature(p.StarterCode+"\n"+text.whole, p.Function)
	reading := Reading{Examples: p.Examples}
	printed, names := printedExamples(text.whole, signature)
	if len(reading.Examples) == 0 {
		reading.Examples = printed
	}
	if signature.name == "" && err == nil {
		signature = signatureOfNames(names, text.whole)
	}
	var arguments []*argument
	if err == nil {
		arguments, err = describe(signature, reading.Examples, text.whole)
	}
	if len(text.constraints) > mostLines {
		err = fmt.Errorf("it has more than %d constraints", mostLines)
	}
	if err == nil {
		// The story's sizes may belong to something else, which the examples then show.
		if reading.Spec, reading.Sentences, err = read(text, arguments, reading.Examples, true); err != nil {
			reading.Spec, reading.Sentences, err = read(text, arguments, reading.Examples, false)
		}
	}
	if err != nil {
		reading.Spec = spec.Spec{Status: spec.Unknown, Unread: []string{"The function's arguments were not understood: " + err.Error() + "."}}
		for _, p := range signature.parameters { // A model can still write their generators.
			if identifier.MatchString(p.name) {
				reading.Spec.Arguments = append(reading.Spec.Arguments, spec.Argument{Name: p.name, Field: p.name})
			}
		}
	}
	return reading
}

// reader holds one attempt at a statement.
type reader struct {
	text      statement
	arguments []*argument
	examples  []spec.Example
	// labels maps the statement's name for a column, such as "ui", to its place, such as "edges[i][0]".
	labels map[string]string
	// sizes maps a length or a symbol, such as "nums.length" or "n", to what it equals.
	sizes map[string]spec.Expr
	// uniform holds the inner lengths, such as "grid[].length", that are the same in every row.
	uniform map[string]bool
	// plain remembers the reworded lines.
	plain map[string]string
	// taken are the names of the format's fields.
	taken map[string]bool

	spec      spec.Spec
	sentences []spec.Sentence
	// source is the sentence at hand.
	source string
}

func read(text statement, described []*argument, examples []spec.Example, storySizes bool) (spec.Spec, []spec.Sentence, error) {
	r := &reader{
		text: text, examples: examples, plain: map[string]string{},
		labels: map[string]string{}, sizes: map[string]spec.Expr{}, uniform: map[string]bool{}, taken: map[string]bool{},
	}
	for _, a := range described {
		r.arguments = append(r.arguments, new(*a))
	}
	r.findLabels()
	r.findMisnomer()
	r.equateSizes()
	declarations := r.declarations()
	for _, d := range declarations {
		if found := r.sizesIn(d); storySizes {
			r.equateAll(found)
		} else if len(found) > 0 {
			r.spec.Unread = append(r.spec.Unread, d.sentence)
		}
	}
	r.layOut()
	r.spec.Status = spec.Guessed
	validator, err := spec.NewValidator(r.spec)
	if err != nil {
		return r.spec, nil, err
	}
	if err := validator.Confirm(examples); err == nil {
		r.spec.Status = spec.Confirmed
	} else if errors.As(err, new(*spec.Fault)) {
		return r.spec, nil, fmt.Errorf("they do not fit %w", err)
	}
	r.readConstraints()
	r.readStory(declarations)
	r.addGraphs()
	r.reportOpen()
	return r.spec, r.sentences, nil
}

// readConstraints takes the formulas first, since what the words say often depends on the bounds.
func (r *reader) readConstraints() {
	var worded []string
	for _, line := range r.text.constraints {
		if _, ok := r.parse(r.reworded(line), true); ok {
			r.account(line, r.readLine)
		} else {
			worded = append(worded, line)
		}
	}
	for _, line := range worded {
		r.account(line, r.readLine)
	}
}

// account reads a sentence, and records what became of it.
func (r *reader) account(sentence string, read func(string) bool) {
	r.source = sentence
	standing := spec.Understood
	switch {
	case harmless.MatchString(sentence):
		standing = spec.Harmless
	case !read(sentence):
		standing = spec.Unread
		r.leaveUnread(sentence)
	}
	r.sentences = append(r.sentences, spec.Sentence{Text: sentence, Standing: standing})
}

func (r *reader) leaveUnread(sentence string) {
	if !slices.Contains(r.spec.Unread, sentence) {
		r.spec.Unread = append(r.spec.Unread, sentence)
	}
}

// keeps reports whether some constraints fit the format, and every example keeps them.
func (r *reader) keeps(constraints ...spec.Constraint) bool {
	s := r.spec.Bare()
	for _, c := range constraints {
		s.Rules = append(s.Rules, spec.Rule{Constraint: c})
	}
	validator, err := spec.NewValidator(s)
	return err == nil && !slices.ContainsFunc(r.examples, func(e spec.Example) bool { return validator.Observe([]byte(e.Input), nil) != nil })
}

// add takes the constraints that the examples keep, and reports whether all do.
func (r *reader) add(constraints ...spec.Constraint) bool {
	all := true
	for _, c := range constraints {
		switch {
		case r.has(func(old spec.Constraint) bool { return old.String() == c.String() }):
		case r.keeps(c):
			r.spec.Rules = append(r.spec.Rules, spec.Rule{Constraint: c, Source: r.source})
		default:
			all = false
		}
	}
	return all
}

func (r *reader) has(match func(spec.Constraint) bool) bool {
	return slices.ContainsFunc(r.spec.Rules, func(rule spec.Rule) bool { return match(rule.Constraint) })
}

// every applies a test to all the items, without stopping at a failure. It fails on none.
func every[T any](items []T, test func(T) bool) bool {
	all := len(items) > 0
	for _, item := range items {
		all = test(item) && all
	}
	return all
}
