package spec

import (
	"errors"
	"fmt"
	"slices"
)

// Override returns s with a user's corrections, confirmed on the examples.
// Corrected constraints also replace what was unread: the user has read it.
func (s Spec) Override(user Spec, examples []Example) (Spec, error) {
	result := Spec{Status: Confirmed, Format: user.Format, Rules: user.Rules, Unread: user.Unread, Notes: []string{"corrected by an override"}}
	if user.Format == nil {
		result.Format = s.Format
	}
	if result.Arguments = user.Arguments; !user.IsCall() {
		result.Arguments = s.Arguments
	}
	switch {
	case user.Format == nil && user.Rules == nil:
		return Spec{}, errors.New("it has neither a format nor constraints")
	case result.Format == nil:
		return Spec{}, errors.New("it needs a format, since none was read from the statement")
	case user.Rules == nil:
		result.keepFitting(s)
	}
	v, err := NewValidator(result)
	if err != nil || len(examples) == 0 {
		return result, err
	}
	var fault *Fault
	if err := v.Confirm(examples); errors.As(err, &fault) {
		return Spec{}, fmt.Errorf("it rejects %w", err)
	} else if err != nil {
		result.Status, result.Notes = Guessed, append(result.Notes, err.Error())
	}
	return result, nil
}

// keepFitting takes over the rules of old that fit the new format. Everything else is unread,
// including the range of a variable that the statement's reading did not have.
func (s *Spec) keepFitting(old Spec) {
	s.Unread = slices.Concat(s.Unread, old.Unread)
	mentioned := map[string]bool{}
	for _, rule := range old.Rules {
		if _, err := compile(Spec{Format: s.Format, Rules: append(slices.Clip(s.Rules), rule)}); err != nil {
			s.Unread = append(s.Unread, rule.Constraint.String())
			continue
		}
		s.Rules = append(s.Rules, rule)
		for _, name := range Names(rule.Constraint) {
			mentioned[name] = true
		}
	}
	variables := Variables(s.Format)
	for _, v := range variables {
		mentioned[v.Choice] = true
	}
	for _, v := range variables {
		if !mentioned[v.Name] {
			s.Unread = append(s.Unread, "nothing bounds "+v.Name)
		}
	}
}
