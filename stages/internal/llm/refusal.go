package llm

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// refusal is a server's error. Servers word theirs freely, so it is classified by its text too.
type refusal struct {
	status int
	body   string
}

func (r *refusal) Error() string {
	message := ""
	for _, path := range []string{"error.message", "0.error.message", "message", "detail", "error"} {
		message = cmp.Or(message, gjson.Get(r.body, path).String())
	}
	return fmt.Sprintf("%d %s: %s", r.status, http.StatusText(r.status), cmp.Or(message, r.body, "no message"))
}

// mentions says whether the error holds any of these lower-case phrases.
func (r *refusal) mentions(phrases ...string) bool {
	text := strings.ToLower(r.Error() + " " + gjson.Get(r.body, "error.[code,type,param]").Raw)
	return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(text, phrase) })
}

func (r *refusal) tooLong() bool {
	return r.status == http.StatusRequestEntityTooLarge || r.status != http.StatusTooManyRequests && r.mentions(
		"context length", "context_length", "context size", "context window", "too long", "too large",
		"too many tokens", "too many inputs", "maximum context", "batch size", "tokens per request", "must have less than")
}

func (r *refusal) badRequest() bool {
	return r.status == http.StatusBadRequest || r.status == http.StatusUnprocessableEntity
}

func (r *refusal) transient() bool {
	switch r.status {
	case http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests:
		return true
	}
	return r.status >= http.StatusInternalServerError && !r.tooLong() && !r.aboutSchema()
}

func (r *refusal) aboutSchema() bool {
	return r.mentions("response_format", "json_schema", "structured output", "grammar")
}

// remedy says what the user must mend if no request can succeed, and is otherwise empty.
func (r *refusal) remedy(answered bool) string {
	switch {
	case r.status == http.StatusUnauthorized, r.status == http.StatusForbidden && !answered,
		r.badRequest() && r.mentions("api key", "api_key"):
		return "check OPENAI_API_KEY"
	case r.status == http.StatusPaymentRequired, r.mentions("insufficient_quota"),
		r.mentions("credit", "balance") && r.mentions("too low", "insufficient", "not enough", "exhausted", "run out"):
		return "check the account's credit"
	case r.status == http.StatusNotFound && !r.aboutSchema(), r.status == http.StatusMethodNotAllowed,
		r.status == http.StatusNotImplemented && !r.aboutSchema(),
		r.mentions("model_not_found", "invalid model", "unknown model", "not a valid model"),
		r.badRequest() && r.mentions("model") && r.mentions("not found", "not exist"):
		return "check the model's name, and that the URL ends as the server expects, usually in /v1"
	}
	return ""
}
