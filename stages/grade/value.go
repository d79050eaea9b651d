package grade

import (
	"bytes"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"stab/dataset/pysource"
)

// A value of a call-based test is nil, a string, a *big.Int (as booleans are, in Python), a float64, or one of these.
type (
	list  []any
	tuple []any
	dict  map[key]any
	// other is a collection of another type, such as a set, with its items in a fixed order.
	other []any
	// opaque is a result that cannot be read. It equals nothing.
	opaque struct{}
)

// key is a dict's key as JSON writes it.
type key struct {
	text     string
	isString bool
}

// maxDepth keeps a program's result from exhausting the stack. Python gives up on deeper ones too.
const maxDepth = 1000

// expectedValue reads a test's output, which may hold NaN and Infinity.
func expectedValue(text []byte) any { return readValue(gjson.ParseBytes(text), false, 0) }

// returnedValue reads what the driver wrote, in which every object is a tag.
func returnedValue(text []byte) any { return readValue(gjson.ParseBytes(text), true, 0) }

func readValue(r gjson.Result, tagged bool, depth int) any {
	switch {
	case !r.Exists() || depth > maxDepth:
		return opaque{}
	case r.IsArray():
		items := list{}
		for _, item := range r.ForEach { // Array and Map would drop NaN and Infinity.
			items = append(items, readValue(item, tagged, depth+1))
		}
		return items
	case r.IsObject() && tagged:
		return readTag(r, depth)
	case r.IsObject():
		entries := dict{}
		for name, item := range r.ForEach {
			entries[key{name.Str, true}] = readValue(item, false, depth+1)
		}
		return entries
	case r.IsBool():
		return big.NewInt(r.Int())
	case r.Type == gjson.String:
		return r.Str
	case r.Type == gjson.Number:
		if integer, ok := new(big.Int).SetString(r.Raw, 10); ok {
			return integer
		}
		return r.Num
	}
	return nil
}

func readTag(r gjson.Result, depth int) any {
	if items, ok := readValue(r.Get("tuple"), true, depth).(list); ok {
		return tuple(items)
	}
	if items, ok := readValue(r.Get("other"), true, depth).(list); ok {
		return other(items)
	}
	pairs := r.Get("dict")
	if !pairs.IsArray() {
		return opaque{}
	}
	entries := dict{}
	for _, pair := range pairs.ForEach {
		k := key{text: pair.Get("0").Raw}
		if name := pair.Get("0"); name.Type == gjson.String {
			k = key{name.Str, true}
		}
		entries[k] = readValue(pair.Get("1"), true, depth+1)
	}
	return entries
}

// untagged returns what the driver wrote as plain JSON.
func untagged(text []byte) []byte { return appendUntagged(nil, gjson.ParseBytes(text), 0) }

func appendUntagged(out []byte, r gjson.Result, depth int) []byte {
	if r.Type != gjson.JSON || depth > maxDepth {
		return append(out, r.Raw...)
	}
	brackets, isDict := "[]", r.IsObject() && r.Get("dict").Exists()
	if r.IsObject() {
		if r = r.Get("*"); !r.IsArray() {
			return append(out, r.Raw...)
		}
	}
	if isDict {
		brackets = "{}"
	}
	out = append(out, brackets[0])
	for _, item := range r.ForEach {
		if isDict {
			out, item = append(out, pysource.Quote(item.Get("0").String())+":"...), item.Get("1")
		}
		out = append(appendUntagged(out, item, depth+1), ',')
	}
	return append(bytes.TrimSuffix(out, []byte(",")), brackets[1])
}

// equality is Python's ==, with two ways to loosen it.
type equality struct {
	// asJSON overlooks what JSON cannot tell apart: tuples from lists, keys from their text, and NaN from NaN.
	asJSON bool
	// tolerance applies where the expected number is a real.
	tolerance float64
}

func (e equality) holds(want, got any) bool {
	if items, isTuple := got.(tuple); isTuple && e.asJSON {
		got = list(items)
	}
	switch w := want.(type) {
	case nil, string:
		return want == got
	case list:
		g, ok := got.(list)
		for i := 0; ok && i < min(len(w), len(g)); i++ {
			ok = e.holds(w[i], g[i])
		}
		return ok && len(w) == len(g)
	case tuple:
		g, ok := got.(tuple)
		return ok && e.holds(list(w), list(g))
	case other:
		g, ok := got.(other)
		return ok && e.holds(list(w), list(g))
	case dict:
		g, ok := got.(dict)
		return ok && e.holdsForEntries(w, g)
	}
	return e.holdsForNumbers(want, got)
}

func (e equality) holdsForEntries(want, got dict) bool {
	matched := map[key]bool{}
	for k, item := range got {
		k.isString = k.isString || e.asJSON
		if wanted, ok := want[k]; !ok || !e.holds(wanted, item) {
			return false
		}
		matched[k] = true
	}
	return len(matched) == len(want) && len(got) == len(want)
}

func (e equality) holdsForNumbers(want, got any) bool {
	wantReal, isReal := want.(float64)
	if gotReal, ok := got.(float64); ok && math.IsNaN(gotReal) {
		return e.asJSON && math.IsNaN(wantReal)
	}
	w, g := exactly(want), exactly(got)
	if w == nil || g == nil {
		return false
	}
	near, _ := g.Float64()
	return w.Cmp(g) == 0 || isReal && e.tolerance > 0 && !w.IsInf() && math.Abs(near-wantReal) <= e.tolerance*max(1, math.Abs(wantReal))
}

// exactly returns nil for what is not a number.
func exactly(value any) *big.Float {
	switch v := value.(type) {
	case *big.Int:
		return new(big.Float).SetInt(v)
	case float64:
		if !math.IsNaN(v) {
			return big.NewFloat(v)
		}
	}
	return nil
}

// withIntegerKeys changes the keys of a dict to integers if they all read as such. Other values stay as they are.
func withIntegerKeys(value any) any {
	entries, ok := value.(dict)
	if !ok {
		return value
	}
	changed := dict{}
	for k, item := range entries {
		n, err := strconv.Atoi(strings.TrimSpace(k.text))
		if err != nil {
			return value
		}
		changed[key{text: strconv.Itoa(n)}] = item
	}
	return changed
}
