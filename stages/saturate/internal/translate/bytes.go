package translate

import (
	"math"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/spec"
)

const (
	// openWidth is assumed for a number that has no bound: that of the longest 64-bit integer.
	openWidth = 20
	// openDecimals is assumed for a real whose decimals have no bound.
	openDecimals = 15
)

// measureTokens finds the widest token of each field.
func (t *translator) measureTokens(maxBytes int64) {
	// Every field must find room, so none may take more than its share.
	share := max(maxBytes/int64(2*len(t.order)+1), openWidth)
	for _, f := range t.order {
		switch f.Type {
		case spec.Int:
			t.measureInteger(f, share)
		case spec.Real:
			f.width = t.realWidth(f)
		default:
			f.width = widest(f.tokens)
		}
	}
}

func widest(tokens []string) int64 {
	width := 0
	for _, token := range tokens {
		width = max(width, len(token))
	}
	return int64(width)
}

func (t *translator) measureInteger(f *field, share int64) {
	m := t.Model
	id := m.Intern(t.main.values[valueOf(f.Name)])
	if f.width = rangeWidth(m.Bounds(id)); f.width > share {
		largest := interval.Of(10).Pow(interval.Of(share - 1)).Sub(interval.One)
		if m.Try(id, interval.Range{Lo: largest.Neg(), Hi: largest}) {
			f.width, t.Clipped = share, true
		}
	}
}

func rangeWidth(r interval.Range) int64 {
	switch {
	case r.Finite():
		return max(r.Lo.Width(), r.Hi.Width())
	case r.Hi.Finite():
		return r.Hi.Width() + 1
	}
	return openWidth
}

// realWidth takes the widest constant that a real is compared with, and adds its sign and decimals.
func (t *translator) realWidth(f *field) int64 {
	digits, decimals := int64(0), int64(openDecimals)
	for _, rule := range f.rules {
		c, _ := t.spec.Rules[rule].Constraint.(spec.Compare)
		for _, sides := range [][2]spec.Expr{{c.Left, c.Right}, {c.Right, c.Left}} {
			bound, ok := sides[1].(spec.Num)
			if !ok {
				continue
			}
			size := interval.OfBig(bound.Value.Num()).Abs().CeilDiv(interval.OfBig(bound.Value.Denom()))
			if ref, _ := sides[0].(spec.Ref); ref.Aspect != spec.Decimals {
				digits = max(digits, size.Width())
			} else if limit, small := size.Int64(); small && (c.Relation == spec.Equal || c.Right == sides[1]) {
				decimals = limit
			}
		}
	}
	if digits == 0 {
		digits = openWidth
	}
	return int64(len("-.")) + digits + decimals
}

// MostBytes returns an upper estimate of the input's size, with every size at its upper bound.
func (p *Problem) MostBytes() interval.Int {
	m := meter{Problem: p, size: func(s model.Sum) model.Sum {
		return model.Sum{Const: interval.Min(p.Model.Range(s).Hi, interval.Of(math.MaxInt64))}
	}}
	return m.nodes(p.format).Const
}

// Bytes adds the same estimate to the model, as a node over the sizes.
func (p *Problem) Bytes() model.ID {
	m := meter{Problem: p, size: p.Model.Fold}
	return p.Model.Intern(m.nodes(p.format))
}

// meter walks the format in the order that numbers its loops.
type meter struct {
	*Problem
	size  func(model.Sum) model.Sum
	loops int
}

// nodes counts each token with the space or line break after it.
func (m *meter) nodes(nodes []spec.Node) model.Sum {
	var total model.Sum
	for _, node := range nodes {
		total = total.Plus(m.node(node))
	}
	return total
}

func (m *meter) node(node spec.Node) model.Sum {
	switch node := node.(type) {
	case spec.Line:
		size := m.nodes(node.Body)
		if m.Model.Range(size).Lo.Sign() <= 0 {
			size = size.Offset(1)
		}
		return size
	case spec.Repeat:
		return m.repeat(node)
	case spec.Literal:
		return model.Number(int64(len(node.Text)) + 1)
	case spec.Choice:
		var longest model.Sum
		for _, option := range node.Options {
			longest = m.Model.Apply(model.Max, longest, m.nodes(option.Body))
		}
		return longest.Offset(m.fields[node.Name].width + 1)
	case spec.Field:
		f := m.fields[node.Name]
		if f.measured && f.tokens == nil {
			return m.size(f.length).Scale(f.letterBytes()).Offset(1)
		}
		return model.Number(f.width + 1)
	}
	return model.Sum{}
}

func (m *meter) repeat(r spec.Repeat) model.Sum {
	count := m.size(m.counts[m.loops])
	m.loops++
	size := m.Model.Expand(m.nodes(r.Body), count)
	for _, token := range r.Sentinel {
		size = size.Offset(int64(len(token)) + 1)
	}
	return size
}

func (f *field) letterBytes() interval.Int {
	most := 1
	for _, letter := range f.alphabet {
		most = max(most, len(string(letter)))
	}
	return interval.Of(int64(most))
}
