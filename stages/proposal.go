package stages

import (
	"context"
	"errors"
	"fmt"

	"stab/outputs"
	"stab/stages/internal/llm"
	"stab/stages/internal/proposal"
	"stab/stages/parse"
	"stab/stages/spec"
	"stab/stages/synthesize"
)

func (p *Pipeline) proposalRequest(statement string, examples []spec.Example) llm.Request {
	options := p.synthesis.options
	return llm.Request{Prompt: proposal.Prompt(statement, examples), MaxTokens: options.MaxTokens, Temperature: options.Temperature, Seed: p.Seed}
}

// Propose has the model write the format that the rules could not read, and takes it only if the examples confirm it.
// It returns the call that it made, if any. An error must stop the run.
func (p *Pipeline) Propose(ctx context.Context, statement string, reading *parse.Result) (*outputs.LLMCall, error) {
	if !p.UsesModel() || p.estimating || !proposal.Wanted(*reading) {
		return nil, nil
	}
	if err := p.OpenSynthesizer(ctx); err != nil {
		return nil, err
	}
	request := p.proposalRequest(statement, reading.Examples)
	reply, err := p.synthesis.options.Client.Chat(ctx, request)
	if llm.Stops(err) || ctx.Err() != nil {
		return nil, errors.Join(err, ctx.Err())
	}
	call := &outputs.LLMCall{
		Model: p.Model, Prompt: request.Prompt, Reply: reply.Text, PromptTokens: reply.PromptTokens, CompletionTokens: reply.CompletionTokens,
		LatencyMs: outputs.Milliseconds(reply.Latency), Cached: reply.Cached, Requests: int64(reply.Requests), Outcome: string(synthesize.Failed),
	}
	var proposed spec.Spec
	if err == nil {
		call.Outcome = "format_refused"
		proposed, err = proposal.Confirm(reply.Text, *reading)
	}
	if err != nil {
		call.Detail = new(err.Error())
	} else {
		call.Outcome, reading.Spec = "format_confirmed", proposed
	}
	return call, nil
}

// retryCalls is the Retry of parse, whose calls have no attempt number, or of synthesize. The replies that did come are cached.
func (p *Pipeline) retryCalls(ofParse bool) func(*outputs.Dir) ([]string, error) {
	return func(dir *outputs.Dir) (causes []string, err error) {
		failed := 0
		if p.UsesModel() {
			err = outputs.LLMCalls.Each(dir, func(c outputs.LLMCall) {
				if c.Outcome == string(synthesize.Failed) && (c.Attempt == 0) == ofParse {
					failed++
				}
			})
		}
		if failed > 0 && p.Overwrite && !p.IsShard() {
			causes = []string{fmt.Sprintf("%d calls to the model had failed", failed)}
		} else if failed > 0 {
			p.Say("warning: %d calls to the model have failed; --overwrite makes them again, and redoes the later stages", failed)
		}
		return causes, err
	}
}
