package rules

import (
	"cmp"
	"math"
	"slices"

	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

// readSubtasks takes the limits of the largest subtask, if the general rules lack some that it has.
// It takes all that this subtask demands: the largest limits of several together may fit none.
func (r *reader) readSubtasks() {
	if len(r.Subtasks) == 0 {
		return
	}
	general := r.extent()
	var (
		largest []prose.Sentence
		most    extent
	)
	allSum := len(r.Subtasks) > 1
	for _, sentences := range r.Subtasks {
		trial := reader{Statement: r.Statement, Layout: r.Layout, drafts: slices.Clone(r.drafts), alphabets: map[*layout.Variable]*alphabet{}}
		trial.readListed(sentences)
		e := trial.extent()
		e.unread = len(trial.unread)
		allSum = allSum && e.sums > general.sums
		if cmp.Or(cmp.Compare(e.bounded, most.bounded), cmp.Compare(e.digits, most.digits), cmp.Compare(most.unread, e.unread)) >= 0 {
			largest, most = sentences, e
		}
	}
	if most.bounded > general.bounded || allSum {
		r.readListed(largest)
		r.notes = append(r.notes, "Some limits are stated only for subtasks, so those of the largest are taken.")
	}
}

func (r *reader) readListed(sentences []prose.Sentence) {
	for i := range sentences {
		r.read(&sentences[i], len(r.Binding), listed)
	}
}

// extent measures what a set of rules allows.
type extent struct {
	// bounded counts the values with an upper bound, and sums the limits on totals.
	bounded, sums int
	// digits adds up the logarithms of the least constant that limits each thing.
	digits float64
	unread int
}

func (r *reader) extent() (e extent) {
	_, above := r.bounded()
	e.bounded = len(above)
	least := map[string]float64{}
	limit := func(thing string, bound spec.Expr) {
		if num, constant := bound.(spec.Num); constant {
			value, _ := num.Value.Float64()
			if known, ok := least[thing]; !ok || value < known {
				least[thing] = value
			}
		}
	}
	for _, d := range r.drafts {
		switch c := d.Constraint.(type) {
		case spec.Compare:
			if isRef(c.Left) && c.Relation != spec.NotEqual {
				limit(c.Left.String(), c.Right)
			}
		case spec.Total:
			if e.sums++; !c.AtLeast {
				limit("sum "+c.Of.String(), c.Bound)
			}
		}
	}
	for _, value := range least {
		e.digits += math.Round(1000 * math.Log10(min(max(value, 1), math.MaxFloat64))) // Whole numbers add up the same in any order.
	}
	return e
}
