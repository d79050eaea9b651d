package llm

import (
	"regexp"

	"github.com/openai/openai-go"
	"github.com/openai/openai-go/shared"
)

// dialect is which parameters a server takes. It is guessed from the model's name, and corrected
// by the server's refusals.
type dialect struct {
	// completionTokens sends max_completion_tokens in place of max_tokens.
	completionTokens                bool
	noTemperature, noSeed, noSchema bool
}

var reasoningModel = regexp.MustCompile(`(?i)(^|/)(o\d|gpt-[5-9])($|[-.])`)

func dialectOf(model string) *dialect {
	return &dialect{completionTokens: reasoningModel.MatchString(model)}
}

// without returns the dialect less what a refusal complains of; ok is false if nothing is left to try.
func (d dialect) without(r *refusal, request Request) (_ dialect, ok bool) {
	switch {
	case !d.completionTokens && r.mentions("max_completion_tokens") && !r.tooLong():
		d.completionTokens = true
	case !d.noTemperature && request.Temperature != nil && r.mentions("temperature"):
		d.noTemperature = true
	case !d.noSeed && r.mentions("seed"):
		d.noSeed = true
	case !d.noSchema && request.Schema != nil && (r.aboutSchema() || r.badRequest() && !r.tooLong()):
		// Of all parameters this is the least supported, so it is blamed for vague refusals too.
		d.noSchema = true
	default:
		return d, false
	}
	return d, true
}

// params has no system message, which some models refuse.
func (d dialect) params(model string, request Request) openai.ChatCompletionNewParams {
	params := openai.ChatCompletionNewParams{
		Model:    model,
		Messages: []openai.ChatCompletionMessageParamUnion{openai.UserMessage(request.Prompt)},
	}
	if d.completionTokens {
		params.MaxCompletionTokens = openai.Int(request.MaxTokens)
	} else {
		params.MaxTokens = openai.Int(request.MaxTokens)
	}
	if request.Temperature != nil && !d.noTemperature {
		params.Temperature = openai.Float(*request.Temperature)
	}
	if !d.noSeed {
		params.Seed = openai.Int(int64(request.Seed % (1 << 31))) // Some servers take only 32 bits.
	}
	if request.Schema != nil && !d.noSchema {
		params.ResponseFormat.OfJSONSchema = &shared.ResponseFormatJSONSchemaParam{
			JSONSchema: shared.ResponseFormatJSONSchemaJSONSchemaParam{
				Name: "reply", Strict: openai.Bool(true), Schema: request.Schema,
			},
		}
	}
	return params
}
