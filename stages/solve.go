package stages

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/internal/llm"
	"stab/stages/solve"
)

const solveStage = "solve"

// SolveConfig holds the settings of stab solve. Of Config it uses those of the data and of the chat model.
type SolveConfig struct {
	Config
	Candidates int
	// DryRun asks for an estimate of the tokens, and writes nothing.
	DryRun bool
}

// Solve asks the model for programs, or goes on from where the same command stopped, and returns a summary.
// Whatever stops it, all_codes.json holds the problems that are finished.
func Solve(ctx context.Context, config SolveConfig) (summary string, err error) {
	const mostCandidates = 10_000
	switch {
	case config.Model == "":
		return "", usagef("--model must name a chat model")
	case config.Candidates < 1 || config.Candidates > mostCandidates:
		return "", usagef("--candidates is %d; it must be from 1 to %d", config.Candidates, mostCandidates)
	}
	if err := config.check(); err != nil {
		return "", err
	}
	r := newRunner(config.Config)
	defer func() { err = errors.Join(err, r.close()) }()
	s, solver, err := r.solveStage(ctx, config.Candidates)
	if err != nil {
		return "", err
	}
	if config.DryRun {
		return r.estimateSolving(ctx, solver)
	}
	if err := r.openJob(outputs.SolveJob, s); err != nil {
		return "", err
	}
	err = r.runJob(ctx, s)
	if errors.Is(err, llm.ErrBudget) {
		err = fmt.Errorf("%w; what is finished is kept, and the same command goes on with a fresh budget", err)
	}
	if err = errors.Join(err, r.dir.WriteFile(outputs.CodesFile, r.writeCodes)); err != nil {
		return "", err
	}
	return r.solveSummary()
}

func (r *runner) solveStage(ctx context.Context, candidates int) (stage, solve.Solver, error) {
	client, err := r.client(r.Model, r.BaseURL)
	if err != nil {
		return stage{}, solve.Solver{}, fmt.Errorf("--model: %w", err)
	}
	s, err := r.loadStage(ctx)
	if err != nil {
		return stage{}, solve.Solver{}, err
	}
	solver := solve.Solver{
		Client: client, Candidates: candidates, Seed: r.Seed, MaxTokens: r.MaxTokens,
		Parallel: 1 + (r.LLMConcurrency-1)/r.problems.count, // Few problems share out the idle requests.
	}
	if r.Temperature >= 0 {
		solver.Temperature = new(r.Temperature)
	}
	if r.Temperature == 0 && candidates > 1 {
		r.say("warning: at --temperature 0, the %d candidates of a problem will be nearly the same", candidates)
	}
	s.name, s.tools = solveStage, map[string]string{"server": client.Endpoint()}
	s.settings["--model"], s.settings["--candidates"], s.settings["--seed"] = r.Model, fmt.Sprint(candidates), fmt.Sprint(r.Seed)
	s.settings["--max-tokens"], s.settings["--temperature"] = fmt.Sprint(r.MaxTokens), fmt.Sprint(r.Temperature)
	s.run = func(ctx context.Context) error {
		return r.forEach(ctx, fanOut{stage: solveStage, workers: r.LLMConcurrency, task: solveTask(solver)})
	}
	return s, solver, nil
}

func hasStatement(p dataset.Problem) bool { return strings.TrimSpace(p.Statement) != "" }

func solveTask(solver solve.Solver) task {
	return func(ctx context.Context, p dataset.Problem, rows *outputs.Batch) error {
		if !hasStatement(p) {
			return cmp.Or(damage(p), giveUp(errors.New("the statement is empty")))
		}
		candidates, err := solver.Solve(ctx, p)
		for i, c := range candidates {
			row := outputs.Candidate{
				ProblemID: p.ID, Candidate: int64(i), Level: outputs.Nullable(p.Level), Source: c.Source, Outcome: string(c.Outcome),
				Model: solver.Client.Model(), Prompt: c.Prompt, Reply: c.Reply.Text,
				PromptTokens: c.Reply.PromptTokens, CompletionTokens: c.Reply.CompletionTokens,
				LatencyMs: milliseconds(c.Reply.Latency), Cached: c.Reply.Cached, Requests: int64(c.Reply.Requests),
			}
			if c.Err != nil {
				row.Detail = new(c.Err.Error())
				err = cmp.Or(err, giveUp(fmt.Errorf("candidate %d: %w", i, c.Err)))
			}
			outputs.Candidates.Add(rows, row)
		}
		return cmp.Or(err, damage(p))
	}
}

func (r *runner) estimateSolving(ctx context.Context, solver solve.Solver) (string, error) {
	var cost llm.Cost
	for p, err := range r.problems.stream(ctx, dataset.StatementOnly) {
		if err != nil {
			return "", err
		}
		if hasStatement(p) {
			cost.Add(solver.Estimate(p))
		}
	}
	return fmt.Sprintf("Calls to %s: %d, and %d more that are cached\nPrompt tokens: about %d\nReply tokens: at most %d\n",
		r.Model, cost.Calls, cost.Cached, cost.PromptTokens, cost.MaxReplyTokens), nil
}

// writeCodes streams the candidates table, where each problem's rows are together and in order.
func (r *runner) writeCodes(w io.Writer) error {
	opening, ending := "{\n", "{}\n"
	for row, err := range outputs.Candidates.Rows(r.dir) {
		if err != nil {
			return err
		}
		before := ", "
		if row.Candidate == 0 {
			before = opening + jsonString(row.ProblemID) + ": ["
			opening, ending = "],\n", "]\n}\n"
		}
		if _, err := io.WriteString(w, before+jsonString(row.Source)); err != nil {
			return err
		}
	}
	_, err := io.WriteString(w, ending)
	return err
}

// jsonString quotes a text, and leaves the < and & of programs readable.
func jsonString(text string) string {
	var b strings.Builder
	encoder := json.NewEncoder(&b)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // Any string can be encoded.
	return strings.TrimSuffix(b.String(), "\n")
}

// solveSummary comes with an error if not one request was answered.
func (r *runner) solveSummary() (string, error) {
	var (
		outcomes                  = tally{}
		total, cached, failures   int
		promptTokens, replyTokens int64
		lastError                 string
	)
	err := errors.Join(
		outputs.Failures.Each(r.dir, func(outputs.Failure) { failures++ }),
		outputs.Candidates.Each(r.dir, func(c outputs.Candidate) {
			total++
			outcomes[c.Outcome]++
			promptTokens, replyTokens = promptTokens+c.PromptTokens, replyTokens+c.CompletionTokens
			lastError = cmp.Or(outputs.OrZero(c.Detail), lastError)
			if c.Cached {
				cached++
			}
		}),
	)
	var b strings.Builder
	for _, line := range [][2]string{
		{"Problems", fmt.Sprint(r.problems.count)},
		{"Candidates", outcomes.list(string(solve.OK), string(solve.Truncated), string(solve.Empty), string(solve.Refused), string(solve.Failed))},
		{"Tokens", fmt.Sprintf("%d in prompts, %d in replies; %d of %d replies came from the cache", promptTokens, replyTokens, cached, total)},
		{"Failures", fmt.Sprint(failures)},
	} {
		fmt.Fprintf(&b, "%-19s %s\n", line[0], line[1])
	}
	failed := outcomes[string(solve.Failed)]
	if failed > 0 {
		b.WriteString("\nA request that failed left an empty program. --overwrite asks for those again, and takes the rest from the cache.\n")
	}
	fmt.Fprintf(&b, "\nThe programs are in %s, and the tables beside it\n", filepath.Join(r.Out, outputs.CodesFile))
	if err == nil && failed > 0 && failed == total {
		err = fmt.Errorf("every request failed; the last: %s", lastError)
	}
	return b.String(), err
}
