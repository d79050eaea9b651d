package spec

import (
	"errors"
	"fmt"
	"sync"
)

// Validator checks inputs against one Spec, in time linear in their size, apart from NoThreeCollinear.
// It is safe for concurrent use, though calls take turns.
type Validator struct {
	spec Spec
	mu   sync.Mutex
	plan *plan
	// arguments is empty unless inputs go to a function.
	arguments []placed
}

// NewValidator compiles s. It fails if the tree is malformed, or if a count or a rule uses a
// variable that does not exist, has the wrong type, or has no single value at that place.
func NewValidator(s Spec) (*Validator, error) {
	plan, err := compile(s)
	if err != nil {
		return nil, err
	}
	arguments, err := s.placeArguments()
	if err != nil {
		return nil, err
	}
	return &Validator{spec: s, plan: plan, arguments: arguments}, nil
}

// Check gives the verdict on an input. Tokens must be separated by single spaces;
// CRLF, blanks at the end of a line and blank lines at the end are allowed.
func (v *Validator) Check(input []byte) Verdict { return v.check(input, nil) }

func (v *Validator) check(input []byte, see func(*slot, int)) Verdict {
	if v.spec.Status == Unknown || len(v.spec.Format) == 0 {
		return Verdict{Unchecked, "the input format was not understood"}
	}
	if err := checkEncoding(input); err != nil {
		return Verdict{Invalid, err.Error()}
	}
	r := reader{input: input, strict: true, see: see}
	switch err := v.read(&r); {
	case err != nil:
		return Verdict{Invalid, err.Error()}
	case r.doubt != nil:
		return Verdict{Unchecked, r.doubt.Error()}
	case len(v.spec.Unread) == 1:
		return Verdict{Unchecked, "not understood: " + v.spec.Unread[0]}
	case len(v.spec.Unread) > 1:
		return Verdict{Unchecked, fmt.Sprintf("not understood: %s (and %d more)", v.spec.Unread[0], len(v.spec.Unread)-1)}
	case v.spec.Status != Confirmed:
		return Verdict{Unchecked, "no example confirms the input format"}
	}
	return Verdict{Validity: Valid}
}

// Observe reads an input and passes each variable's tokens to see, which may be nil. It returns
// the first *Fault. Unlike Check it allows any run of blanks between tokens, as examples often have.
func (v *Validator) Observe(input []byte, see func(name, token string)) error {
	r := reader{input: input}
	if see != nil {
		r.see = func(s *slot, _ int) { see(s.Name, string(s.now.token)) }
	}
	return v.read(&r)
}

func (v *Validator) read(r *reader) error {
	if len(v.arguments) == 0 {
		return v.readText(r)
	}
	call, err := newCallText(v.spec, v.arguments, r.input)
	if errors.Is(err, errUndecided) {
		r.doubt = err
		return nil
	} else if err != nil {
		return err
	}
	r.input = call.text()
	if err = v.readText(r); err != nil {
		r.fault.Line = call.argumentAt(r.fault.Line)
	}
	return err
}

func (v *Validator) readText(r *reader) error {
	v.mu.Lock()
	defer v.mu.Unlock()
	const leastHasty = 1 << 20
	if v.plan.hasty = v.plan.hasGraph && len(r.input) >= leastHasty; v.plan.hasty {
		if trial := *r; trial.run(v.plan) {
			*r = trial
			return nil
		}
		v.plan.hasty, r.see = false, nil
	}
	if r.run(v.plan) {
		return nil
	}
	return r.fault
}

// Fault is the first thing wrong with an input.
type Fault struct {
	// Line is 0 for a fault in the numbers and sizes of a function's arguments, which may span several.
	Line int
	// Rule is the position in Spec.Rules of the broken rule, or -1 if the input does not fit the format.
	Rule    int
	Problem string
}

func (f *Fault) Error() string {
	if f.Line == 0 {
		return f.Problem
	}
	return fmt.Sprintf("line %d: %s", f.Line, f.Problem)
}

// errUndecided marks a rule that could be neither shown to hold nor shown to be broken.
var errUndecided = errors.New("could not be checked")
