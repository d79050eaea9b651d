package generate

import (
	"context"
	"fmt"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/call"
	"stab/stages/internal/validators"
	"stab/stages/spec"
)

// Checker decides the validity of one problem's inputs: by its validators where it has any, and else by the reading of its statement.
type Checker struct {
	Reading *spec.Validator
	// Validators may be nil.
	Validators *validators.Set
	// Doubt is set when a test by the problem's own authors breaks the reading. Nothing is then claimed by that.
	Doubt string
	// openSize is set where a dataset's validator checks a function's types, and nobody has said how large an input may be.
	openSize string
}

// NewChecker also tries the reading on those of the problem's tests that its authors wrote.
func NewChecker(rules spec.Spec, set *validators.Set, p dataset.Problem) (Checker, error) {
	reading, err := spec.NewValidator(rules)
	c := Checker{Reading: reading, Validators: set}
	if len(p.Validators) > 0 {
		c.openSize = call.OpenSize(rules)
	}
	if err != nil || !p.JuryTests || rules.Status == spec.Unknown {
		return c, err
	}
	for _, test := range p.Tests {
		if fault := reading.Observe([]byte(test.Input), nil); fault != nil {
			c.Doubt = fmt.Sprintf("the statement may be misread, since the package's own %s breaks the reading: %v", test.Name, fault)
			break
		}
	}
	return c, nil
}

// Check gives the verdict on an input, and says who gave it: outputs.ByStatement or outputs.ByValidator.
func (c Checker) Check(ctx context.Context, input []byte) (verdict spec.Verdict, by string, err error) {
	return c.judge(ctx, input, c.Reading.Check(input))
}

// judge gives the last word to the validators, or else to the reading's verdict.
func (c Checker) judge(ctx context.Context, input []byte, verdict spec.Verdict) (_ spec.Verdict, by string, err error) {
	if c.Doubt != "" {
		verdict = spec.Verdict{Validity: spec.Unchecked, Reason: c.Doubt}
	}
	verdict, decided, err := c.Validators.Judge(ctx, input, verdict)
	if verdict.Validity == spec.Valid && c.openSize != "" {
		return spec.Verdict{Validity: spec.Unchecked, Reason: "not understood: " + c.openSize}, outputs.ByStatement, err
	}
	if decided {
		return verdict, outputs.ByValidator, err
	}
	return verdict, outputs.ByStatement, err
}

// Notes say what weakens the checker.
func (c Checker) Notes() (notes []string) {
	if c.Validators != nil {
		notes = append(notes, c.Validators.Unusable...)
	}
	if c.Doubt != "" {
		notes = append(notes, c.Doubt)
	}
	return notes
}
