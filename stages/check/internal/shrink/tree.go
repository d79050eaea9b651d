package shrink

import (
	"math/big"
	"slices"
	"strings"

	"stab/stages/spec"
)

// node is a part of one input: a token, a line or a repeat.
type node struct {
	token    string
	isNumber bool
	// parts are those of a line, or the passes of a repeat.
	parts  []*node
	format spec.Node
	// counter is the token that gives the number of a repeat's passes or of a string's characters, if one does.
	counter *node
}

type reading struct{ name, token string }

// parser arranges the tokens of an input by its format.
type parser struct {
	ahead  []reading
	latest map[string]*node
	// lengths gives, for a string, the variable that its length equals.
	lengths map[string]string
	failed  bool
}

// parse returns nil for an input that its tree does not give back.
func parse(s spec.Spec, input []byte) *node {
	p := &parser{latest: map[string]*node{}, lengths: map[string]string{}}
	reader, err := spec.NewValidator(s.Bare())
	if err != nil || reader.Observe(input, func(name, token string) { p.ahead = append(p.ahead, reading{name, token}) }) != nil {
		return nil
	}
	for _, rule := range s.Rules {
		if c, ok := rule.Constraint.(spec.Compare); ok && c.Relation == spec.Equal {
			refs := spec.Refs(c.Left, c.Right)
			if i := slices.IndexFunc(refs, func(r spec.Ref) bool { return r.Aspect == spec.Len }); i >= 0 && len(refs) == 2 {
				p.lengths[refs[i].Name] = refs[1-i].Name
			}
		}
	}
	root := p.sequence(s.Format)
	if p.failed || !slices.Equal(strings.Fields(string(edit{}.apply(root))), strings.Fields(string(input))) {
		return nil
	}
	return root
}

func (p *parser) sequence(format []spec.Node) *node {
	all := &node{}
	for _, part := range format {
		all.parts = append(all.parts, p.part(part))
	}
	return all
}

func (p *parser) part(format spec.Node) *node {
	n := &node{format: format}
	switch f := format.(type) {
	case spec.Line:
		n.parts = p.sequence(f.Body).parts
	case spec.Literal:
		n.token = f.Text
	case spec.Field:
		p.take(f.Name, n)
		n.isNumber, n.counter = f.Type == spec.Int, p.latest[p.lengths[f.Name]]
	case spec.Choice:
		p.take(f.Name, n)
		if i := slices.IndexFunc(f.Options, func(o spec.Option) bool { return o.Tag == n.token }); i >= 0 {
			n.parts = p.sequence(f.Options[i].Body).parts
		}
	case spec.Repeat:
		more := p.passes(f, n)
		for !p.failed && more() {
			n.parts = append(n.parts, p.sequence(f.Body))
		}
	}
	return n
}

func (p *parser) take(name string, into *node) {
	if p.failed = p.failed || len(p.ahead) == 0 || p.ahead[0].name != name; !p.failed {
		into.token, p.ahead, p.latest[name] = p.ahead[0].token, p.ahead[1:], into
	}
}

// passes returns the test for one more pass of a repeat, and notes its counter.
func (p *parser) passes(f spec.Repeat, n *node) func() bool {
	if f.Count == nil {
		variables := spec.Variables(f.Body)
		return func() bool { return len(variables) > 0 && len(p.ahead) > 0 && p.ahead[0].name == variables[0].Name }
	}
	count, err := spec.Eval(f.Count, func(ref spec.Ref) (*big.Rat, bool) {
		if n.counter = p.latest[ref.Name]; n.counter == nil || ref.Aspect != spec.Value {
			return nil, false
		}
		return new(big.Rat).SetString(n.counter.token)
	})
	p.failed = p.failed || err != nil
	return func() bool { return count.Cmp(big.NewRat(int64(len(n.parts)), 1)) > 0 }
}

// each visits a node and all within it, the outer ones first.
func (n *node) each(visit func(*node)) {
	visit(n)
	for _, part := range n.parts {
		part.each(visit)
	}
}

// length is the number of a repeat's passes or of a string's characters, and 0 for anything else.
func (n *node) length() int {
	switch n.format.(type) {
	case spec.Repeat:
		return len(n.parts)
	case spec.Field:
		if !n.isNumber || n.counter != nil {
			return len(n.token)
		}
	}
	return 0
}
