package compile

import (
	"math/big"
	"math/rand/v2"
	"slices"

	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/python"
)

// An aim is where in its range a value should lie.
type aim int

const (
	anywhere aim = iota
	top
	nearTop
	middle
	squareRoot
	nearBottom
	bottom
)

// nearShare is the part of a range, as in the Python helpers, that counts as near one end.
const nearShare = 16

var aimNotes = map[aim][2]string{
	top:        {"at_maximum", "loops whose length is a value"},
	nearTop:    {"near_maximum", "loops whose length is a value, without letting answers be remembered"},
	middle:     {"at_middle", "work that grows with both k and n - k"},
	squareRoot: {"at_square_root", "code that switches method between small and large values"},
	nearBottom: {"near_minimum", "scans that start at a value"},
	bottom:     {"at_minimum", "loops that start at a value or step by it"},
}

// The aims of each role, turn by turn.
var (
	valueAims     = []aim{nearTop, nearTop, top, middle, anywhere}
	startAims     = []aim{nearBottom, anywhere, bottom, anywhere, nearBottom}
	parameterAims = []aim{middle, top, squareRoot, bottom, anywhere}
	scaleAims     = []aim{top, top, nearTop, middle, nearTop}
)

// aimOf says where an unknown should lie, given the domains of its table.
func (c *compiler) aimOf(ref spec.Ref, domains map[spec.Ref]*bounds.Domain) aim {
	t := c.tableOf(ref)
	scalar := !t.flat && t.tag == nil && !c.hasChoice(t) && (t == c.root.table || t.host == c.root)
	isStart := slices.ContainsFunc(c.unknowns(t.variables), func(later spec.Ref) bool {
		return domains[later] != nil && bounds.Mentions(ref, domains[later].Lows...)
	})
	isParameter := len(spec.Refs(domains[ref].Highs...)) > 0
	schedule := valueAims
	isSize := ref.Aspect == spec.Len || slices.Contains(c.sizes(), ref) || c.isCeiling(ref)
	switch {
	case c.plan.Boundary.Index < 0 && (isSize || c.plan.Uniform || c.fillsBudget(ref) || c.onlyScalars()):
		return anywhere // With no boundary, nothing says how large to be.
	case isSize:
		return top
	case c.fillsBudget(ref) && (c.plan.Uniform || c.plan.Turn == 0):
		return top
	case c.fillsBudget(ref):
		return nearTop
	case c.plan.Uniform && t == c.root.table && !isStart && !isParameter && ref.Aspect == spec.Value:
		return top // a lone number with a bound of its own is the boundary
	case c.plan.Uniform || ref.Aspect == spec.Count || !scalar && c.mustDiffer(ref, domains):
		return anywhere
	case isStart:
		schedule = startAims
	case c.onlyScalars() && c.plan.Turn == 0:
		return top
	case c.plan.Turn == 1 && (c.onlyScalars() || t.flat && c.holdsCases(t)) && c.isLopsided(ref, domains):
		return anywhere
	case c.onlyScalars() && !isParameter:
		return nearTop
	case scalar && isParameter:
		schedule = parameterAims
	case scalar:
		schedule = scaleAims
	}
	return schedule[c.plan.Turn%len(schedule)]
}

// isLopsided reports whether an unknown is the last of several, and so the one to leave free beside large ones.
func (c *compiler) isLopsided(ref spec.Ref, domains map[spec.Ref]*bounds.Domain) bool {
	row := c.drawOrder(c.tableOf(ref))
	return len(row) > 1 && row[len(row)-1] == ref && !c.varies(c.tableOf(ref), spec.Refs(domains[ref].Lows...))
}

// mustDiffer reports whether an unknown is one of a pair such as u != v, which are best left far apart.
func (c *compiler) mustDiffer(ref spec.Ref, domains map[spec.Ref]*bounds.Domain) bool {
	return slices.ContainsFunc(c.unknowns(c.tableOf(ref).variables), func(other spec.Ref) bool {
		return domains[other] != nil && slices.ContainsFunc(domains[other].Checks, func(k spec.Compare) bool {
			refs := spec.Refs(k.Left, k.Right)
			return k.Relation == spec.NotEqual && len(refs) == 2 && slices.Contains(refs, ref)
		})
	})
}

func (c *compiler) noteAim(a aim, ref spec.Ref) {
	if note, ok := aimNotes[a]; ok && !c.plan.Uniform && ref.Aspect == spec.Value && !c.isCeiling(ref) {
		c.note(note[0], note[1], ref)
	}
}

// onlyScalars reports whether the input is a few numbers and nothing else.
func (c *compiler) onlyScalars() bool {
	return !slices.ContainsFunc(c.order, func(v *variable) bool { return v.isString || v.loop != c.root })
}

// holdsCases reports whether a table's rows are test cases, as opposed to the elements of one.
func (c *compiler) holdsCases(t *table) bool {
	count, ok := t.rows.(spec.Ref)
	if t.host != c.root || t.spread || len(c.root.table.variables) > 1 {
		return false
	}
	return !t.flat || ok && slices.Contains([]string{"t", "T", "tc", "TC", "q", "Q"}, count.Name) && len(c.tables) == 2
}

func (c *compiler) hasChoice(t *table) bool {
	return slices.ContainsFunc(t.variables, func(v *variable) bool { return v.isChoice })
}

// isCeiling reports whether an unknown bounds the values of an inner table from above.
func (c *compiler) isCeiling(ref spec.Ref) bool {
	depth := c.tableOf(ref).depth()
	for other, d := range c.domains {
		if t := c.tableOf(other); t.depth() > depth && !c.constants[other] &&
			(bounds.Mentions(ref, d.Highs...) && !bounds.Mentions(ref, d.Lows...) || slices.Contains(t.conditioned(), ref)) {
			return true
		}
	}
	return false
}

// fillsBudget reports whether an unknown is the last of a case that a sum over cases bounds, and so a size.
func (c *compiler) fillsBudget(ref spec.Ref) bool {
	t := c.tableOf(ref)
	if !c.holdsCases(t) {
		return false
	}
	budgeted := slices.DeleteFunc(c.unknowns(t.variables), func(r spec.Ref) bool { return !slices.Contains(c.budgeted, r) })
	return len(c.variables[ref.Name].sums) > 0 || len(budgeted) > 0 && budgeted[len(budgeted)-1] == ref
}

// python writes the value between two bounds.
func (a aim) python(low, high string) string {
	switch a {
	case top:
		return high
	case bottom:
		return low
	case middle:
		return "(" + low + " + " + high + ") // 2"
	case squareRoot:
		return python.Call("near_root", low, high)
	case nearTop:
		return python.Call("near_top", "rng", low, high)
	case nearBottom:
		return python.Call("near_bottom", "rng", low, high)
	default:
		return python.Call("anywhere", "rng", low, high)
	}
}

func (a aim) isRandom() bool { return a == anywhere || a == nearTop || a == nearBottom }

// offset returns how far the value lies above the bottom of a range that spans so much.
func (a aim) offset(rng *rand.Rand, span *big.Int) *big.Int {
	near := new(big.Int).Quo(span, big.NewInt(nearShare))
	switch a {
	case top:
		return span
	case bottom:
		return new(big.Int)
	case middle:
		return new(big.Int).Rsh(span, 1)
	case squareRoot:
		return new(big.Int).Sqrt(span)
	case nearTop:
		return new(big.Int).Sub(span, upTo(rng, near))
	case nearBottom:
		return upTo(rng, near)
	default:
		return upTo(rng, span)
	}
}

// upTo returns a random integer from 0 to most.
func upTo(rng *rand.Rand, most *big.Int) *big.Int {
	bytes := make([]byte, most.BitLen()/8+8)
	for i := range bytes {
		bytes[i] = byte(rng.Uint32())
	}
	n := new(big.Int).SetBytes(bytes)
	return n.Mod(n, new(big.Int).Add(most, big.NewInt(1)))
}
