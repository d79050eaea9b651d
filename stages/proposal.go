package stages

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"stab/outputs"
	"stab/stages/internal/fence"
	"stab/stages/internal/llm"
	"stab/stages/parse"
	"stab/stages/spec"
)

//go:embed proposal.txt
var proposalPrompt string

// modelsWord keeps a proposed format's tests from being called valid.
const modelsWord = "A model proposed this format and its constraints, and only the examples have confirmed them."

// wantsProposal reports whether the rules could confirm no format, though there are examples to confirm one on.
func wantsProposal(reading parse.Result) bool {
	return reading.Spec.Status != spec.Confirmed && len(reading.Examples) > 0 && !reading.Task.Interactive
}

func (p *Pipeline) proposalRequest(statement string, examples []spec.Example) llm.Request {
	prompt := proposalPrompt + "\nThe statement:\n\n" + statement
	for i, example := range examples[:min(len(examples), 3)] {
		prompt += fmt.Sprintf("\n\nExample input %d:\n\n%.2000s", i+1, example.Input)
	}
	options := p.synthesis.options
	return llm.Request{Prompt: prompt, MaxTokens: options.MaxTokens, Temperature: options.Temperature, Seed: p.Seed}
}

// Propose has the model write the format that the rules could not read, and takes it only if the examples confirm it.
// It returns the call that it made, if any. An error must stop the run.
func (p *Pipeline) Propose(ctx context.Context, statement string, reading *parse.Result) (*outputs.LLMCall, error) {
	if !p.UsesModel() || p.estimating || !wantsProposal(*reading) {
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
		proposed, err = confirmProposal(reply.Text, *reading)
	}
	if err != nil {
		call.Outcome, call.Detail = "format_refused", new(err.Error())
	} else {
		reading.Spec = proposed
	}
	return call, nil
}

func confirmProposal(reply string, reading parse.Result) (spec.Spec, error) {
	blocks := fence.Blocks(reply)
	if i := slices.IndexFunc(blocks, func(b fence.Block) bool { return strings.Contains(b.Text, "format:") }); i >= 0 {
		reply = blocks[i].Text
	}
	proposed, err := spec.ParseText(reply)
	if err == nil && proposed.Format == nil {
		err = errors.New("it has no format")
	}
	if err == nil {
		proposed, err = reading.Spec.Override(proposed, reading.Examples)
	}
	if err == nil && proposed.Status != spec.Confirmed {
		err = errors.New("the examples do not confirm it: " + proposed.Notes[len(proposed.Notes)-1])
	}
	proposed.Unread, proposed.Notes = slices.Insert(proposed.Unread, 0, modelsWord), nil
	return proposed, err
}
