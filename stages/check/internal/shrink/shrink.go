// Package shrink makes a failing input small enough to read. It knows the format, so it removes whole records and keeps their counts right.
package shrink

import (
	"cmp"
	"context"
	"math/big"
	"slices"
	"strings"

	"stab/stages/spec"
)

const (
	// mostPieces is how finely a long repeat is cut up before it has become short.
	mostPieces = 32
	// mostLowered is the number of integers above which lowering each would take too long.
	mostLowered = 100
)

// Input returns the smallest input that it finds, before the context ends, for which fails holds.
// fails must also refuse what breaks the statement, since an edit keeps only the format.
func Input(ctx context.Context, s spec.Spec, input []byte, fails func([]byte) bool) []byte {
	if s.IsCall() {
		return arguments(ctx, input, fails)
	}
	root := parse(s, input)
	if root == nil {
		return input
	}
	all := edits(root)
	// The place in the list is kept after a success, as the edits before it have just failed.
	for i, misses := 0, 0; misses < len(all) && ctx.Err() == nil; {
		smaller := all[i%len(all)].apply(root)
		if tree := parse(s, smaller); tree != nil && len(smaller) <= len(input) && fails(smaller) {
			i %= len(all)
			input, root, all, misses = smaller, tree, edits(tree), 0
		} else {
			i, misses = i+1, misses+1
		}
	}
	return input
}

// edit gives a token another text, and cuts a stretch out of what that token counts.
type edit struct {
	// of is a token, or a repeat or a string that no token counts.
	of          *node
	token       string
	from, count int
}

// edits lists the cuts, the large ones first, and then the lower values.
func edits(root *node) (all []edit) {
	var owners, numbers []*node
	lengths := map[*node]int{}
	root.each(func(n *node) {
		if owner := cmp.Or(n.counter, n); n.length() > lengths[owner] {
			if lengths[owner] == 0 {
				owners = append(owners, owner)
			}
			lengths[owner] = n.length()
		}
		if n.isNumber {
			numbers = append(numbers, n)
		}
	})
	for _, owner := range owners {
		all = append(all, cuts(owner, lengths[owner])...)
	}
	slices.SortStableFunc(all, func(a, b edit) int { return b.count - a.count })
	for _, n := range numbers {
		if value, ok := spec.ParseDigits(n.token); ok && lengths[n] == 0 && len(numbers) <= mostLowered {
			all = append(all, lowerings(n, value)...)
		}
	}
	return all
}

func cuts(owner *node, length int) (all []edit) {
	for count := (length + 1) / 2; count >= max(1, length/mostPieces); count /= 2 {
		token := owner.token
		if value, ok := spec.ParseDigits(token); ok && owner.length() == 0 {
			token = value.Sub(value, big.NewInt(int64(count))).String()
		}
		for from := length - count; from >= 0; from -= count {
			all = append(all, edit{owner, token, from, count})
		}
	}
	return all
}

func lowerings(n *node, value *big.Int) (all []edit) {
	tenth, half := new(big.Int).Quo(value, big.NewInt(10)), new(big.Int).Quo(value, big.NewInt(2))
	lower := []*big.Int{new(big.Int), big.NewInt(1), tenth, half}
	if value.BitLen() <= 5 { // Steps of one would use up the time on a larger value.
		lower = append(lower, new(big.Int).Sub(value, big.NewInt(int64(value.Sign()))))
	}
	for _, to := range lower {
		if e := (edit{of: n, token: to.String()}); to.CmpAbs(value) < 0 && !slices.Contains(all, e) {
			all = append(all, e)
		}
	}
	return all
}

// apply writes an input out with the edit made.
func (e edit) apply(root *node) []byte {
	var text []byte
	var write func(*node)
	write = func(n *node) {
		token, parts := n.token, n.parts
		if n == e.of {
			token = e.token
		}
		if length := n.length(); e.count > 0 && length >= e.count && cmp.Or(n.counter, n) == e.of {
			if from := min(e.from, length-e.count); token != "" {
				token = token[:from] + token[from+e.count:]
			} else {
				parts = slices.Concat(parts[:from], parts[from+e.count:])
			}
		}
		if token != "" && len(text) > 0 && text[len(text)-1] != '\n' {
			text = append(text, ' ')
		}
		text = append(text, token...)
		for _, part := range parts {
			write(part)
		}
		switch f := n.format.(type) {
		case spec.Line:
			text = append(text, '\n')
		case spec.Repeat:
			if len(f.Sentinel) > 0 {
				text = append(text, strings.Join(f.Sentinel, " ")+"\n"...)
			}
		}
	}
	write(root)
	return text
}
