package synthesize

import (
	"encoding/json"
	"fmt"
	"strings"

	"stab/catalog"
	"stab/stages/spec"
)

// specification is the paper's structured generation specification.
type specification struct {
	ProblemID string `json:"problem_id"`
	Statement string `json:"statement"`
	// Example is set only where the statement does not show it.
	Example string `json:"example_input,omitempty"`
	// Arguments lists a function's parameters, with commas.
	Arguments string `json:"arguments,omitempty"`
	// TimeLimitMs is 0 if it is not known.
	TimeLimitMs int64               `json:"time_limit_ms,omitempty"`
	Constraints []string            `json:"constraints"`
	Boundaries  []boundarySpecified `json:"boundaries"`
	Scenarios   []scenarioSpecified `json:"scenarios"`
	Tests       int                 `json:"tests"`
}

type boundarySpecified struct {
	Index  int                `json:"index"`
	Name   string             `json:"name"`
	Capped bool               `json:"capped"`
	Values []settingSpecified `json:"values"`
}

type settingSpecified struct {
	Variable string `json:"variable"`
	// Value is text, as readers of JSON round large numbers.
	Value string `json:"value"`
}

type scenarioSpecified struct {
	ID              string                    `json:"id"`
	Description     string                    `json:"description"`
	Implementations []implementationSpecified `json:"implementations"`
}

type implementationSpecified struct {
	ID        string        `json:"id"`
	Name      string        `json:"name"`
	Class     catalog.Class `json:"class"`
	Principle string        `json:"principle"`
}

func (s *Synthesizer) specify(p Problem) specification {
	// The lists are never nil, so that the JSON has one shape.
	out := specification{
		ProblemID: p.ID, Statement: p.Statement, Example: unshownExample(p), Tests: s.options.Tests, TimeLimitMs: p.TimeLimit.Milliseconds(),
		Constraints: []string{}, Boundaries: []boundarySpecified{}, Scenarios: []scenarioSpecified{},
	}
	for _, a := range p.Spec.Arguments {
		out.Arguments = strings.TrimPrefix(out.Arguments+", "+a.Name, ", ")
	}
	if s.options.NoSaturator {
		p.Spec.Rules, p.Boundaries = nil, nil
	}
	for _, rule := range p.Spec.Rules {
		out.Constraints = append(out.Constraints, rule.Constraint.String())
	}
	for _, b := range p.Boundaries {
		out.Boundaries = append(out.Boundaries, specifyBoundary(b))
	}
	if s.options.Catalog == nil {
		return out
	}
	for _, id := range p.Scenarios {
		if scenario, ok := s.options.Catalog.Scenario(id); ok {
			out.Scenarios = append(out.Scenarios, specifyScenario(scenario))
		}
	}
	return out
}

func unshownExample(p Problem) string {
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") }
	if len(p.Examples) == 0 || strings.Contains(oneLine(p.Statement), oneLine(p.Examples[0].Input)) {
		return ""
	}
	return p.Examples[0].Input
}

func specifyBoundary(b spec.Boundary) boundarySpecified {
	values := make([]settingSpecified, len(b.Values))
	for i, setting := range b.Values {
		values[i] = settingSpecified{setting.Variable, spec.Digits(setting.Value)}
	}
	return boundarySpecified{b.Index, b.Name, b.Capped, values}
}

func specifyScenario(scenario catalog.Scenario) scenarioSpecified {
	implementations := make([]implementationSpecified, len(scenario.Implementations))
	for i, impl := range scenario.Implementations {
		implementations[i] = implementationSpecified{impl.ID, impl.Name, impl.Class, impl.Principle}
	}
	return scenarioSpecified{scenario.ID, scenario.Description, implementations}
}

func (s specification) json() (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(s); err != nil {
		return "", fmt.Errorf("writing the specification: %w", err)
	}
	return strings.TrimSpace(text.String()), nil
}
