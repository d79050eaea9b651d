package results

import (
	"strings"

	"stab/outputs"
	"stab/stages/parse"
	"stab/stages/spec"
	"stab/stages/synthesize"
)

// AddReading adds the rows from which Reading gives it back.
func AddReading(rows *outputs.Batch, id string, reading parse.Result) {
	s, task := reading.Spec, reading.Task
	outputs.Formats.Add(rows, outputs.Format{
		ProblemID: id, Status: string(s.Status), Tree: outputs.Nullable(spec.FormatText(s.Format)),
		Unread: s.Unread, Notes: s.Notes, Spec: s.String(),
		Interactive: task.Interactive, FileIO: task.FileIO, ManyAnswers: task.ManyAnswers, AnyOrder: task.AnyOrder, Tolerance: outputs.Nullable(task.Tolerance),
	})
	for _, rule := range s.Rules {
		outputs.Constraints.Add(rows, outputs.Constraint{ProblemID: id, Kind: rule.Constraint.Kind(), Text: rule.Constraint.String(), Source: rule.Source})
	}
	for i, example := range reading.Examples {
		outputs.Examples.Add(rows, outputs.Example{ProblemID: id, Index: int64(i), Input: example.Input, Output: example.Output})
	}
}

// AddBoundary adds the rows of one boundary.
func AddBoundary(rows *outputs.Batch, id string, b spec.Boundary) {
	row := outputs.Boundary{ProblemID: id, Boundary: int64(b.Index), Name: b.Name, Solver: b.Solver, Capped: b.Capped}
	if len(b.Values) == 0 {
		outputs.Boundaries.Add(rows, row)
	}
	for _, setting := range b.Values {
		row.Field, row.Variable = setting.Variable, setting.Variable
		// A mark that only tells a variable from its namesake goes, unless the two would then clash.
		plain := strings.TrimRight(setting.Variable, "'")
		if _, taken := b.Value(plain); !taken {
			row.Variable = plain
		}
		row.Value, row.ValueText = nil, spec.Digits(setting.Value)
		if setting.Value.IsInt64() {
			row.Value = new(setting.Value.Int64())
		}
		outputs.Boundaries.Add(rows, row)
	}
}

// AddSynthesis adds a problem's specification, generators and calls to the model.
func AddSynthesis(rows *outputs.Batch, id string, result synthesize.Result) {
	if result.Specification != "" || len(result.MissingControls) > 0 {
		outputs.Specifications.Add(rows, outputs.Specification{
			ProblemID: id, Specification: result.Specification, MissingControls: result.MissingControls,
		})
	}
	for _, g := range result.Generators {
		row := outputs.Generator{
			ProblemID: id, TestID: g.TestID, Kind: string(g.Kind), Source: g.Source, Synthesizer: string(g.Synthesizer),
			Construction: outputs.Nullable(g.Construction), Scenario: outputs.Nullable(g.Scenario),
		}
		if g.Boundary != synthesize.NoBoundary {
			row.Boundary = new(int64(g.Boundary))
		}
		outputs.Generators.Add(rows, row)
	}
	for _, call := range result.Calls {
		outputs.LLMCalls.Add(rows, outputs.LLMCall{
			ProblemID: id, Model: call.Model, Attempt: int64(call.Attempt), Prompt: call.Prompt, Reply: call.Reply,
			PromptTokens: call.PromptTokens, CompletionTokens: call.CompletionTokens, LatencyMs: outputs.Milliseconds(call.Latency),
			Cached: call.Cached, Outcome: string(call.Outcome), Detail: outputs.Nullable(call.Detail), Requests: int64(call.Requests),
		})
	}
}
