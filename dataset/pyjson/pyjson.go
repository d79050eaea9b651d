// Package pyjson checks JSON as Python writes it, with the bare numbers NaN and Infinity that the standard lacks.
package pyjson

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

var stringOrConstant = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|NaN|Infinity`)

// Mask replaces NaN and Infinity, outside strings, with standard numbers of the same length, so that offsets hold.
func Mask(text string) string {
	if !strings.Contains(text, "NaN") && !strings.Contains(text, "Infinity") {
		return text
	}
	return stringOrConstant.ReplaceAllStringFunc(text, func(token string) string {
		if token[0] == '"' {
			return token
		}
		return strings.Repeat("1", len(token))
	})
}

// Check says what is wrong with a text that is not one JSON value.
func Check(text string) error {
	if json.Valid([]byte(text)) {
		return nil
	}
	err := json.Unmarshal([]byte(Mask(text)), new(json.RawMessage))
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("malformed JSON at byte %d: %w", syntax.Offset, err)
	}
	return err
}
