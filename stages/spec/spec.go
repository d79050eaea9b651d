// Package spec is the vocabulary that the stages share: expressions, constraints,
// the input-format tree, its readable text form, and the validator that walks it.
package spec

import (
	"fmt"
	"math/big"
	"strings"
	"time"
)

// Status says how far a format can be trusted.
type Status string

// The statuses of a format.
const (
	// Confirmed formats accept the examples, and reject them with a token removed or added.
	Confirmed Status = "confirmed"
	// Guessed formats come from the prose alone, or do not fit every example.
	Guessed Status = "guessed"
	// Unknown formats could not be read at all.
	Unknown Status = "unknown"
)

// Spec is what a statement says about its input.
type Spec struct {
	Status Status
	// Format is a list of Line and Repeat nodes.
	Format []Node
	// Arguments are set where the input goes to a function.
	Arguments []Argument
	Rules     []Rule
	// Unread holds what the statement demands of the input but Rules do not express.
	// While it is not empty, no input is called valid.
	Unread []string
	// Notes tell the user of liberties taken, such as reading 105 as a power.
	Notes []string
}

// Rule is a constraint and the sentence that it came from.
type Rule struct {
	Constraint Constraint
	Source     string
}

// Example is a sample input and its output.
type Example struct {
	Input, Output string
}

// Task is what a statement says about running and comparing programs.
type Task struct {
	Interactive bool
	// FileIO is set when programs use named files instead of the standard streams.
	FileIO bool
	// ManyAnswers is set when the statement accepts any of several outputs.
	ManyAnswers bool
	// AnyOrder is set when those outputs differ only in the order of their items.
	AnyOrder bool
	// Tolerance is the absolute or relative error allowed in reals; 0 when none is stated.
	Tolerance float64
	// TimeLimit and MemoryLimit, in bytes, are 0 when none is stated.
	TimeLimit   time.Duration
	MemoryLimit int64
}

// Names of boundaries.
const (
	Largest   = "largest"
	MostCases = "most_cases"
	Square    = "square"
	Wide      = "wide"
	Tall      = "tall"
	Half      = "half"
	// Modest keeps every number so small that a count which grows exponentially still fits in 32 bits.
	Modest = "modest"
	// AsExamples has no values for the sizes that the statement leaves open.
	AsExamples = "as_examples"
)

// Boundary is one way to be as large as the constraints allow.
// Every repetition of a variable, in every case, can take its value at once.
type Boundary struct {
	// Index 0 maximises the total data, then the largest case, then the values.
	Index  int       `json:"index"`
	Name   string    `json:"name"`
	Values []Setting `json:"values"`
	Solver string    `json:"-"`
	// Capped is set when the input size limit, not the statement, stopped the growth.
	Capped bool `json:"capped,omitempty"`
}

// Setting is the value that a boundary gives to an integer, or to a string's length.
type Setting struct {
	// Variable is a field's name, or LengthName of it.
	Variable string
	Value    *big.Int
}

// MarshalText writes "n=200000", as readers of JSON round large numbers.
func (s Setting) MarshalText() ([]byte, error) {
	return []byte(s.Variable + "=" + Digits(s.Value)), nil
}

// UnmarshalText reads what MarshalText writes.
func (s *Setting) UnmarshalText(text []byte) error {
	name, digits, _ := strings.Cut(string(text), "=")
	value, ok := ParseDigits(digits)
	if !ok {
		return fmt.Errorf("%s is not NAME=INTEGER", excerpt(text))
	}
	*s = Setting{name, value}
	return nil
}

// LengthName is the name under which a boundary holds the length of a string field.
func LengthName(field string) string { return "len_" + field }

// CountName is the name under which a boundary holds the count of a repeat that has none, given its first field.
func CountName(field string) string { return "count_" + field }

// SettingName is the name under which a boundary holds a value or a length.
func (e Ref) SettingName() string {
	if e.Aspect == Len {
		return LengthName(e.Name)
	}
	return e.Name
}

// Value returns the boundary's setting for a variable.
func (b Boundary) Value(variable string) (*big.Int, bool) {
	for _, s := range b.Values {
		if s.Variable == variable {
			return s.Value, true
		}
	}
	return nil, false
}

// Validity is the verdict on one input.
type Validity string

// The verdicts on an input.
const (
	// Valid means that the format is confirmed, every rule was understood, and all hold.
	Valid Validity = "valid"
	// Invalid means that a rule is broken or the input does not fit the format.
	Invalid Validity = "invalid"
	// Unchecked means that nothing is known to be broken, but not everything was understood.
	Unchecked Validity = "unchecked"
)

// Verdict is a validity and, unless that is Valid, its reason.
type Verdict struct {
	Validity Validity
	Reason   string
}

// Trial is what came of running a generator once.
type Trial struct {
	Input []byte
	// Fault is the traceback or the limit that stopped the generator; empty if it ran.
	Fault   string
	Verdict Verdict
	// By says who gave the verdict.
	By string
	// Fill is the input's size as a share of boundary 0's, or -1 when that is unknown.
	Fill float64
}

// Standing is what became of a sentence that speaks of the input.
type Standing string

// The standings.
const (
	// Understood sentences gave the format or rules, and demand nothing more.
	Understood Standing = "understood"
	// Harmless ones explain, allow or advise.
	Harmless Standing = "harmless"
	// Unread ones may demand something that no rule expresses.
	Unread Standing = "unread"
)

// Sentence is a sentence of a statement, and its Standing.
type Sentence struct {
	Text     string
	Standing Standing
}
