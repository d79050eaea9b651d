package stages

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"stab/catalog"
	"stab/dataset"
	"stab/stages/internal/embed"
	"stab/stages/internal/llm"
	"stab/stages/internal/toolchains"
)

// services opens what stages need from outside, each thing once. Stages open them while
// they are being set up, one at a time, so workers only ever read these fields.
type services struct {
	Config

	scenarios *catalog.Catalog
	tools     *toolchains.Toolchains
	closers   []func() error
}

// say tells the user something. A failure to do so is no reason to stop.
func (s *services) say(format string, args ...any) {
	_, _ = fmt.Fprintf(s.Progress, format+"\n", args...)
}

func (s *services) onClose(closer func() error) { s.closers = append(s.closers, closer) }

func (s *services) close() error {
	var faults []error
	for _, closer := range slices.Backward(s.closers) {
		faults = append(faults, closer())
	}
	return errors.Join(faults...)
}

func (s *services) catalog() (_ *catalog.Catalog, err error) {
	if s.scenarios == nil {
		if s.scenarios, err = catalog.Load(s.Catalog); err != nil {
			return nil, fmt.Errorf("--catalog: %w", err)
		}
	}
	return s.scenarios, nil
}

func (s *services) toolchains(ctx context.Context) (*toolchains.Toolchains, error) {
	if s.tools != nil {
		return s.tools, nil
	}
	tools, err := toolchains.Open(ctx, toolchains.Options{CacheDir: s.cachePath("programs"), Python: s.Python, Unconfined: s.Sandbox == "off"})
	if err != nil {
		return nil, err
	}
	s.onClose(tools.Close)
	for _, tool := range tools.Tools() {
		if tool.Language == dataset.Python && tool.Missing != "" {
			return nil, fmt.Errorf("generators cannot run: %s", tool.Missing)
		}
	}
	s.tools = tools
	return tools, nil
}

// toolVersions gives the versions of those of the languages that are installed.
func toolVersions(tools *toolchains.Toolchains, languages ...dataset.Language) map[string]string {
	versions := map[string]string{}
	for _, tool := range tools.Tools() {
		if tool.Missing == "" && slices.Contains(languages, tool.Language) {
			versions[string(tool.Language)] = tool.Version
		}
	}
	return versions
}

func (s *services) client(model, baseURL string) (*llm.Client, error) {
	return llm.New(llm.Options{
		BaseURL: baseURL, Model: model, Concurrency: s.LLMConcurrency, Timeout: s.LLMTimeout,
		CacheDir: s.cachePath("replies"), Budget: s.TokenBudget,
	}.WithEnvironment(os.Getenv))
}

// embedder returns nil for the embedded one.
func (s *services) embedder() (embed.Embedder, error) {
	if s.EmbedModel == "" {
		return nil, nil
	}
	client, err := s.client(s.EmbedModel, cmp.Or(s.EmbedURL, s.BaseURL))
	if err != nil {
		return nil, fmt.Errorf("--embed-model: %w", err)
	}
	return embed.NewRemote(client, embed.RemoteOptions{MaxBytes: s.EmbedMaxBytes}), nil
}
