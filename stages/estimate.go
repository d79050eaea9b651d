package stages

import (
	"context"
	"errors"
	"fmt"
	"os"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/engine"
	"stab/stages/internal/llm"
	"stab/stages/internal/proposal"
	"stab/stages/internal/results"
)

// Estimate says in words what a run would ask of its chat model, without asking. It runs the
// stages before synthesize in a scratch folder, and leaves config.Out alone.
func Estimate(ctx context.Context, config Config) (text string, err error) {
	if err := config.Check(); err != nil {
		return "", err
	}
	if !config.UsesModel() {
		return "", Usagef("--dry-run estimates a model's tokens, so it needs --model")
	}
	config.Until = outputs.StageRetrieve
	if config.Out, err = os.MkdirTemp("", "stab-dry-run"); err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(config.Out)) }()
	var cost llm.Cost
	p := New(config)
	p.estimating = true
	if err := p.Run(ctx, func(dir *outputs.Dir) error { return p.estimate(ctx, dir, &cost) }); err != nil {
		return "", err
	}
	if text = DescribeCost(config.Model, cost); config.Repairs+config.Resamples > 0 {
		text += fmt.Sprintf("Each of up to %d rounds of repairs or resamples may cost about as much again.\n", config.Repairs+config.Resamples)
	}
	return text, nil
}

func (p *Pipeline) estimate(ctx context.Context, dir *outputs.Dir, total *llm.Cost) error {
	earlier, err := results.Open(dir)
	if err = errors.Join(err, p.OpenSynthesizer(ctx)); err != nil {
		return err
	}
	for problem, err := range p.Problems.Stream(ctx, dataset.StatementOnly) {
		if err != nil {
			return err
		}
		inputs, err := p.gatherInputs(earlier, problem)
		if reading, err := earlier.Reading(problem.ID); err == nil && proposal.Wanted(reading) {
			total.Add(p.synthesis.options.Client.Estimate(p.proposalRequest(problem.Statement, reading.Examples)))
		}
		if err == nil {
			var cost llm.Cost
			cost, err = p.synthesis.Estimate(ctx, inputs, p.tryFor(inputs, nil))
			total.Add(cost)
		}
		if err != nil && !engine.IsProblemFault(err) {
			return err
		}
	}
	return nil
}

// DescribeCost is what --dry-run prints.
func DescribeCost(model string, cost llm.Cost) string {
	return fmt.Sprintf("Calls to %s: %d, and %d more that are cached\nPrompt tokens: about %d\nReply tokens: at most %d\n",
		model, cost.Calls, cost.Cached, cost.PromptTokens, cost.MaxReplyTokens)
}

// ExplainBudget says how to go on when err is the end of --token-budget.
func ExplainBudget(err error) error {
	if errors.Is(err, llm.ErrBudget) {
		return fmt.Errorf("%w; what is finished is kept, and the same command goes on with a fresh budget", err)
	}
	return err
}
