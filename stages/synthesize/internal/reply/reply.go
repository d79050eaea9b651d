// Package reply finds the generators in a model's reply, however it is wrapped.
package reply

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stab/stages/internal/fence"
	"stab/stages/synthesize/internal/script"
)

// Schema is the JSON Schema of a reply, for servers with structured output.
const Schema = `{"type":"object","properties":{"generators":{"type":"array","items":{"type":"object",` +
	`"properties":{"strategy":{"type":"string"},"code":{"type":"string"}},` +
	`"required":["strategy","code"],"additionalProperties":false}}},"required":["generators"],"additionalProperties":false}`

// Draft is a program found in a reply.
type Draft struct {
	// Strategy is one short line, and never empty.
	Strategy string
	Code     string
}

var (
	thoughts        = regexp.MustCompile(`(?ms)\A.*?^\s*</(?:think|thinking|reasoning)>|\A\s*<(?:think|thinking|reasoning)>(?:.*?</(?:think|thinking|reasoning)>|.*)`)
	strategyComment = regexp.MustCompile(`(?im)^#\s*strategy\b[ \d]*:?(.*)$`)
	apology         = regexp.MustCompile(`(?i)\A.{0,80}\b(?:sorry|I (?:can(?:no|['’])t|won['’]t|will not)|I(?: am|['’]m) (?:unable|not able))\b`)
)

// Parse returns the different programs in a reply, in order. They may be in JSON, in fenced
// blocks, or bare. If the reply was truncated, a program that it does not close is left out.
func Parse(text string, truncated bool) []Draft {
	text = thoughts.ReplaceAllString(strings.ReplaceAll(strings.ToValidUTF8(text, "\uFFFD"), "\r\n", "\n"), "")
	var blocks []Draft
	for _, b := range fence.Blocks(text) {
		// Fences inside the strings of JSON are not the reply's own.
		if !startsAsJSON(text) && !startsAsJSON(b.Text) && (!b.Open || !truncated) {
			blocks = append(blocks, Draft{Code: b.Text})
		}
	}
	found := programs(blocks)
	if len(found) == 0 {
		found = programs(jsonStrings(text))
	}
	if len(found) == 0 && !truncated && !startsAsJSON(text) && !strings.Contains(text, "```") {
		found = programs([]Draft{{Code: bareCode(text)}})
	}
	var drafts []Draft
	for _, draft := range found {
		for _, code := range separate(draft.Code) {
			if !slices.ContainsFunc(drafts, func(d Draft) bool { return d.Code == code }) {
				drafts = append(drafts, Draft{strategy(draft.Strategy, code), code})
			}
		}
	}
	return drafts
}

// Declines says whether a reply without programs reads as a refusal.
func Declines(text string) bool { return apology.MatchString(strings.TrimSpace(text)) }

// programs keeps the drafts that define generate() or, if none does, those that print.
// Beside a real generator, a block that prints only shows how to call it.
func programs(drafts []Draft) []Draft {
	for i := range drafts {
		drafts[i].Code = dedent(drafts[i].Code)
	}
	isProgram := func(d Draft) bool { return script.DefinesGenerate(d.Code) || variants(d.Code) != nil }
	if !slices.ContainsFunc(drafts, isProgram) {
		isProgram = func(d Draft) bool { return script.Prints(d.Code) }
	}
	return slices.DeleteFunc(drafts, func(d Draft) bool { return !isProgram(d) })
}

func strategy(given, code string) string {
	const longest = 80
	if comment := strategyComment.FindStringSubmatch(code); given == "" && comment != nil {
		given = comment[1]
	}
	line := []rune(strings.Join(strings.Fields(given), " "))
	return cmp.Or(string(line[:min(len(line), longest)]), "unnamed")
}
