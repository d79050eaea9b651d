package translate

import (
	"slices"

	"stab/stages/saturate/internal/model"
	"stab/stages/spec"
)

// Total is a product of sizes that measures some of the input, such as t * n * m.
type Total struct {
	// Whole covers all cases and Case one. They are the same where there are no cases.
	Whole, Case model.ID
	// Factors are those of Whole, outermost first.
	Factors []model.ID
	// Printed is set if it counts tokens or characters of the input.
	Printed bool
	// Stated is set if a rule limits it, and OverCases if that rule sums over the cases.
	Stated, OverCases bool
}

// Within reports whether t is a proper factor of other, as the rows of a grid are of its cells.
func (t Total) Within(other Total) bool {
	rest := slices.Clone(other.Factors)
	for _, factor := range t.Factors {
		i := slices.Index(rest, factor)
		if i < 0 {
			return false
		}
		rest = slices.Delete(rest, i, i+1)
	}
	return len(rest) > 0
}

// statedSum is a limited sum of sizes: each is added up over the innermost loops around field.
type statedSum struct {
	each  model.Sum
	field *field
	loops int
}

// maxSpread is the most totals that one field is split into.
const maxSpread = 16

func (t *translator) findTotals() {
	for _, f := range t.order {
		if sizes := t.readings(f, spec.WholeInput); f.measured && f.tokens == nil {
			t.addTotals(append(sizes, f.length), Total{Printed: true})
		} else {
			t.addTotals(sizes, Total{Printed: true})
		}
	}
	for _, s := range t.stated {
		overCases := t.HasCases && s.loops == s.field.depth()
		t.addTotals(append(t.readings(s.field, spec.WholeInput), s.each), Total{Stated: true, OverCases: overCases})
	}
	for _, vertices := range t.vertices {
		sizes := []model.Sum{vertices}
		if t.HasCases {
			sizes = []model.Sum{model.Of(t.Cases), vertices}
		}
		t.addTotals(sizes, Total{})
	}
}

// addTotals adds the leading terms of a product of sizes: t * (n + m - 1) gives t * n and t * m.
func (t *translator) addTotals(sizes []model.Sum, kind Total) {
	products := [][]model.ID{nil}
	for _, size := range sizes {
		parts := t.parts(size)
		if len(parts) == 0 {
			continue
		}
		var longer [][]model.ID
		for _, product := range products {
			for _, part := range parts {
				longer = append(longer, slices.Concat(product, t.Model.Factors(part)))
			}
		}
		products = longer[:min(len(longer), maxSpread)]
	}
	for _, factors := range products {
		if len(factors) > 0 {
			t.addTotal(factors, kind)
		}
	}
}

// parts returns the nodes that a size grows with. A difference such as n - k is a part of its own.
func (t *translator) parts(size model.Sum) []model.ID {
	if size.Subtracts() {
		return []model.ID{t.Model.Intern(size)}
	}
	var parts []model.ID
	for _, term := range size.Terms {
		parts = append(parts, term.Node)
	}
	return parts
}

func (t *translator) addTotal(factors []model.ID, total Total) {
	total.Whole = t.Model.Monomial(factors)
	if i := slices.IndexFunc(t.Totals, func(known Total) bool { return known.Whole == total.Whole }); i >= 0 {
		known := &t.Totals[i]
		known.Printed = known.Printed || total.Printed
		known.Stated = known.Stated || total.Stated
		known.OverCases = known.OverCases || total.OverCases
		return
	}
	total.Factors, total.Case = factors, total.Whole
	if t.HasCases && len(factors) > 1 && factors[0] == t.Cases {
		total.Case = t.Model.Monomial(factors[1:])
	}
	t.Totals = append(t.Totals, total)
}

// orderTotals repeats for all cases what rules say of one: k <= n gives t * k <= t * n.
// It is implied, but a search would have to find it out for each t.
func (t *translator) orderTotals() {
	if !t.HasCases {
		return
	}
	for _, each := range t.notNegative {
		hasTotals := !slices.ContainsFunc(each.Terms, func(term model.Term) bool {
			return !slices.ContainsFunc(t.Totals, func(total Total) bool { return total.Case == term.Node && total.Whole != term.Node })
		})
		if len(each.Terms) < 2 || !hasTotals {
			continue
		}
		all := model.Of(t.Cases).Scale(each.Const)
		for _, term := range each.Terms {
			all = all.Plus(t.times(model.Of(term.Node), model.Of(t.Cases)).Scale(term.Factor))
		}
		t.Model.RequireOrder(model.Sum{}, all)
	}
}

// findProducts lists the pairs of quantities that are multiplied, the sides of the data first.
func (t *translator) findProducts() {
	for _, total := range t.Totals {
		t.addProduct(total.Factors)
	}
	for _, s := range t.notNegative {
		for _, term := range s.Terms {
			if t.Model.Node(term.Node).Op == model.Mul {
				t.addProduct(t.Model.Factors(term.Node))
			}
		}
	}
}

func (t *translator) addProduct(factors []model.ID) {
	if len(factors) < 2 {
		return
	}
	sides := slices.DeleteFunc(slices.Compact(slices.Clone(factors)), func(id model.ID) bool {
		return t.HasCases && id == t.Cases || !slices.ContainsFunc(t.Quantities, func(q Quantity) bool {
			node, ok := q.Value.Single()
			return ok && node == id && q.Role != Element
		})
	})
	if len(sides) >= 2 {
		t.Products = append(t.Products, [2]model.ID{sides[0], sides[1]})
	}
}
