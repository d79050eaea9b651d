package model

import (
	"math"

	"stab/stages/saturate/internal/interval"
)

// Budget is the work that one model may take in all, in steps on 64-bit numbers.
// It is a count and not a time, so that the outcome is the same on every machine.
const Budget = 5_000_000

// Spent reports whether the model has used up its budget. From then on, propagation proves nothing.
func (m *Model) Spent() bool { return m.work > Budget }

// Ration leaves the model no more than the given work.
func (m *Model) Ration(work int) { m.work = max(m.work, Budget-work) }

func words(r interval.Range) int { return max(r.Lo.BitLen(), r.Hi.BitLen()) / 64 }

// cost weighs a step by the size of its numbers.
func cost(r interval.Range) int {
	if size := words(r); size > 0 {
		return 16 + size/2
	}
	return 1
}

// arithmeticCost charges for the operations that take more than linear time in the size of their numbers.
func arithmeticCost(op Op, a, b, result interval.Range) int {
	size := min(words(a), words(b))
	if op == Pow {
		size = words(result)
	}
	if size == 0 || op == Max || op == Min || op == Abs {
		return 0
	}
	return size * int(math.Sqrt(float64(size))) / 4
}

// costlyPower is the work from which a power is worth remembering.
const costlyPower = 100

// compute is Compute, charged to the budget.
func (m *Model) compute(op Op, a, b interval.Range) interval.Range {
	if m.Spent() {
		return interval.All
	}
	key := [2]interval.Range{a, b}
	if op == Pow && m.powers != nil {
		if power, known := m.powers[key]; known {
			return power
		}
	}
	result := Compute(op, a, b)
	spent := arithmeticCost(op, a, b, result)
	if m.work += spent; op == Pow && spent > costlyPower {
		if m.powers == nil {
			m.powers = map[[2]interval.Range]interval.Range{}
		}
		m.powers[key] = result
	}
	return result
}
