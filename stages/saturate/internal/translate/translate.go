// Package translate turns a spec into an integer model, and says which of its nodes should grow.
//
// A field that is read many times is one variable. For a size, every reading takes that value.
// For an element it is one representative reading, and rules that relate readings
// (order, distinctness, position) are stated on a few more, such as the first and the last.
package translate

import (
	"errors"
	"fmt"
	"slices"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/spec"
)

// ErrMalformed says that a spec uses a name that it lacks, or arithmetic that has no exact integer form.
var ErrMalformed = errors.New("malformed constraint")

// Role says when a quantity gets its turn to grow.
type Role int

// The roles.
const (
	// Size drives a count or a length.
	Size Role = iota
	// Scalar is read once in a case.
	Scalar
	// Element is read many times in a case.
	Element
)

// Quantity is something that a boundary gives a value to.
type Quantity struct {
	// Name is that of its setting, and Field that of the field that it comes from.
	Name, Field string
	Value       model.Sum
	Role        Role
}

// Problem is a spec as a model.
type Problem struct {
	Model      *model.Model
	Quantities []Quantity
	// Cases is the number of cases, if HasCases.
	Cases    model.ID
	HasCases bool
	Totals   []Total
	// Products are the pairs of nodes, rows first, whose product a rule or the input size may limit.
	Products [][2]model.ID
	// Clipped is set when an integer had to lose digits to fit the input size.
	Clipped bool

	format []spec.Node
	fields map[string]*field
	// counts holds each loop's count by its ID.
	counts map[int]model.Sum
}

type translator struct {
	*Problem
	spec  spec.Spec
	order []*field
	loops []spec.Repeat
	// casesLoop is the ID of the loop over cases, or -1.
	casesLoop int
	main      reading
	// filled holds the counts and lengths, which should not be 0 if they need not be.
	filled []model.Sum
	// stated holds the limited sums, vertices the vertex counts, and notNegative what each comparison says is so.
	stated      []statedSum
	vertices    []model.Sum
	notNegative []model.Sum
	err         error
}

// Translate builds the model of a spec, with a ration of work.
// It returns false if propagation alone refutes the rules.
func Translate(s spec.Spec, maxBytes int64, work int) (*Problem, bool, error) {
	t := translator{
		Problem: &Problem{Model: model.New(), format: s.Format, counts: map[int]model.Sum{}},
		spec:    s,
	}
	t.Model.Ration(work)
	if err := t.survey(); err != nil {
		return nil, false, err
	}
	t.declare()
	if t.err != nil {
		return nil, false, fmt.Errorf("in the format: %w", t.err)
	}
	for i, rule := range s.Rules {
		if t.apply(i); t.err != nil {
			return nil, false, fmt.Errorf("%s: %w", rule.Constraint, t.err)
		}
	}
	for _, bound := range s.BoundsOverTypes() {
		t.applyImplied(&t.main, bound)
	}
	t.applyChoices()
	if t.err != nil {
		return nil, false, t.err
	}
	if !t.Model.Tighten() {
		return nil, false, nil
	}
	t.limitPoints()
	t.preferFilled()
	t.linkDigits()
	t.findTotals()
	t.orderTotals()
	t.findProducts()
	if !t.Model.Propagate() {
		return nil, false, nil
	}
	t.measureTokens(maxBytes)
	return t.Problem, true, nil
}

// fail records the first fault, so that building an expression needs no error at each step.
func (t *translator) fail(format string, args ...any) {
	if t.err == nil {
		t.err = fmt.Errorf("%w: %s", ErrMalformed, fmt.Sprintf(format, args...))
	}
}

// preferFilled rules out empty repeats and strings where the rules let it. Otherwise
// "sum(n) <= 100" would not bound n, since there could be no cases.
func (t *translator) preferFilled() {
	m := t.Model
	for _, size := range t.filled {
		if r := m.Range(size); r.Lo.Sign() <= 0 && r.Hi.Sign() > 0 {
			id := m.Intern(size)
			if m.Propagate() {
				m.Try(id, interval.AtLeast(interval.One))
			}
		}
	}
	// Nothing bounds most repeats that have no count, and those run once.
	for _, q := range t.Quantities {
		if f := t.fields[q.Field]; q.Name == spec.CountName(f.Name) && !m.Range(q.Value).Hi.Finite() {
			m.Require(q.Value, interval.Point(m.Range(q.Value).Lo))
			m.Propagate()
		}
	}
}

// linkDigits ties the length of an integer to its value, where the rules bound both.
func (t *translator) linkDigits() {
	m := t.Model
	for _, f := range t.order {
		if f.Type != spec.Int || !f.measured {
			continue
		}
		value, length := t.main.values[valueOf(f.Name)], t.main.values[lengthOf(f.Name)]
		if !m.Range(value).Hi.Finite() || m.Range(value).Lo.Sign() < 0 {
			continue
		}
		if _, defined := t.lengthDefinition(f); !defined && !f.summed {
			// The value's own bound says how wide it is, so its length is no size of its own.
			f.measured = false
			t.Quantities[slices.IndexFunc(t.Quantities, func(q Quantity) bool { return q.Name == spec.LengthName(f.Name) })].Role = Element
		}
		power := m.Apply(model.Pow, model.Number(10), length.Offset(-1))
		m.RequireOrder(power, m.Apply(model.Max, value, model.Number(1)))
		m.RequireOrder(value.Offset(1), power.Scale(interval.Of(10)))
	}
}
