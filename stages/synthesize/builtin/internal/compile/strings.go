package compile

import (
	"fmt"
	"slices"
	"strings"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/python"
)

// isLooseTally reports whether a count of characters only has to stay within bounds, and so need not be drawn.
func (c *compiler) isLooseTally(ref spec.Ref) bool {
	if d := c.domains[ref]; ref.Aspect != spec.Count || len(d.Checks) > 0 || d.Residue != nil ||
		slices.Contains(c.tableOf(ref).conditioned(), ref) {
		return false
	}
	for other, d := range c.domains {
		if !c.constants[other] && slices.Contains(d.Refs(), ref) {
			return false
		}
	}
	return true
}

func (c *compiler) drawStrings(v *variable) {
	t, alphabet := v.loop.table, python.Quote(v.alphabet)
	p := c.poolOf(v)
	if t == c.root.table {
		text, _ := c.oneString(v)
		if p != nil {
			text = fmt.Sprintf("unrepeated_strings(rng, [%s], %s, %s)[0]", text, alphabet, c.memory(p))
		}
		c.file.Line("%s = %s", c.name(v.ref()), text)
		return
	}
	name := c.all[v.ref()]
	if !c.drawGrid(v) {
		text, refs := c.oneString(v)
		c.file.Line("%s = %s", name, c.column(t, text, refs))
	}
	if border, ok := c.samples[v.Name].border(); ok && c.plan.Cautious && strings.Contains(v.alphabet, border) && len(v.is)+len(v.tallies) == 0 {
		c.file.Line("%s = with_border(%s, %s)", name, name, python.Quote(border))
	}
	if len(v.quotas) > 0 {
		cells := spec.Integer(c.most(bounds.Times(t.rows, v.length)))
		c.file.Line("%s = rows_with_counts(rng, %s, %s, %s)", name, name, alphabet, c.quotaList(v.quotas, cells, python.Quote))
	}
	if v.is[spec.ZeroDiagonal] {
		c.file.Line("%s = zeroed_diagonal(%s)", name, name)
	}
	if v.is[spec.Symmetric] {
		c.file.Line("%s = mirrored_rows(%s)", name, name)
	}
	if p != nil {
		c.file.Line("%s = unrepeated_strings(rng, %s, %s, %s)", name, name, v.freeAlphabet(), c.memory(p))
	}
}

// freeAlphabet is what any part of a string may be drawn from without giving it a leading zero.
func (v *variable) freeAlphabet() string {
	if v.is[spec.NoLeadingZero] && v.letters() > 1 && (v.letters() > 2 || v.is[spec.Palindrome]) {
		return python.Quote(strings.ReplaceAll(v.alphabet, "0", ""))
	}
	return python.Quote(v.alphabet)
}

// oneString writes the string of one row, and lists what it depends on.
func (c *compiler) oneString(v *variable) (string, []spec.Ref) {
	length, alphabet := c.expr(v.length), python.Quote(v.alphabet)
	if v.is[spec.Palindrome] {
		length, alphabet = c.expr(bounds.Floor(bounds.Over(bounds.Shift(v.length, 1), spec.Integer(2)))), v.freeAlphabet()
	}
	refs := spec.Refs(v.length)
	part := Part{Shape: catalog.String, Size: c.most(v.length), Range: v.letters() - 1}
	cells := c.most(bounds.Times(v.loop.table.rows, v.length))
	var text string
	switch {
	case v.is[spec.Balanced]:
		text = c.brackets(v)
	case v.is[spec.DistinctLetters]:
		c.noteRandom(cells, part.Range)
		text = python.Call("unrepeated_letters", "rng", length, alphabet)
	default:
		function := c.choose(part, "uniform_string", v.ref())
		if function == "uniform_string" {
			c.noteRandom(cells, part.Range)
		}
		text = python.Call(function, "rng", length, alphabet)
	}
	if len(v.tallies) > 0 && !v.is[spec.Balanced] {
		var limits []limit
		for _, tally := range v.tallies {
			l := limit{tally.Text, tally, tally}
			if !c.constants[tally] && c.isLooseTally(tally) {
				l.least, l.most = c.domains[tally].Low(), c.domains[tally].High()
			}
			limits, refs = append(limits, l), append(refs, spec.Refs(l.least, l.most)...)
		}
		text = fmt.Sprintf(`"".join(with_counts(rng, %s, %s, %s))`, text, alphabet, c.quotaList(limits, v.length, python.Quote))
	}
	if other := strings.ReplaceAll(v.alphabet, "0", ""); v.is[spec.NoLeadingZero] && other != v.alphabet && other != "" {
		text = python.Call("without_leading_zero", text, python.Quote(string([]rune(other)[0])))
	}
	if v.is[spec.Palindrome] {
		text = python.Call("as_palindrome", text, c.expr(v.length))
	}
	return text, refs
}

func (c *compiler) brackets(v *variable) string {
	pairs := ""
	for _, pair := range []string{"()", "[]", "{}", "<>"} {
		if strings.Contains(v.alphabet, pair[:1]) && strings.Contains(v.alphabet, pair[1:]) {
			pairs += pair
		}
	}
	if pairs == "" {
		return python.Call("uniform_string", "rng", c.expr(v.length), python.Quote(strings.Trim(v.alphabet, "()[]{}<>")))
	}
	var deepest spec.Expr = spec.Integer(0)
	if share := []int64{2, 0, 4, 0, 3}[c.plan.Turn%5]; share > 0 && !c.plan.Uniform {
		c.note("deep_brackets", "recursion, and scans for the matching bracket", v.ref())
		deepest = bounds.Floor(bounds.Over(v.length, spec.Integer(share)))
	} else {
		c.noteRandom(c.most(v.length), 1)
	}
	return python.Call("balanced_brackets", "rng", c.expr(v.length), python.Quote(pairs), c.expr(deepest))
}

// drawGrid lets a construction fill rows of equal length over a few characters.
func (c *compiler) drawGrid(v *variable) bool {
	const mostLetters = 6
	t := v.loop.table
	if !t.flat || len(t.variables) > 1 || c.holdsCases(t) || bounds.Same(v.length, v.lenRef()) && !c.constants[v.lenRef()] ||
		c.varies(t, spec.Refs(v.length)) || len(v.tallies) > 0 || len(v.is) > 0 || c.poolOf(v) != nil || v.letters() > mostLetters {
		return false
	}
	floor, walls := v.floorAndWalls()
	if walls == "" {
		return false
	}
	grid, ok := c.construction(Part{Shape: catalog.Grid, Size: c.most(bounds.Times(t.rows, v.length)), Range: min(c.most(t.rows), c.most(v.length))}, v.ref())
	if ok {
		cells := python.Call(grid.ID, "rng", c.expr(t.rows), c.expr(v.length))
		c.file.Line("%s = painted_grid(%s, %s)", c.all[v.ref()], cells, python.Quote(floor+walls))
	}
	return ok
}

// floorAndWalls picks, by the usual conventions, the characters of open and of blocked cells.
// Characters whose number is limited are left to be placed later.
func (v *variable) floorAndWalls() (floor, wall string) {
	letters := slices.DeleteFunc(strings.Split(v.alphabet, ""), func(letter string) bool {
		return slices.ContainsFunc(v.quotas, func(l limit) bool { return l.most != nil && strings.Contains(l.kinds, letter) })
	})
	if len(letters) < 2 {
		return "", ""
	}
	take := func(usual string) string {
		i := max(0, slices.IndexFunc(letters, func(letter string) bool { return strings.Contains(usual, letter) }))
		letter := letters[i]
		letters = slices.Delete(letters, i, i+1)
		return letter
	}
	return take(".0"), take("#*X1")
}
