package stages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"

	"stab/catalog"
	"stab/dataset"
	"stab/stages/centroids"
	"stab/stages/internal/embed"
	"stab/stages/internal/engine"
	"stab/stages/internal/llm"
	"stab/stages/internal/sandbox"
	"stab/stages/internal/supplied"
	"stab/stages/internal/toolchains"
	"stab/stages/measure"
	"stab/stages/retrieve"
	"stab/stages/saturate"
)

// Pipeline is the stages under one Config. It opens what they need from outside, each thing once and on
// first use. Setting a stage up opens all that it needs, so the workers of a run only read these fields.
type Pipeline struct {
	Config
	// Stages may be given other set-ups before Run.
	Stages engine.Stages
	// Problems is nil until load is set up.
	Problems *engine.Selection
	// Fitted holds centroids under their settings. Pipelines that share it, one at a time, fit each only once.
	Fitted map[string]*centroids.Model

	scenarios  *catalog.Catalog
	tools      *toolchains.Toolchains
	cpsat      *saturate.CPSAT
	matcher    *retrieve.Matcher
	synthesis  *synthesis
	judge      measure.Judge
	validators supplied.Validators
	checkers   supplied.Checkers
	closers    []func() error
	// toolsMutex lets a worker start the sandbox, since only some problems bring validators.
	toolsMutex sync.Mutex
	// estimating keeps parse from asking the model.
	estimating bool
}

// New opens nothing yet. The caller closes the pipeline.
func New(config Config) *Pipeline {
	p := &Pipeline{Config: config, Fitted: map[string]*centroids.Model{}}
	p.Stages = p.list()
	return p
}

func (p *Pipeline) onClose(closer func() error) { p.closers = append(p.closers, closer) }

// Close releases what was opened.
func (p *Pipeline) Close() error {
	var faults []error
	for _, closer := range slices.Backward(p.closers) {
		faults = append(faults, closer())
	}
	p.closers = nil
	return errors.Join(faults...)
}

// Scenarios is the catalog, with the user's additions.
func (p *Pipeline) Scenarios() (_ *catalog.Catalog, err error) {
	if p.scenarios == nil {
		if p.scenarios, err = catalog.Load(p.Catalog); err != nil {
			return nil, fmt.Errorf("--catalog: %w", err)
		}
	}
	return p.scenarios, nil
}

// Toolchains starts the sandbox, and fails without Python.
func (p *Pipeline) Toolchains(ctx context.Context) (*toolchains.Toolchains, error) {
	p.toolsMutex.Lock()
	defer p.toolsMutex.Unlock()
	if p.tools != nil {
		return p.tools, nil
	}
	for _, low := range sandbox.LowLimits() {
		p.Say("warning: the inherited %s; programs may fail through no fault of their own", low)
	}
	tools, err := toolchains.Open(ctx, toolchains.Options{
		CacheDir: p.cachePath("programs"), Python: p.Python, Unconfined: p.Sandbox == "off", Unfiltered: p.Sandbox == "none",
	})
	if err != nil {
		return nil, err
	}
	p.onClose(tools.Close)
	for _, tool := range tools.Tools() {
		if tool.Language == dataset.Python && tool.Missing != "" {
			return nil, fmt.Errorf("generators cannot run: %s", tool.Missing)
		}
	}
	p.tools = tools
	return tools, nil
}

// ToolVersions gives the versions of those of the languages that are installed.
func ToolVersions(tools *toolchains.Toolchains, languages ...dataset.Language) map[string]string {
	versions := map[string]string{}
	for _, tool := range tools.Tools() {
		if tool.Missing == "" && slices.Contains(languages, tool.Language) {
			versions[string(tool.Language)] = tool.Version
		}
	}
	return versions
}

// Client reaches a model on an OpenAI-compatible server.
func (p *Pipeline) Client(model, baseURL string) (*llm.Client, error) {
	return llm.New(llm.Options{
		BaseURL: baseURL, Model: model, Concurrency: p.LLMConcurrency, Timeout: p.LLMTimeout,
		CacheDir: p.cachePath("replies"), Budget: p.TokenBudget,
	}.WithEnvironment(os.Getenv))
}

// embedder returns nil for the embedded one.
func (p *Pipeline) embedder() (embed.Embedder, error) {
	if p.EmbedModel == "" {
		return nil, nil
	}
	client, err := p.Client(p.EmbedModel, cmp.Or(p.EmbedURL, p.BaseURL))
	if err != nil {
		return nil, fmt.Errorf("--embed-model: %w", err)
	}
	return embed.NewRemote(client, embed.RemoteOptions{MaxBytes: p.EmbedMaxBytes}), nil
}
