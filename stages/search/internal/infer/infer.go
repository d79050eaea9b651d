// Package infer proposes input formats from examples alone, for a statement that could not be read.
// Only a validator can tell whether one of them is right.
package infer

import (
	"cmp"
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"stab/stages/spec"
)

const (
	// mostBlocks and mostSteps bound the search, and mostFields a line whose tokens each get a name.
	mostBlocks, mostSteps, mostFields = 8, 3000, 8
)

// cursor is what is left of one example, and the integers that it has given so far.
type cursor struct {
	lines  [][]string
	values map[string]int
}

// draft is the beginning of a format.
type draft struct {
	format  []spec.Node
	cursors []cursor
	// counts are the integers that were read once, the latest first.
	counts []string
	names  int
}

// Formats returns those that fit all the examples, the ones with the fewest variables first.
func Formats(examples []spec.Example) [][]spec.Node {
	var plain draft
	for _, example := range examples {
		c := cursor{values: map[string]int{}}
		for line := range strings.Lines(strings.TrimRight(example.Input, " \r\n")) {
			c.lines = append(c.lines, strings.Fields(line))
		}
		plain.cursors = append(plain.cursors, c)
	}
	if len(examples) == 0 {
		return nil
	}
	found := plain.complete(examples, func(body []spec.Node) []spec.Node { return body })
	if cases, ok := plain.fixedLine(); ok && cases.names == 1 && len(cases.counts) == 1 {
		head, count := cases.format[0], spec.Ref{Name: cases.counts[0]}
		cases.format, cases.counts = nil, nil
		found = append(found, cases.complete(examples, func(body []spec.Node) []spec.Node {
			return []spec.Node{head, spec.Repeat{Count: count, Body: body}}
		})...)
	}
	slices.SortStableFunc(found, func(a, b []spec.Node) int { return cmp.Compare(len(spec.Variables(a)), len(spec.Variables(b))) })
	seen := map[string]bool{}
	return slices.DeleteFunc(found, func(format []spec.Node) bool {
		text := spec.FormatText(format)
		known := seen[text]
		seen[text] = true
		return known
	})
}

// complete extends a draft breadth first, and collects what fits the examples once it is wrapped.
func (d draft) complete(examples []spec.Example, wrap func([]spec.Node) []spec.Node) (found [][]spec.Node) {
	queue := d.extensions()
	for i := 0; i < min(len(queue), mostSteps); i++ {
		format := wrap(queue[i].format)
		reader, err := spec.NewValidator(spec.Spec{Status: spec.Guessed, Format: format})
		if err == nil && !slices.ContainsFunc(examples, func(e spec.Example) bool { return reader.Observe([]byte(e.Input), nil) != nil }) {
			found = append(found, format)
		} else if len(queue[i].format) < mostBlocks && len(queue) < mostSteps {
			queue = append(queue, queue[i].extensions()...)
		}
	}
	return found
}

// extensions adds one line or one repeat of lines, in every way that fits.
func (d draft) extensions() (all []draft) {
	once := slices.Repeat([]int{1}, len(d.cursors))
	for _, rows := range append(d.countExprs(), nil) {
		heights := once
		if rows != nil {
			heights = d.evaluate(rows)
		}
		if lines, next, ok := d.take(heights); ok {
			for _, shape := range d.shapes(lines, rows != nil) {
				all = append(all, next.add(shape, rows, lines))
			}
		}
	}
	return all
}

func (d draft) fixedLine() (draft, bool) {
	lines, next, ok := d.take(slices.Repeat([]int{1}, len(d.cursors)))
	if !ok || slices.ContainsFunc(lines, func(own [][]string) bool { return len(own[0]) != 1 }) {
		return d, false
	}
	return next.add(shape{fields: 1}, nil, lines), true
}

// countExprs lists what may count tokens or lines: an earlier integer, or something close to it.
func (d draft) countExprs() (all []spec.Expr) {
	for _, change := range []spec.Binary{{}, {Op: '-', Right: spec.Integer(1)}, {Op: '+', Right: spec.Integer(1)}, {Op: '*', Right: spec.Integer(2)}, {Op: '/', Right: spec.Integer(2)}} {
		for _, name := range d.counts {
			if change.Left = (spec.Ref{Name: name}); change.Op == 0 {
				all = append(all, change.Left)
			} else {
				all = append(all, change)
			}
		}
	}
	return all
}

// evaluate gives a count in each example. It is nil if one is no count, or if all are below 2, which explains nothing.
func (d draft) evaluate(count spec.Expr) (values []int) {
	for _, c := range d.cursors {
		value, err := spec.Eval(count, func(r spec.Ref) (*big.Rat, bool) { return big.NewRat(int64(c.values[r.Name]), 1), true })
		if err != nil || !value.IsInt() || value.Sign() < 0 || !value.Num().IsInt64() {
			return nil
		}
		values = append(values, int(value.Num().Int64()))
	}
	if slices.Max(values) < 2 {
		return nil
	}
	return values
}

// take returns the next lines of each example, and the draft after them.
func (d draft) take(heights []int) (lines [][][]string, next draft, ok bool) {
	next, next.cursors = d, slices.Clone(d.cursors)
	for i, height := range heights {
		if height > len(d.cursors[i].lines) {
			return nil, d, false
		}
		lines = append(lines, d.cursors[i].lines[:height])
		next.cursors[i].lines = d.cursors[i].lines[height:]
	}
	return lines, next, heights != nil
}

// shape is a line: some fields, and then perhaps an array. The last field counts that, if count is nil.
type shape struct {
	fields   int
	hasArray bool
	count    spec.Expr
}

// shapes lists those that all the lines have.
func (d draft) shapes(lines [][][]string, repeated bool) (found []shape) {
	try := func(s shape, width func(example int, line []string) int) {
		for i, own := range lines {
			if slices.ContainsFunc(own, func(line []string) bool { return len(line) != width(i, line) }) {
				return
			}
		}
		found = append(found, s)
	}
	for _, count := range d.countExprs() {
		// Pairs and triples are records far more often than they are short arrays.
		if widths := d.evaluate(count); widths != nil && (slices.Max(widths) > 3 || slices.Min(widths) < slices.Max(widths) || !repeated) {
			try(shape{hasArray: true, count: count}, func(example int, _ []string) int { return widths[example] })
		}
	}
	for fields := 0; fields <= mostFields; fields++ {
		if fields > 0 || !repeated {
			try(shape{fields: fields}, func(int, []string) int { return fields })
		}
		if longer := func(line []string) bool { return len(line) > fields+1 }; fields > 0 && slices.ContainsFunc(slices.Concat(lines...), longer) {
			try(shape{fields: fields, hasArray: true}, func(_ int, line []string) int {
				if count, err := strconv.Atoi(strings.Join(line[min(len(line), fields-1):min(len(line), fields)], "")); err == nil {
					return fields + count
				}
				return -1
			})
		}
	}
	return found
}

// add appends a line of that shape, repeated if rows is not nil.
func (d draft) add(s shape, rows spec.Expr, lines [][][]string) draft {
	all := slices.Concat(lines...)
	field := func(tokens func(line []string) []string) spec.Field {
		f := spec.Field{Name: fmt.Sprint("v", d.names+1), Type: spec.Int}
		d.names++
		for _, line := range all {
			for _, token := range tokens(line) {
				f.Type = widen(f.Type, token)
			}
		}
		return f
	}
	var line spec.Line
	d.cursors = slices.Clone(d.cursors)
	for place := range s.fields {
		f := field(func(line []string) []string { return line[place : place+1] })
		if line.Body = append(line.Body, f); s.hasArray && place == s.fields-1 {
			s.count = spec.Ref{Name: f.Name}
		}
		if rows == nil && f.Type == spec.Int {
			d.counts = slices.Concat([]string{f.Name}, d.counts)
			for i := range d.cursors {
				d.cursors[i].values = maps.Clone(d.cursors[i].values)
				d.cursors[i].values[f.Name], _ = strconv.Atoi(lines[i][0][place]) // One too large to hold counts nothing either way.
			}
		}
	}
	if s.hasArray {
		line.Body = append(line.Body, spec.Repeat{Count: s.count, Body: []spec.Node{field(func(line []string) []string { return line[s.fields:] })}})
	}
	var block spec.Node = line
	if rows != nil {
		block = spec.Repeat{Count: rows, Body: []spec.Node{line}}
	}
	d.format = append(slices.Clip(d.format), block)
	return d
}

// widen returns the narrowest type that holds a token too.
func widen(t spec.Type, token string) spec.Type {
	if value, ok := spec.ParseDigits(token); ok && value.String() == token {
		return t
	}
	whole, fraction, isReal := strings.Cut(strings.TrimPrefix(token, "-"), ".")
	if isReal && t != spec.Word && whole != "" && fraction != "" && strings.Trim(whole+fraction, "0123456789") == "" {
		return spec.Real
	}
	return spec.Word
}
