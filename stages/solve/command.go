package solve

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"stab/dataset"
	"stab/outputs"
	"stab/stages"
	"stab/stages/inspect"
	"stab/stages/internal/engine"
	"stab/stages/internal/llm"
	"stab/stages/internal/summary"
)

const solveStage = "solve"

// Config holds the settings of stab solve. Of Config it uses those of the data and of the chat model.
type Config struct {
	stages.Config
	Candidates int
	// DryRun asks for an estimate of the tokens, and writes nothing.
	DryRun bool
}

func (c Config) check() error {
	const mostCandidates = 10_000
	switch {
	case c.Model == "":
		return stages.Usagef("--model must name a chat model")
	case c.Candidates < 1 || c.Candidates > mostCandidates:
		return stages.Usagef("--candidates is %d; it must be from 1 to %d", c.Candidates, mostCandidates)
	}
	return c.Check()
}

func planOf(work engine.Work) engine.Plan {
	return engine.Plan{Stages: engine.Stages{{Name: solveStage, Costly: engine.Always}}, Work: []engine.Work{work}}
}

// Plan checks the settings and the data, and describes the work without doing any.
func (c Config) Plan(ctx context.Context) (engine.Plan, error) {
	if err := c.check(); err != nil {
		return engine.Plan{}, err
	}
	p := stages.New(c.Config)
	work, _, err := setUp(ctx, p, c.Candidates)
	return planOf(work), errors.Join(err, p.Close())
}

// Run asks the model for programs, or goes on from where the same command stopped, and returns a summary.
// Whatever stops it, all_codes.json holds the problems that are finished.
func Run(ctx context.Context, config Config) (_ string, err error) {
	if err := config.check(); err != nil {
		return "", err
	}
	p := stages.New(config.Config)
	defer func() { err = errors.Join(err, p.Close()) }()
	work, solver, err := setUp(ctx, p, config.Candidates)
	if err != nil {
		return "", err
	}
	if config.DryRun {
		return estimate(ctx, p, solver)
	}
	r, err := p.Open(outputs.SolveJob)
	if err != nil {
		return "", err
	}
	if err = r.Run(ctx, planOf(work)); config.IsShard() {
		// A codes file from before would lack this shard's programs.
		if err = errors.Join(stages.ExplainBudget(err), os.RemoveAll(filepath.Join(r.Dir.Path, outputs.CodesFile))); err != nil {
			return "", err
		}
		return inspect.Finish(r.Dir, config.Shard, nil)
	}
	codesErr := r.Dir.WriteFile(outputs.CodesFile, func(w io.Writer) error { return writeCodes(w, r.Dir) })
	if err = errors.Join(stages.ExplainBudget(err), codesErr, r.Dir.WriteViews()); err != nil {
		return "", err
	}
	return summarize(r)
}

func setUp(ctx context.Context, p *stages.Pipeline, candidates int) (engine.Work, Solver, error) {
	client, err := p.Client(p.Model, p.BaseURL)
	if err != nil {
		return engine.Work{}, Solver{}, fmt.Errorf("--model: %w", err)
	}
	work, err := p.SetUpLoad(ctx)
	if err != nil {
		return engine.Work{}, Solver{}, err
	}
	solver := Solver{
		Client: client, Candidates: candidates, Seed: p.Seed, MaxTokens: p.MaxTokens,
		Parallel: 1 + (p.LLMConcurrency-1)/p.Problems.Count, // Few problems share out the idle requests.
	}
	if p.Temperature >= 0 {
		solver.Temperature = new(p.Temperature)
	}
	if p.Temperature == 0 && candidates > 1 {
		p.Say("warning: at --temperature 0, the %d candidates of a problem will be nearly the same", candidates)
	}
	work.Redo, work.Tools = p.Overwrite, map[string]string{"server": client.Endpoint()}
	work.Settings["--model"], work.Settings["--candidates"], work.Settings["--seed"] = p.Model, fmt.Sprint(candidates), fmt.Sprint(p.Seed)
	work.Settings["--max-tokens"], work.Settings["--temperature"] = fmt.Sprint(p.MaxTokens), fmt.Sprint(p.Temperature)
	work.Run = func(ctx context.Context, r *engine.Runner) error {
		return r.ForEach(ctx, engine.FanOut{Stage: solveStage, Workers: p.LLMConcurrency, Task: solveTask(solver)})
	}
	return work, solver, nil
}

func hasStatement(p dataset.Problem) bool { return strings.TrimSpace(p.Statement) != "" }

func solveTask(solver Solver) engine.Task {
	return func(ctx context.Context, p dataset.Problem, rows *outputs.Batch) error {
		if !hasStatement(p) {
			return cmp.Or(stages.Damage(p), engine.ProblemFault(errors.New("the statement is empty")))
		}
		candidates, err := solver.Solve(ctx, p)
		for i, c := range candidates {
			row := outputs.Candidate{
				ProblemID: p.ID, Candidate: int64(i), Level: outputs.Nullable(p.Level), Source: c.Source, Outcome: string(c.Outcome),
				Model: solver.Client.Model(), Prompt: c.Prompt, Reply: c.Reply.Text,
				PromptTokens: c.Reply.PromptTokens, CompletionTokens: c.Reply.CompletionTokens,
				LatencyMs: outputs.Milliseconds(c.Reply.Latency), Cached: c.Reply.Cached, Requests: int64(c.Reply.Requests),
			}
			if c.Err != nil {
				row.Detail = new(c.Err.Error())
				err = cmp.Or(err, engine.ProblemFault(fmt.Errorf("candidate %d: %w", i, c.Err)))
			}
			outputs.Candidates.Add(rows, row)
		}
		return cmp.Or(err, stages.Damage(p))
	}
}

func estimate(ctx context.Context, p *stages.Pipeline, solver Solver) (string, error) {
	var cost llm.Cost
	for problem, err := range p.Problems.Stream(ctx, dataset.StatementOnly) {
		if err != nil {
			return "", err
		}
		if hasStatement(problem) {
			cost.Add(solver.Estimate(problem))
		}
	}
	return stages.DescribeCost(p.Model, cost), nil
}

// writeCodes streams the candidates table, where each problem's rows are together and in order.
func writeCodes(w io.Writer, dir *outputs.Dir) error {
	opening, ending := "{\n", "{}\n"
	for row, err := range outputs.Candidates.Rows(dir) {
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

// summarize comes with an error if not one request was answered.
func summarize(r *engine.Runner) (string, error) {
	var (
		outcomes                  = summary.Counts{}
		total, cached, failures   int
		promptTokens, replyTokens int64
		lastError                 string
	)
	err := errors.Join(
		outputs.Failures.Each(r.Dir, func(outputs.Failure) { failures++ }),
		outputs.Candidates.Each(r.Dir, func(c outputs.Candidate) {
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
		{"Problems", fmt.Sprint(r.Problems.Count)},
		{"Candidates", outcomes.List(string(OK), string(Truncated), string(Empty), string(Refused), string(Failed))},
		{"Tokens", fmt.Sprintf("%d in prompts, %d in replies; %d of %d replies came from the cache", promptTokens, replyTokens, cached, total)},
		{"Failures", fmt.Sprint(failures)},
	} {
		b.WriteString(summary.Line(line[0], "%s", line[1]))
	}
	failed := outcomes[string(Failed)]
	if failed > 0 {
		b.WriteString("\nA request that failed left an empty program. --overwrite asks for those again, and takes the rest from the cache.\n")
	}
	fmt.Fprintf(&b, "\nThe programs are in %s, and the tables beside it\n", filepath.Join(r.Out, outputs.CodesFile))
	if err == nil && failed > 0 && failed == total {
		err = fmt.Errorf("every request failed; the last: %s", lastError)
	}
	return b.String(), err
}
