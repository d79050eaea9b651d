package parse

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"stab/stages/parse/internal/markup"
	"stab/stages/parse/internal/prose"
	"stab/stages/parse/internal/rules"
	"stab/stages/parse/internal/section"
	"stab/stages/spec"
)

type sign int

const (
	interactive sign = iota
	manyAnswers
)

const (
	printing = "print|output|return|display|report|give"
	answers  = "answer|solution|way|possibility|option|variant|output|one|such|possible|valid|correct|optimal|suitable"
)

var signs = new(prose.Table[sign]).
	Add(interactive, "interactive problem|task", "this is a interactive", "problem|task is interactive", "flush the|your? standard? output", "interactor").
	Add(manyAnswers,
		printing+" any|arbitrary|either|whichever", "if there is multiple|several|many ~ , ~ any of them|these|those",
		"any of them|these|those ~ accepted|do|fine|correct|printed",
		"any "+answers+" ~ accepted", "find any",
		"multiple|several|many possible|valid|correct|optimal|such|different* answer|solution ,|exist ~ any|one",
		"any one? will|would do", "answer|solution|output may|might|need|is not is|necessarily* unique", "more than one "+answers+" ~ any",
		"if there is multiple|several|many ~ you may|can choose|pick",
		"not has|need|required to minimize|minimise|maximize")

var (
	anyOrder = new(prose.Table[bool]).Add(true,
		printing+" ~ in any|arbitrary order", "may|can is printed|output|listed|given|returned in any|arbitrary order",
		"answer|result|output ~ may|can is in any|arbitrary order", "order of|in the? answer|result|output ~ not matter")
	// freeOrder may, in a story, be about the steps of a process.
	freeOrder = prose.Compile("order ~ not matter")
	// printedList is the long way round: "return a list of all the cells that ..., in any order".
	printedList, inAnyOrder = prose.Compile("print|output|return"), prose.Compile("in any|arbitrary order")
	stepWords               = prose.Words("operation move step perform apply visit")
)

// allowsAnyOrder reports whether a sentence frees the order of the output's items.
func allowsAnyOrder(s *prose.Sentence, inStory bool) bool {
	if _, _, ok := anyOrder.Find(s); ok {
		return true
	}
	_, free := freeOrder.Find(s)
	_, prints := printedList.At(s, 0)
	_, unordered := inAnyOrder.Find(s)
	return free && !inStory || prints && unordered && !s.Has(stepWords)
}

func readTask(text rules.Statement, parts section.Statement) spec.Task {
	task := spec.Task{Interactive: parts.Interaction}
	task.TimeLimit, task.MemoryLimit = resourceLimits(parts.Resources)
	for part, sentences := range [][]prose.Sentence{text.Legend, text.Binding, text.Remarks} {
		for i := range sentences {
			s := &sentences[i]
			if found, m, ok := signs.Find(s); ok {
				task.Interactive = task.Interactive || found == interactive && !s.Between(m.From-2, m.From, "not")
				task.ManyAnswers = task.ManyAnswers || found == manyAnswers && !isAboutSpelling(s, m) && !s.At(m.To).Is("order")
			}
			task.AnyOrder = task.AnyOrder || allowsAnyOrder(s, part == 0)
			task.FileIO = task.FileIO || namesFile(s.Text)
			if task.Tolerance == 0 {
				task.Tolerance = tolerance(s)
			}
		}
	}
	// Where the statement allows more than another order, a reordering settles nothing.
	task.AnyOrder, task.ManyAnswers = task.AnyOrder && !task.ManyAnswers, task.AnyOrder || task.ManyAnswers
	return task
}

// Limits returns the limits on time and on memory, in bytes, that a statement gives, or 0. It costs far less than Parse.
func Limits(statement string) (time.Duration, int64) {
	if len(statement) > mostBytes || !slices.ContainsFunc([]string{"e limit", "y limit", "Limit", "LIMIT", `\begin{problem}`}, func(mark string) bool { return strings.Contains(statement, mark) }) {
		return 0, 0
	}
	plain, _ := markup.Plain(section.Clean(statement)) // Parse reports a refusal.
	return resourceLimits(section.Split(section.Clean(plain)).Resources)
}

var resourceLimit = regexp.MustCompile(`(?i)limit\D*(\d{1,7}(?:\.\d+)?)[\s$]*(ms|millisec|s|[kmg]i?b|kilo|mega|mebi|giga)`)

// resourceLimits reads the first limit of each kind. Memory is in bytes.
func resourceLimits(lines string) (limit time.Duration, memory int64) {
	for _, m := range slices.Backward(resourceLimit.FindAllStringSubmatch(lines, -1)) {
		amount, _ := strconv.ParseFloat(m[1], 64) // The pattern allows only numbers.
		switch unit := strings.ToLower(m[2]); unit {
		case "s":
			limit = time.Duration(amount * float64(time.Second))
		case "ms", "millisec":
			limit = time.Duration(amount * float64(time.Millisecond))
		default:
			memory = int64(amount * float64(int64(1)<<(10*strings.IndexByte(" kmg", unit[0]))))
		}
	}
	return limit, memory
}

var spellingWords = prose.Words("case register letter")

// isAboutSpelling recognises "print any letter in any case".
func isAboutSpelling(s *prose.Sentence, m prose.Match) bool {
	return s.Find(spellingWords, m.To, m.To+1) >= 0 && s.Says("case")
}

func namesFile(text string) bool {
	return strings.Contains(text, "input.txt") || strings.Contains(text, "output.txt")
}

var (
	errorWords     = prose.Words("error precision accuracy differ difference tolerance accurate")
	precisionWords = prose.Words("error precision accuracy differ difference tolerance accurate least")
	answerWords    = prose.Words("answer output result accepted correct")
	decimalPlaces  = prose.Compile("# correct? digit|decimal|place|sign after|place|digit")
)

// tolerance reads the error that a sentence allows in real answers, or 0.
func tolerance(s *prose.Sentence) float64 {
	within := (s.Says("within") || s.Says("off")) && s.Has(answerWords)
	if !within && !s.Has(precisionWords) {
		return 0
	}
	for _, t := range s.Tokens {
		value := math.NaN()
		switch t.Kind {
		case prose.Relation:
			value = t.Chain.Terms[len(t.Chain.Terms)-1][0].Approximate()
		case prose.Math:
			value = t.Expr.Approximate()
			if flat := t.Expr.Args; t.Expr.Text == "-" && len(flat) == 2 && flat[0].Text == "10" { // 10^-6 without its markup
				value = math.Pow(10, -flat[1].Approximate())
			}
		}
		if 0 < value && value < 1 && (within || s.Has(errorWords)) {
			return rounded(value)
		}
	}
	if m, ok := decimalPlaces.Find(s); ok && s.Says("decimal") {
		if places, ok := m.Values[0].Int(); ok && places > 0 {
			return math.Pow10(-places)
		}
	}
	return 0
}

// rounded removes the error that math.Pow leaves in a power of ten.
func rounded(value float64) float64 {
	exact := math.Pow10(int(math.Round(math.Log10(value))))
	if math.Abs(value-exact) < exact*1e-9 {
		return exact
	}
	return value
}
