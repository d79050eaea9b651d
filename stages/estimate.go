package stages

import (
	"context"
	"errors"
	"fmt"
	"os"

	"stab/dataset"
	"stab/stages/internal/llm"
)

// Estimate says in words what a run would ask of its chat model, without asking. It runs the
// stages before synthesize in a scratch folder, and leaves config.Out alone.
func Estimate(ctx context.Context, config Config) (text string, err error) {
	if err := config.check(); err != nil {
		return "", err
	}
	if !config.usesModel() {
		return "", usagef("--dry-run estimates a model's tokens, so it needs --model")
	}
	config.Until = Retrieve
	if config.Out, err = os.MkdirTemp("", "stab-dry-run"); err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(config.Out)) }()
	var cost llm.Cost
	if err := runThen(ctx, config, func(r *runner) error { return r.estimate(ctx, &cost) }); err != nil {
		return "", err
	}
	text = fmt.Sprintf("Calls to %s: %d, and %d more that are cached\nPrompt tokens: about %d\nReply tokens: at most %d\n",
		config.Model, cost.Calls, cost.Cached, cost.PromptTokens, cost.MaxReplyTokens)
	if config.Repairs > 0 {
		text += fmt.Sprintf("Each of up to %d rounds of repairs may cost about as much again.\n", config.Repairs)
	}
	return text, nil
}

func (r *runner) estimate(ctx context.Context, total *llm.Cost) error {
	a, err := r.author(ctx)
	if err != nil {
		return err
	}
	e, err := openEarlier(r.dir)
	if err != nil {
		return err
	}
	for p, err := range r.problems.stream(ctx, dataset.StatementOnly) {
		if err != nil {
			return err
		}
		problem, err := a.recall(e, p)
		if err == nil {
			var cost llm.Cost
			cost, err = a.synthesizer.Estimate(ctx, problem, a.tryFor(problem))
			total.Add(cost)
		}
		if err != nil && !isProblemFault(err) {
			return err
		}
	}
	return nil
}
