package solve

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
)

var (
	// A fence opens on a line of its own, or after prose if it names Python.
	openingFence = regexp.MustCompile("^([ \t]*)(`{3,}|~{3,})[ \t]*([\\w+#.-]*)\\s*$|^()[^`]*(`{3,})((?i:python3?|py))\\s*$")
	pythonLabel  = regexp.MustCompile(`(?i)^(?:py|python|pypy)[\d.]*$`)
	readsInput   = regexp.MustCompile(`\binput\s*\(|\bstdin\b|\bopen\(0|\bos\.read\(`)
	echoedPrompt = regexp.MustCompile(`^\s*(?:(?s:QUESTION:\n.*?)\n)?ANSWER:\n`)
)

// block is a fenced piece of a reply.
type block struct{ label, text string }

// program finds the source in a reply. Of several code blocks it takes the last that looks like a
// whole solution, since models put drafts before it and examples of its use after it.
func program(reply, function string) string {
	reply = withoutThoughts(strings.ReplaceAll(reply, "\r\n", "\n"))
	reply, _, _ = strings.Cut(echoedPrompt.ReplaceAllString(reply, ""), "<|endoftext|>")
	blocks := fencedBlocks(reply)
	if len(blocks) == 0 {
		return reply
	}
	isWhole := readsInput.MatchString
	if function != "" {
		isWhole = func(text string) bool { return strings.Contains(text, "def "+function+"(") }
	}
	for _, likelihood := range []int{labelledPython, unlabelled} {
		for _, b := range slices.Backward(blocks) {
			if b.likelihood() == likelihood && isWhole(b.text) {
				return b.text
			}
		}
	}
	return slices.MaxFunc(blocks, func(a, b block) int {
		return cmp.Or(cmp.Compare(a.likelihood(), b.likelihood()), cmp.Compare(len(a.text), len(b.text)))
	}).text
}

// How surely a block's label says Python.
const (
	labelledOther = iota
	unlabelled
	labelledPython
)

func (b block) likelihood() int {
	switch {
	case pythonLabel.MatchString(b.label):
		return labelledPython
	case b.label == "":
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

// fencedBlocks returns the blocks that hold something, the last one even if it is never closed.
func fencedBlocks(reply string) []block {
	var (
		blocks        []block
		indent, fence string
	)
	for line := range strings.Lines(reply) {
		if fence == "" {
			if m := openingFence.FindStringSubmatch(line); m != nil {
				indent, fence = m[1], m[2]+m[5]
				blocks = append(blocks, block{label: m[3] + m[6]})
			}
			continue
		}
		last := &blocks[len(blocks)-1]
		line = strings.TrimPrefix(line, indent)
		if code, closes := strings.CutSuffix(strings.TrimRight(line, " \t\n"), fence); closes || strings.HasPrefix(line, fence) {
			if fence = ""; closes && strings.Trim(code, " \t`~") != "" {
				last.text += code + "\n"
			}
			continue
		}
		last.text += line
	}
	return slices.DeleteFunc(blocks, func(b block) bool { return strings.TrimSpace(b.text) == "" })
}
