package solve

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"stab/stages/internal/fence"
)

var (
	pythonLabel  = regexp.MustCompile(`(?i)^(?:py|python|pypy)[\d.]*$`)
	readsInput   = regexp.MustCompile(`\binput\s*\(|\bstdin\b|\bopen\(0|\bos\.read\(`)
	echoedPrompt = regexp.MustCompile(`^\s*(?:(?s:QUESTION:\n.*?)\n)?ANSWER:\n`)
)

// program finds the source in a reply. Of several code blocks it takes the last that looks like a
// whole solution, since models put drafts before it and examples of its use after it.
func program(reply, function string) string {
	reply = withoutThoughts(strings.ReplaceAll(reply, "\r\n", "\n"))
	reply, _, _ = strings.Cut(echoedPrompt.ReplaceAllString(reply, ""), "<|endoftext|>")
	blocks := fence.Blocks(reply)
	if len(blocks) == 0 {
		return reply
	}
	isWhole := readsInput.MatchString
	if function != "" {
		isWhole = func(text string) bool { return strings.Contains(text, "def "+function+"(") }
	}
	for _, wanted := range []int{labelledPython, unlabelled} {
		for _, b := range slices.Backward(blocks) {
			if likelihood(b) == wanted && isWhole(b.Text) {
				return b.Text
			}
		}
	}
	return slices.MaxFunc(blocks, func(a, b fence.Block) int {
		return cmp.Or(cmp.Compare(likelihood(a), likelihood(b)), cmp.Compare(len(a.Text), len(b.Text)))
	}).Text
}

// How surely a block's label says Python.
const (
	labelledOther = iota
	unlabelled
	labelledPython
)

func likelihood(b fence.Block) int {
	switch {
	case pythonLabel.MatchString(b.Label):
		return labelledPython
	case b.Label == "":
		return unlabelled
	}
	return labelledOther
}

// withoutThoughts drops what a reasoning model wrote to itself. Some servers leave out the opening tag.
func withoutThoughts(reply string) string {
	opened := strings.HasPrefix(strings.TrimSpace(reply), "<think>")
	thoughts, answer, closed := strings.Cut(reply, "</think>")
	if opened || closed && strings.HasSuffix(thoughts, "\n") {
		return strings.TrimLeft(answer, "\n")
	}
	return reply
}
