// Package reply finds the program in what a model wrote.
package reply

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

// Program finds the source in a reply. Of several code blocks it takes the last that looks like a
// whole solution, since models put drafts before it and examples of its use after it.
func Program(reply, function string) string {
	reply = withoutThoughts(strings.ReplaceAll(reply, "\r\n", "\n"))
	reply, _, _ = strings.Cut(echoedPrompt.ReplaceAllString(reply, ""), "<|endoftext|>")
	if code, closed := beforeClosingFence(reply); closed {
		return code
	}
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

var (
	fenceLine = regexp.MustCompile("(?m)^[ \t]*```.*$")
	codeLine  = regexp.MustCompile(`(?m)^(?:import \w|from \S+ import |def \w+\(|class \w+|[\w, ]+ = \S|\w+\(| +return\b)`)
)

// beforeClosingFence finds a program whose opening fence was in the prompt.
func beforeClosingFence(reply string) (string, bool) {
	fences := fenceLine.FindAllStringIndex(reply, -1)
	if len(fences)%2 == 0 || strings.TrimSpace(reply[fences[0][0]:fences[0][1]]) != "```" {
		return "", false
	}
	code := reply[:fences[0][0]]
	return code, codeLine.MatchString(code) && !strings.Contains(code, "```") && !strings.HasSuffix(strings.TrimSpace(code), ":")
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
