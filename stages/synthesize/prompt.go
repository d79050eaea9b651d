package synthesize

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"text/template"

	"stab/stages/internal/llm"
	"stab/stages/spec"
	"stab/stages/synthesize/internal/reply"
)

//go:embed prompt.tmpl
var promptText string

var promptTemplate = template.Must(template.New("prompt").Funcs(template.FuncMap{"trim": strings.TrimSpace}).Parse(promptText))

// feedback is what a repair tells the model of its work so far. It stands in for the history of
// the chat, which would cost more and overflow small contexts.
type feedback struct {
	// Wanted is the number of generators to write.
	Wanted int
	// Kept are the strategies that work.
	Kept   []string
	Flawed []candidate
	// Trouble is what was wrong with the last reply as a whole.
	Trouble string
	// FreeForm drops the schema, under which weak models write no code at all.
	FreeForm bool
}

// newRequest writes the prompt of an attempt, counted from 1.
func newRequest(options Options, s specification, f feedback, attempt int) (llm.Request, error) {
	var prompt strings.Builder
	err := promptTemplate.Execute(&prompt, struct {
		specification
		feedback
		Ablation
	}{s, f, options.Ablation})
	if err != nil {
		return llm.Request{}, fmt.Errorf("writing the prompt: %w", err)
	}
	request := llm.Request{
		Prompt:      prompt.String(),
		MaxTokens:   options.MaxTokens,
		Temperature: options.Temperature,
		Seed:        spec.Seed(options.Seed, s.ProblemID, "llm", strconv.Itoa(attempt)),
	}
	if !f.FreeForm {
		request.Schema = []byte(reply.Schema)
	}
	return request, nil
}
