// Package dataset reads programming problems from files, in Arrow batches.
package dataset

import (
	"fmt"
	"slices"
	"strings"
	"time"
)

// Limits assumed where the data has none.
const (
	DefaultTimeLimit   = 2 * time.Second
	DefaultMemoryLimit = 256 << 20
)

// Problem is one row of a dataset. Fields outside the Columns asked for are left empty.
type Problem struct {
	// ID is stable, and unique within a split even where names repeat.
	ID        string
	Name      string
	Split     string
	Statement string
	// Source is the judge, in lower case, such as "codeforces"; empty when unknown.
	Source string
	Tags   []string
	// Rating is Codeforces' rating; 0 when unknown.
	Rating int
	// Level is a named difficulty, such as APPS' "interview"; empty when unknown.
	Level string

	// Benchmark is the one whose own rules of grading apply; empty if there is none.
	Benchmark Benchmark
	// Function is what the tests of a call-based problem call. It is empty when programs read a text.
	Function string
	// StarterCode is the beginning of a program, given with the statement.
	StarterCode string
	// ImplicitImports is set where Python programs may use common modules without importing them, as APPS allows.
	ImplicitImports bool
	// Preamble is Python that the dataset runs before a program, which may use what it defines.
	Preamble string
	// Faults says which parts of the problem were damaged, and are left empty. The rest can be used.
	Faults []string

	// TimeLimit and MemoryLimit, in bytes, are 0 where the data has none.
	TimeLimit   time.Duration
	MemoryLimit int64
	// LimitRule says how to derive a TimeLimit that is 0. Its Factor is 0 if the data does not say.
	LimitRule LimitRule
	// InputFile and OutputFile are set when programs do not use the standard streams.
	InputFile, OutputFile string

	// Tests are in the order public, private, generated. The public ones are the statement's examples.
	Tests              []Test
	Solutions          []Solution
	IncorrectSolutions []Solution

	// JuryTests is set when the problem's authors wrote all the Tests, so that each is a valid input.
	JuryTests  bool
	Validators []Validator
	// Checker, if there is one, judges answers. It is read with the Validators.
	Checker *Checker
	// ManyAnswers is set when the data has a checker of its own, and Tolerance when it states an error allowed in reals.
	ManyAnswers bool
	Tolerance   float64

	Origin Origin
}

// Benchmark names a dataset that has a harness of its own.
type Benchmark string

// The benchmarks.
const (
	APPS          Benchmark = "apps"
	TACO          Benchmark = "taco"
	LeetCode      Benchmark = "leetcode"
	LiveCodeBench Benchmark = "livecodebench"
	HumanEval     Benchmark = "humaneval"
	MBPP          Benchmark = "mbpp"
)

// Checker is a program that judges an answer where several are right.
type Checker struct {
	Name     string
	Language Language
	Source   string
	Protocol CheckerProtocol
	// Arguments are an ICPC checker's flags.
	Arguments []string
}

// CheckerProtocol is the way in which a checker is given its files, and gives its verdict.
type CheckerProtocol string

// The protocols.
const (
	// ICPC is "checker INPUT EXPECTED FEEDBACK_DIR < ACTUAL", which exits with 42 to accept and 43 to refuse.
	ICPC CheckerProtocol = "icpc"
	// Testlib is "checker INPUT ACTUAL EXPECTED", which exits with 0 to accept, and 1 or 2 to refuse.
	Testlib CheckerProtocol = "testlib"
	// OpenR1 is "checker.py INPUT EXPECTED ACTUAL", which prints 1 or 100 to accept.
	OpenR1 CheckerProtocol = "open-r1"
)

// LimitRule makes a time limit of the slowest accepted run: that times Factor, rounded up to a multiple of Resolution.
type LimitRule struct {
	Factor     float64
	Resolution time.Duration
}

// Validator is a program that reads an input, and exits with 42 if it is valid.
type Validator struct {
	Name     string
	Language Language
	Source   string
	// ZeroAccepts is set where the status 0 may mean valid too, as with testlib.
	ZeroAccepts bool
	// Arguments has a list for each group of tests that differs in them, in the same order for all of a problem's validators.
	Arguments [][]string
}

// Unreadable reports whether loading gave nothing but the reason for that.
func (p Problem) Unreadable() bool { return p.Statement == "" && len(p.Faults) > 0 }

// AnyFunction is the Function of a problem that does not name it. A program then offers the first method of
// its class Solution, or else its last function.
const AnyFunction = "*"

// CallBased reports whether the tests call a function, and give no text to read.
func (p Problem) CallBased() bool { return p.Function != "" }

// Origin holds the columns that no stage needs, so that an export can keep them.
type Origin struct {
	// ContestID, Index and Points place the problem in a Codeforces contest.
	ContestID int64
	Index     string
	Points    float64
	// Translated is set when the statement is a translation of Untranslated.
	Translated   bool
	Untranslated string
	// URL is the problem's page at its judge.
	URL string
	// Package is the folder or zip of a problem that came as an ICPC package.
	Package string
}

// Columns selects the bulky parts of a Problem. The statement and the small fields are always read.
type Columns uint

// The parts that can be asked for.
const (
	PublicTests Columns = 1 << iota
	// HiddenTests are the private and the generated tests.
	HiddenTests
	Solutions
	IncorrectSolutions
	// Provenance is the Origin field.
	Provenance
	Validators

	StatementOnly Columns = 0
	Everything            = PublicTests | HiddenTests | Solutions | IncorrectSolutions | Provenance | Validators
)

// TestKind says where an official test came from.
type TestKind string

// The kinds of official tests.
const (
	Public  TestKind = "public"
	Private TestKind = "private"
	// Mutated tests are the dataset's generated_tests, made by mutating the others.
	Mutated TestKind = "generated"
)

// Test is an official test.
type Test struct {
	// ID is its kind and its position from 0 among those, such as "public-000".
	ID   string
	Kind TestKind
	// Name is its path in a package; empty elsewhere.
	Name string
	// In a call-based problem, Input has the arguments by position, one JSON value a line, and Output is the expected
	// JSON value, both digit for digit. A linked list is a list, and a binary tree a level-order list with nulls.
	Input, Output string
	// Wrapped is set where the data has Output as the one item of a list. That list may also be the answer itself.
	Wrapped bool
	// Unanswered is set where the data has only the input. Such a test can show the format, but judge no program.
	Unanswered bool
}

// HarnessMark starts the Input of a test that is code. It is run after the program, and its Output is true.
const HarnessMark = "#!harness\n"

// IsHarness reports whether the test is code, and has no arguments.
func (t Test) IsHarness() bool { return strings.HasPrefix(t.Input, HarnessMark) }

// Answered returns the problem without its unanswered tests.
func (p Problem) Answered() Problem {
	if unanswered := func(t Test) bool { return t.Unanswered }; slices.ContainsFunc(p.Tests, unanswered) {
		p.Tests = slices.DeleteFunc(slices.Clone(p.Tests), unanswered)
	}
	return p
}

func testID(kind TestKind, position int) string { return fmt.Sprintf("%s-%03d", kind, position) }

// Language is a solution's programming language.
type Language string

// The languages of the data.
const (
	UnknownLanguage Language = "unknown"
	Python2         Language = "python2"
	Python          Language = "python"
	CPP             Language = "cpp"
	Java            Language = "java"
	// Checktestdata is only for validators.
	Checktestdata Language = "checktestdata"
)

// What a package expects of its right solutions, and of those that are right but too slow.
const (
	Accepted = "accepted"
	TooSlow  = "time_limit_exceeded"
)

// Solution is a submitted program.
type Solution struct {
	// Index is its position in the dataset's list.
	Index int
	// Name and Expected are empty outside a package. Expected is the folder that ICPC packages have for it, such as "time_limit_exceeded".
	Name, Expected string
	Language       Language
	Source         string
}
