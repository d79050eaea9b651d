package emit

import (
	"fmt"
	"slices"
	"strings"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/bounds"
	"stab/stages/synthesize/builtin/internal/constructions"
	"stab/stages/synthesize/builtin/internal/python"
	"stab/stages/synthesize/builtin/internal/tables"
)

func (e *emitter) drawStrings(v *tables.Variable) {
	t, alphabet := v.Loop.Table, python.Quote(v.Alphabet)
	p := e.PoolOf(v)
	if t == e.Root.Table {
		text, _ := e.oneString(v)
		if p != nil {
			text = fmt.Sprintf("unrepeated_strings(rng, [%s], %s, %s)[0]", text, alphabet, e.memory(p))
		}
		e.file.Line("%s = %s", e.name(v.Ref()), text)
		return
	}
	name := e.all[v.Ref()]
	if v.Copies != nil && !slices.Contains(v.Loop.Path(), v.Copies.Loop) {
		e.file.Line("%s = %s", name, e.copyOf(e.all[v.Copies.Ref()], v))
		return
	}
	isGrid := e.drawGrid(v)
	if !isGrid {
		text, refs := e.oneString(v)
		e.file.Line("%s = %s", name, e.column(t, text, refs))
	}
	if border, ok := e.Samples[v.Name].Border(); ok && e.Strategy.KeepBorder && strings.Contains(v.Alphabet, border) && len(v.Is)+len(v.Tallies) == 0 {
		e.file.Line("%s = with_border(%s, %s)", name, name, python.Quote(border))
	}
	if isGrid {
		e.placeFarMarks(v)
	}
	if len(v.Quotas) > 0 {
		cells := spec.Integer(e.Most(bounds.Times(t.Rows, v.Length)))
		e.file.Line("%s = rows_with_counts(rng, %s, %s, %s)", name, name, alphabet, e.quotaList(v.Quotas, cells, python.Quote))
	}
	e.writeGridCells(v)
	if v.Is[spec.ZeroDiagonal] {
		e.file.Line("%s = zeroed_diagonal(%s)", name, name)
	}
	if v.Is[spec.Symmetric] {
		e.file.Line("%s = mirrored_rows(%s)", name, name)
	}
	if p != nil {
		e.file.Line("%s = unrepeated_strings(rng, %s, %s, %s)", name, name, freeAlphabet(v), e.memory(p))
	}
}

func (e *emitter) writeGridCells(v *tables.Variable) {
	var cells []string
	for _, k := range v.GridCells {
		cells = append(cells, fmt.Sprintf("(%s, %s, %s)", e.expr(k.Row), e.expr(k.Column), python.Quote(k.Chars)))
	}
	var counted strings.Builder
	for _, l := range v.Quotas {
		counted.WriteString(l.Kinds)
	}
	if name := e.all[v.Ref()]; cells != nil {
		e.file.Line("%s = with_cells(%s, %s, %s)", name, name, python.List(cells...), python.Quote(counted.String()))
	}
}

// freeAlphabet is what any part of a string may be drawn from without giving it a leading zero.
func freeAlphabet(v *tables.Variable) string {
	if v.Is[spec.NoLeadingZero] && v.Letters() > 1 && (v.Letters() > 2 || v.Is[spec.Palindrome]) {
		return python.Quote(strings.ReplaceAll(v.Alphabet, "0", ""))
	}
	return python.Quote(v.Alphabet)
}

// oneString writes the string of one row, and lists what it depends on.
func (e *emitter) oneString(v *tables.Variable) (string, []spec.Ref) {
	if v.Copies != nil {
		return python.Call(`"".join`, e.copyOf(e.name(v.Copies.Ref()), v)), []spec.Ref{v.Copies.Ref()}
	}
	length, alphabet := e.expr(v.Length), python.Quote(v.Alphabet)
	if v.Is[spec.Palindrome] {
		length, alphabet = e.expr(bounds.Floor(bounds.Over(bounds.Shift(v.Length, 1), spec.Integer(2)))), freeAlphabet(v)
	}
	refs := spec.Refs(v.Length)
	part := constructions.Part{Shape: catalog.String, Size: e.Most(v.Length), Range: v.Letters() - 1}
	cells := e.Most(bounds.Times(v.Loop.Table.Rows, v.Length))
	var text string
	switch {
	case v.Is[spec.Balanced]:
		text = e.brackets(v)
	case v.Is[spec.DistinctLetters]:
		e.noteRandom(cells, part.Range)
		text = python.Call("unrepeated_letters", "rng", length, alphabet)
	default:
		function := e.choose(part, "uniform_string", v.Ref())
		if function == "uniform_string" {
			e.noteRandom(cells, part.Range)
		}
		text = python.Call(function, "rng", length, alphabet)
	}
	if v.Is[spec.NoEqualNeighbours] {
		text = python.Call("without_equal_neighbours", "rng", text, alphabet)
	}
	if len(v.Tallies) > 0 && !v.Is[spec.Balanced] {
		var limits []tables.Limit
		for _, tally := range v.Tallies {
			l := tables.Limit{Kinds: tally.Text, Least: tally, Most: tally}
			if !e.Constants[tally] && e.IsLooseTally(tally) {
				l.Least, l.Most = e.Domains[tally].Low(), e.Domains[tally].High()
			}
			limits, refs = append(limits, l), append(refs, spec.Refs(l.Least, l.Most)...)
		}
		text = fmt.Sprintf(`"".join(with_counts(rng, %s, %s, %s))`, text, alphabet, e.quotaList(limits, v.Length, python.Quote))
	}
	if other := strings.ReplaceAll(v.Alphabet, "0", ""); v.Is[spec.NoLeadingZero] && other != v.Alphabet && other != "" {
		text = python.Call("without_leading_zero", text, python.Quote(string([]rune(other)[0])))
	}
	if v.Is[spec.Palindrome] {
		text = python.Call("as_palindrome", text, e.expr(v.Length))
	}
	return text, refs
}

func (e *emitter) brackets(v *tables.Variable) string {
	pairs := ""
	for _, pair := range []string{"()", "[]", "{}", "<>"} {
		if strings.Contains(v.Alphabet, pair[:1]) && strings.Contains(v.Alphabet, pair[1:]) {
			pairs += pair
		}
	}
	if pairs == "" {
		return python.Call("uniform_string", "rng", e.expr(v.Length), python.Quote(strings.Trim(v.Alphabet, "()[]{}<>")))
	}
	var deepest spec.Expr = spec.Integer(0)
	if share := int64(e.Parameters.BracketShare); share > 0 {
		e.Note("deep_brackets", "recursion, and scans for the matching bracket", v.Ref())
		deepest = bounds.Floor(bounds.Over(v.Length, spec.Integer(share)))
	} else {
		e.noteRandom(e.Most(v.Length), 1)
	}
	return python.Call("balanced_brackets", "rng", e.expr(v.Length), python.Quote(pairs), e.expr(deepest))
}

// drawGrid lets a construction fill rows of equal length over a few characters.
func (e *emitter) drawGrid(v *tables.Variable) bool {
	const mostLetters = 6
	t := v.Loop.Table
	if !t.Flat || len(t.Variables) > 1 || v.Copies != nil || e.HoldsCases(t) || bounds.Same(v.Length, v.LenRef()) && !e.Constants[v.LenRef()] ||
		e.Varies(t, spec.Refs(v.Length)) || len(v.Tallies) > 0 || len(v.Is) > 0 || e.PoolOf(v) != nil || v.Letters() > mostLetters {
		return false
	}
	floor, walls := floorAndWalls(v)
	if walls == "" {
		return false
	}
	grid := e.Construction(constructions.Part{Shape: catalog.Grid, Size: e.Most(bounds.Times(t.Rows, v.Length)), Range: min(e.Most(t.Rows), e.Most(v.Length))}, v.Ref())
	if grid != nil {
		cells := python.Call(grid.ID, "rng", e.expr(t.Rows), e.expr(v.Length))
		e.file.Line("%s = painted_grid(%s, %s)", e.all[v.Ref()], cells, python.Quote(floor+walls))
	}
	return grid != nil
}

// floorAndWalls picks, by the usual conventions, the characters of open and of blocked cells.
// Characters whose number is limited are left to be placed later.
func floorAndWalls(v *tables.Variable) (floor, wall string) {
	letters := slices.DeleteFunc(strings.Split(v.Alphabet, ""), func(letter string) bool {
		return slices.ContainsFunc(v.Quotas, func(l tables.Limit) bool { return l.Most != nil && strings.Contains(l.Kinds, letter) })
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
