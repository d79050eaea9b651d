package saturate

import (
	"slices"

	"stab/stages/saturate/internal/interval"
	"stab/stages/saturate/internal/model"
	"stab/stages/saturate/internal/translate"
)

// rankedTotal is a total and about the most that it can be, were it the only one to grow.
type rankedTotal struct {
	translate.Total
	ceiling interval.Int
}

// growSizes fixes a group's sizes: the total data, then the largest case, then each size.
func (p *planner) growSizes(g model.Group) {
	major, minor := p.rankTotals(g)
	var wholes, cases []model.Share
	for _, total := range major {
		wholes = append(wholes, model.Share{Node: total.Whole, Weight: total.ceiling})
		if !p.isCases(total.Case) {
			cases = append(cases, model.Share{Node: total.Case, Weight: total.ceiling})
		}
	}
	// A total within a hundredth of its best is full: one case of 199999 beats 64 of 3125.
	p.fill(g, wholes, roughly)
	p.fill(g, cases, p.precisionFor(cases))
	p.fill(g, p.byBounds(g, minor), roughly)
	sizes := slices.DeleteFunc(slices.Clone(p.nodes[translate.Size]), p.isCases)
	p.fill(g, p.byBounds(g, sizes), exactly)
	p.fill(g, p.byBounds(g, p.nodes[translate.Size]), exactly)
}

func (p *planner) isCases(id model.ID) bool { return p.HasCases && id == p.Cases }

// precisionFor spares a product the last hundredth of the size limit, which would decide its shape.
func (p *planner) precisionFor(shares []model.Share) precision {
	if p.capped && slices.ContainsFunc(shares, func(s model.Share) bool { return p.model.Node(s.Node).Op == model.Mul }) {
		return roughly
	}
	return exactly
}

// rankTotals picks the totals that count as the data, and returns the others' sizes in one case.
func (p *planner) rankTotals(g model.Group) (major []rankedTotal, minor []model.ID) {
	var totals []rankedTotal
	for _, total := range p.totals {
		if !g.Has(total.Whole) || p.isPartOfData(total) {
			continue
		}
		if ceiling := p.ceiling(g, total.Whole); ceiling.Sign() > 0 {
			totals = append(totals, rankedTotal{Total: total, ceiling: ceiling})
		}
	}
	weighty := slices.DeleteFunc(slices.Clone(totals), func(t rankedTotal) bool { return isIncidental(t, totals) })
	for _, total := range totals {
		covered := slices.ContainsFunc(weighty, func(other rankedTotal) bool {
			return total.Within(other.Total) && (other.Printed || !total.Printed || p.isCases(total.Whole))
		})
		switch {
		case !covered && !isIncidental(total, totals):
			major = append(major, total)
		case (!covered || total.Stated) && !p.isCases(total.Case):
			minor = append(minor, total.Case)
		}
	}
	return major, minor
}

// isIncidental reports whether a total is too slight to weigh against a sum over the cases. Headers and
// short arrays grow with the number of cases, and would otherwise trade one large case for many tiny ones.
func isIncidental(total rankedTotal, all []rankedTotal) bool {
	return !total.OverCases && slices.ContainsFunc(all, func(limited rankedTotal) bool {
		outweighs := total.Printed && len(total.Factors) > 1 && limited.ceiling.Mul(interval.Of(2)).Less(total.ceiling)
		return limited.OverCases && !outweighs
	})
}

// isPartOfData reports whether a total is sure to be covered by a larger one, and so needs no ceiling.
func (p *planner) isPartOfData(total translate.Total) bool {
	return !total.Stated && slices.ContainsFunc(p.totals, func(data translate.Total) bool {
		return data.Printed && data.OverCases && total.Within(data)
	})
}
