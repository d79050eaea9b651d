package call

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stab/stages/spec"
)

// each is the index of a term that stands for all elements.
const each = -1

// term is a part of an argument as a statement names it: nums, nums[i], edges[i][0] or grid[0].length.
type term struct {
	*argument
	indices []int
	// running is the name of its first index that is no number, and step is 1 in nums[i + 1].
	running string
	step    int
	length  bool
}

const pathPattern = `[A-Za-z_]\w*(?:\[[^\[\]]*\])*(?:\.(?:length|size)\b(?:\(\))?)?`

var (
	pathParts    = regexp.MustCompile(`^(\w+)((?:\[[^\[\]]*\])*)(\.\w+(?:\(\))?)?$`)
	runningIndex = regexp.MustCompile(`^([a-z])(?: ?([-+]) ?1)?$`)
	labelList    = regexp.MustCompile(`\b(\w+)(\[[a-z]\])? ?==? ?[\[(](\w+(?:, ?\w+)+)[\])]`)
)

func (r *reader) term(path string) (t term, ok bool) {
	m := pathParts.FindStringSubmatch(path)
	if m == nil {
		return t, false
	}
	if place, isLabel := r.labels[m[1]]; isLabel {
		m = pathParts.FindStringSubmatch(place + m[2] + m[3])
	}
	if t.argument, t.length = r.argument(m[1]), m[3] != ""; t.argument == nil {
		return t, false
	}
	for index := range strings.FieldsFuncSeq(m[2], func(c rune) bool { return c == '[' || c == ']' }) {
		if number, err := strconv.Atoi(index); err == nil && number >= 0 {
			t.indices = append(t.indices, number)
			continue
		}
		running := runningIndex.FindStringSubmatch(index)
		// An argument or a size picks one element, and an index that recurs picks a diagonal.
		if running == nil || r.isSymbol(running[1]) || running[1] == t.running || running[2] != "" && t.running != "" {
			return t, false
		}
		if t.indices = append(t.indices, each); t.running == "" {
			t.running, t.step = running[1], map[string]int{"+": 1, "-": -1}[running[2]]
		}
	}
	return t, len(t.indices) <= t.levels() && (!t.length || len(t.indices) < t.levels())
}

// isSymbol reports whether a name is that of a number. Statements keep n and m for sizes.
func (r *reader) isSymbol(name string) bool {
	return r.argument(name) != nil || name == "n" || name == "m"
}

// findLabels reads the names of columns from "edges[i] = [ui, vi]" and "start = [x, y]".
func (r *reader) findLabels() {
	for _, m := range labelList.FindAllStringSubmatch(r.text.whole, -1) {
		a, labels := r.argument(m[1]), strings.Split(strings.ReplaceAll(m[3], " ", ""), ",")
		level := min(1, len(m[2]))
		if a == nil || a.depth != level+1 || a.isNodes || slices.ContainsFunc(labels, func(label string) bool {
			return !identifier.MatchString(label) || constants[strings.ToLower(label)] != ""
		}) ||
			slices.ContainsFunc(slices.Concat(a.lengthsAt(level)...), func(n int) bool { return n != len(labels) }) {
			continue
		}
		if a.labels == nil {
			for _, label := range labels {
				a.labels = append(a.labels, withoutIndex(label, m[2]))
			}
			r.sizes[sizeKey(a, level)] = spec.Integer(int64(len(labels)))
		}
		for column, label := range labels {
			if r.argument(label) == nil && r.labels[label] == "" {
				r.labels[label] = a.name + m[2] + "[" + strconv.Itoa(column) + "]"
			}
		}
	}
}

var subscripted = regexp.MustCompile(`\b([A-Za-z]{3,})(?:\[[ij]\]|\.length)`)

// findMisnomer takes the one list that the constraints name and the signature lacks for the one of which the reverse is true.
func (r *reader) findMisnomer() {
	listed := strings.Join(r.text.constraints, "\n")
	var strangers []string
	for _, m := range subscripted.FindAllStringSubmatch(listed, -1) {
		if r.argument(m[1]) == nil && r.labels[m[1]] == "" && !slices.Contains(strangers, m[1]) {
			strangers = append(strangers, m[1])
		}
	}
	unnamed := r.only(func(a *argument) bool { return a.levels() > 0 && !a.isNodes && !words(a.name).MatchString(listed) })
	if len(strangers) == 1 && len(unnamed) == 1 {
		r.labels[strangers[0]] = unnamed[0].name
	}
}

// withoutIndex makes "u" of "ui" and "u_i", given "[i]".
func withoutIndex(label, index string) string {
	if bare := strings.TrimSuffix(strings.TrimSuffix(label, strings.Trim(index, "[]")), "_"); identifier.MatchString(bare) {
		return bare
	}
	return label
}

// isValue reports whether a term is one number or one whole string.
func (t term) isValue() bool { return !t.length && len(t.indices) == t.depth }

// isCharacter reports whether a term is any character of a string.
func (t term) isCharacter() bool {
	return !t.length && t.isString() && len(t.indices) == t.depth+1 && t.indices[t.depth] == each
}

// columns gives the fields that a term reaches, unless it picks one row of many.
func (t term) columns() []string {
	for level, index := range t.indices[:min(len(t.indices), t.depth)] {
		switch isColumn := level == t.depth-1 && len(t.fields) > 1; {
		case index == each:
		case isColumn && index < len(t.fields):
			return t.fields[index : index+1]
		default:
			return nil
		}
	}
	return t.fields
}
