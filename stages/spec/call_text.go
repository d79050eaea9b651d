package spec

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// callText turns a function's arguments into the lines of its format.
type callText struct {
	spec Spec
	// texts has the lines of each node of the format, and owners the argument, from 1, that they came from.
	texts  [][]byte
	owners []int
	// tokens are the values of single fields, among them the sizes that are no argument.
	tokens map[string]string
	sizes  []foundSize
	// current is the argument at hand, from 1.
	current int
}

// foundSize is a length that an expression of the format must equal.
type foundSize struct {
	of       Expr
	length   int
	argument int
}

func newCallText(s Spec, arguments []placed, input []byte) (*callText, error) {
	c := &callText{spec: s, texts: make([][]byte, len(s.Format)), owners: make([]int, len(s.Format)), tokens: map[string]string{}}
	input = bytes.TrimRight(input, " \t\r\n")
	if given := bytes.Count(input, []byte("\n")) + min(1, len(input)); given != len(arguments) {
		problem := fmt.Sprintf("expected %d arguments, one JSON value a line, found %d", len(arguments), given)
		return nil, &Fault{Line: min(given, len(arguments)) + 1, Rule: -1, Problem: problem}
	}
	for i, line := range bytes.Split(input, []byte("\n")) {
		c.current = i + 1
		value, err := decodeJSON(line)
		if err == nil {
			err = c.add(arguments[i], value)
		}
		if err != nil {
			return nil, c.fault(fmt.Errorf("%s %w", arguments[i].Name, err))
		}
	}
	return c, c.settleSizes()
}

func (c *callText) fault(err error) error {
	if errors.Is(err, errUndecided) {
		return fmt.Errorf("line %d: %w", c.current, err)
	}
	return &Fault{Line: c.current, Rule: -1, Problem: err.Error()}
}

func decodeJSON(line []byte) (value any, err error) {
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.UseNumber()
	if err := decoder.Decode(&value); err != nil {
		return nil, fmt.Errorf("is not JSON: %w", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return nil, errors.New("is followed by more on its line")
	}
	return value, nil
}

func (c *callText) add(a placed, value any) (err error) {
	text := &c.texts[a.node]
	if a.Form == Single {
		token, err := c.appendToken(nil, a, a.fields[slices.IndexFunc(a.fields, func(f Field) bool { return f.Name == a.Field })], value)
		if c.tokens[a.Field] = string(token); len(a.fields) == 1 {
			c.owners[a.node] = c.current
		}
		return err
	}
	c.owners[a.node] = c.current
	items, err := asList(value)
	switch {
	case err != nil:
	case a.Form == Tree:
		c.owners[a.node+1] = c.current
		if items, c.texts[a.node+1], err = unfoldTree(items); err == nil {
			*text, err = c.appendRow(nil, a, items)
		}
	case a.rows == nil:
		*text, err = c.appendRow(nil, a, items)
	default:
		*text = []byte{}
		c.measure(a.rows, len(items))
		for i := 0; i < len(items) && err == nil; i++ {
			cells := items[i : i+1]
			if a.Form == Rows {
				cells, err = asList(items[i])
			}
			if err == nil {
				*text, err = c.appendRow(*text, a, cells)
			}
		}
	}
	return err
}

func asList(value any) ([]any, error) {
	items, ok := value.([]any)
	if !ok {
		return nil, misplaced(value, "a list")
	}
	return items, nil
}

func misplaced(value any, wanted string) error {
	text, _ := json.Marshal(value) // It came from JSON.
	return fmt.Errorf("has %.30s where %s is expected", text, wanted)
}

func (c *callText) measure(of Expr, length int) {
	if n := len(c.sizes); n == 0 || c.sizes[n-1].length != length || c.sizes[n-1].of.String() != of.String() {
		c.sizes = append(c.sizes, foundSize{of, length, c.current})
	}
}

func (c *callText) appendRow(text []byte, a placed, cells []any) (_ []byte, err error) {
	switch {
	case a.counted:
		text = append(strconv.AppendInt(text, int64(len(cells)), 10), ' ')
	case a.count != nil:
		c.measure(a.count, len(cells))
	case len(cells) != len(a.fields):
		return nil, fmt.Errorf("has a list of %d values where %d are expected", len(cells), len(a.fields))
	}
	for i, cell := range cells {
		if i > 0 {
			text = append(text, ' ')
		}
		if text, err = c.appendToken(text, a, a.fields[min(i, len(a.fields)-1)], cell); err != nil {
			return nil, err
		}
	}
	return append(text, '\n'), nil
}

func (c *callText) appendToken(text []byte, a placed, f Field, value any) ([]byte, error) {
	switch truth, isBool := value.(bool); {
	case a.Cells == Booleans && !isBool:
		return nil, misplaced(value, "true or false")
	case a.Cells == Booleans && truth:
		return append(text, '1'), nil
	case a.Cells == Booleans:
		return append(text, '0'), nil
	case f.Type == Word || f.Type == Text:
		s, err := asString(value, a.Cells)
		if err == nil {
			err = c.admit(f, s, len(a.fields) == 1 && a.count == nil)
		}
		return append(text, s...), err
	}
	number, ok := value.(json.Number)
	switch {
	case !ok:
		return nil, misplaced(value, "a number")
	case f.Type == Real && strings.ContainsAny(string(number), "eE"):
		real, err := number.Float64()
		return strconv.AppendFloat(text, real, 'f', -1, 64), err
	}
	return append(text, number...), nil
}

func asString(value any, cells Cells) (string, error) {
	if cells != Letters {
		s, ok := value.(string)
		if !ok {
			return "", misplaced(value, "a string")
		}
		return s, nil
	}
	items, err := asList(value)
	var joined strings.Builder
	for _, item := range items {
		letter, _ := item.(string)
		if utf8.RuneCountInString(letter) != 1 {
			return "", misplaced(item, "one character")
		}
		joined.WriteString(letter)
	}
	return joined.String(), err
}

// admit notes a string's length. It refuses a string whose blanks a line would lose or take for separators.
func (c *callText) admit(f Field, s string, alone bool) error {
	lost := strings.ContainsAny(s, "\n\r\t\x00") || s == "" && !alone ||
		strings.Contains(s, " ") && (f.Type == Word || strings.Contains(" "+s+" ", "  "))
	for _, rule := range c.spec.Rules {
		if field, length, ok := lengthEquation(rule.Constraint); ok && field == f.Name {
			c.measure(length, utf8.RuneCountInString(s))
		}
		if k, ok := rule.Constraint.(Alphabet); lost && ok && k.Name == f.Name && strings.Trim(s, k.Chars) != "" {
			return fmt.Errorf("has %s, with a character that is not among %q", excerpt(s), k.Chars)
		}
	}
	if lost {
		return fmt.Errorf("has %s, whose blanks %w", excerpt(s), errUndecided)
	}
	return nil
}

// settleSizes gives a value to each size that is no argument, and then checks every length.
func (c *callText) settleSizes() error {
	for _, found := range c.sizes {
		refs := slices.DeleteFunc(Refs(found.of), func(r Ref) bool { return c.tokens[r.Name] != "" })
		if len(refs) != 1 || refs[0].Aspect != Value {
			continue
		}
		// Counts are linear in their size, so two values show which one fits.
		name, at := refs[0].Name, [2]*big.Rat{}
		for i := range at {
			c.tokens[name] = strconv.Itoa(i)
			at[i], _ = c.eval(found.of)
		}
		if at[0] != nil && at[1] != nil && at[0].Cmp(at[1]) != 0 {
			size := new(big.Rat).Sub(big.NewRat(int64(found.length), 1), at[0])
			size.Quo(size, new(big.Rat).Sub(at[1], at[0]))
			c.tokens[name] = new(big.Int).Quo(size.Num(), size.Denom()).String()
		}
	}
	for _, found := range c.sizes {
		if wanted, err := c.eval(found.of); err == nil && wanted.Cmp(big.NewRat(int64(found.length), 1)) != 0 {
			c.current = found.argument
			return c.fault(fmt.Errorf("%s has a length of %d where %s is expected", c.spec.Arguments[c.current-1].Name, found.length, shown(found.of, wanted)))
		}
	}
	return nil
}

func shown(e Expr, value *big.Rat) string {
	if _, constant := e.(Num); constant {
		return e.String()
	}
	return e.String() + " = " + value.RatString()
}

func (c *callText) eval(e Expr) (*big.Rat, error) {
	return Eval(e, func(ref Ref) (*big.Rat, bool) {
		value, ok := ParseDigits(c.tokens[ref.Name])
		if !ok || ref.Aspect != Value {
			return nil, false
		}
		return new(big.Rat).SetInt(value), true
	})
}

// text joins the lines. A size that no length shows, as the width of a matrix without rows, is 0.
func (c *callText) text() []byte {
	for i, n := range c.spec.Format {
		if r, _ := rowOf(n); c.texts[i] == nil && r.fields != nil {
			tokens := make([]string, len(r.fields))
			for j, f := range r.fields {
				if token, known := c.tokens[f.Name]; known {
					tokens[j] = token
				} else {
					tokens[j] = "0"
				}
			}
			c.texts[i] = []byte(strings.Join(tokens, " ") + "\n")
		}
	}
	return bytes.Join(c.texts, nil)
}

// argumentAt gives the argument, from 1, that a line of the text came from, or 0 if it has several.
func (c *callText) argumentAt(line int) int {
	for i, text := range c.texts {
		if line -= bytes.Count(text, []byte("\n")); line <= 0 {
			return c.owners[i]
		}
	}
	return 0
}

// unfoldTree returns a level-order list's values from left to right, and a line with the children of each vertex.
func unfoldTree(slots []any) (values []any, lines []byte, err error) {
	var (
		nodes    []any
		children [][2]int
	)
	for place, value := range slots {
		if value == nil {
			continue
		}
		if place > 2*len(nodes) {
			return nil, nil, fmt.Errorf("has a node without a parent at index %d", place)
		}
		if nodes, children = append(nodes, value), append(children, [2]int{}); place > 0 {
			children[(place-1)/2][(place-1)%2] = len(nodes)
		}
	}
	lines = []byte{}
	for _, pair := range children {
		lines = fmt.Appendf(lines, "%d %d\n", pair[0], pair[1])
	}
	var above []int
	for vertex := min(1, len(nodes)); vertex > 0 || len(above) > 0; {
		if vertex > 0 {
			above, vertex = append(above, vertex), children[vertex-1][0]
			continue
		}
		vertex, above = above[len(above)-1], above[:len(above)-1]
		values, vertex = append(values, nodes[vertex-1]), children[vertex-1][1]
	}
	return values, lines, nil
}
