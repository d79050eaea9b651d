package stages

import (
	"context"
	"errors"

	"stab/outputs"
	"stab/stages/internal/llm"
	"stab/stages/internal/proposal"
	"stab/stages/parse"
	"stab/stages/spec"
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
		LatencyMs: outputs.Milliseconds(reply.Latency), Cached: reply.Cached, Requests: int64(reply.Requests), Outcome: "format_confirmed",
	}
	var proposed spec.Spec
	if err == nil {
		proposed, err = proposal.Confirm(reply.Text, *reading)
	}
	if err != nil {
		call.Outcome, call.Detail = "format_refused", new(err.Error())
	} else {
		reading.Spec = proposed
	}
	return call, nil
}
