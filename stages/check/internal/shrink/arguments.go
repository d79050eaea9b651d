package shrink

import (
	"bytes"
	"context"
	"encoding/json"
	"iter"
	"slices"
	"strconv"
)

// arguments is Input for a function, whose input has one JSON value a line.
func arguments(ctx context.Context, input []byte, fails func([]byte) bool) []byte {
	var values []any
	for decoder := json.NewDecoder(bytes.NewReader(input)); decoder.More(); {
		var value any
		if decoder.UseNumber(); decoder.Decode(&value) != nil {
			return input
		}
		values = append(values, value)
	}
	for shrunk := true; shrunk; {
		shrunk = false
		for smaller := range smallerCalls(values) {
			if ctx.Err() != nil {
				return input
			}
			if text := asLines(smaller); fails(text) {
				input, values, shrunk = text, smaller, true
				break
			}
		}
	}
	return input
}

func asLines(values []any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	for _, value := range values {
		_ = encoder.Encode(value) // It came from JSON.
	}
	return text.Bytes()
}

// smallerCalls first cuts all arguments of one length alike, since such lengths are often tied, and then changes one at a time.
func smallerCalls(values []any) iter.Seq[[]any] {
	return func(yield func([]any) bool) {
		for i, value := range values {
			whole := length(value)
			if slices.IndexFunc(values, func(other any) bool { return length(other) == whole }) < i {
				continue
			}
			for from, to := range stretches(whole) {
				smaller := slices.Clone(values)
				for j, other := range values {
					if length(other) == whole {
						smaller[j] = cut(other, from, to)
					} else if other == json.Number(strconv.Itoa(whole)) {
						smaller[j] = json.Number(strconv.Itoa(whole - to + from))
					}
				}
				if !yield(smaller) {
					return
				}
			}
		}
		within(values, yield)
	}
}

// within yields the list with one of its items made smaller. It reports whether more are wanted.
func within(items []any, yield func([]any) bool) bool {
	for i := 0; i < len(items) && len(items) <= mostLowered; i++ {
		replace := func(item any) bool { return yield(slices.Concat(items[:i], []any{item}, items[i+1:])) }
		for from, to := range stretches(length(items[i])) {
			if !replace(cut(items[i], from, to)) {
				return false
			}
		}
		switch item := items[i].(type) {
		case []any:
			if !within(item, func(list []any) bool { return replace(list) }) {
				return false
			}
		case json.Number:
			n, _ := item.Int64()
			for _, lower := range slices.Compact([]int64{0, 1, n / 2, n - min(max(n, -1), 1)}) {
				if max(lower, -lower) < max(n, -n) && !replace(json.Number(strconv.FormatInt(lower, 10))) {
					return false
				}
			}
		}
	}
	return true
}

// stretches yields halves, then quarters and so on.
func stretches(whole int) iter.Seq2[int, int] {
	return func(yield func(from, to int) bool) {
		for size := whole - whole/2; size > 0 && size*mostPieces >= whole; size /= 2 {
			for from := 0; from < whole; from += size {
				if !yield(from, min(whole, from+size)) {
					return
				}
			}
		}
	}
}

func length(value any) int {
	switch value := value.(type) {
	case []any:
		return len(value)
	case string:
		return len([]rune(value))
	}
	return 0
}

func cut(value any, from, to int) any {
	if text, ok := value.(string); ok {
		return string(slices.Delete([]rune(text), from, to))
	}
	items, _ := value.([]any)
	return append(append([]any{}, items[:from]...), items[to:]...)
}
