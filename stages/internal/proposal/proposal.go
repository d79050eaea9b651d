// Package proposal asks a model for a format that the rules could not read, and checks its reply on the examples.
package proposal

import (
	_ "embed"
	"errors"
	"fmt"
	"slices"
	"strings"

	"stab/stages/internal/fence"
	"stab/stages/parse"
	"stab/stages/spec"
)

//go:embed prompt.txt
var instructions string

// modelsWord keeps a proposed format's tests from being called valid.
const modelsWord = "A model proposed this format and its constraints, and only the examples have confirmed them."

// Wanted reports whether the rules could confirm no format, though there are examples to confirm one on.
func Wanted(reading parse.Result) bool {
	return reading.Spec.Status != spec.Confirmed && len(reading.Examples) > 0 && !reading.Task.Interactive && !reading.Spec.IsCall()
}

// Prompt shows the overrides language, the statement and the start of its first examples.
func Prompt(statement string, examples []spec.Example) string {
	prompt := instructions + "\nThe statement:\n\n" + statement
	for i, example := range examples[:min(len(examples), 3)] {
		prompt += fmt.Sprintf("\n\nExample input %d:\n\n%.2000s", i+1, example.Input)
	}
	return prompt
}

// Confirm returns the spec in a reply, or why the examples do not confirm it.
func Confirm(reply string, reading parse.Result) (spec.Spec, error) {
	blocks := fence.Blocks(reply)
	if i := slices.IndexFunc(blocks, func(b fence.Block) bool { return strings.Contains(b.Text, "format:") }); i >= 0 {
		reply = blocks[i].Text
	}
	proposed, err := spec.ParseText(reply)
	if err == nil && proposed.Format == nil {
		err = errors.New("it has no format")
	}
	if err == nil {
		proposed, err = reading.Spec.Override(proposed, reading.Examples)
	}
	if err == nil && proposed.Status != spec.Confirmed {
		err = errors.New("the examples do not confirm it: " + proposed.Notes[len(proposed.Notes)-1])
	}
	proposed.Unread, proposed.Notes = slices.Insert(proposed.Unread, 0, modelsWord), nil
	return proposed, err
}
