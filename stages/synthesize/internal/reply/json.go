package reply

import (
	"encoding/json"
	"regexp"
	"strings"

	"stab/stages/internal/fence"
)

var (
	jsonStart = regexp.MustCompile(`[{\[][\s{\[]*"`)
	// escape matches an escape, a backslash that starts none, or a control character.
	escape = regexp.MustCompile(`\\u[0-9a-fA-F]{4}|\\["\\/bfnrt]|\\|[\x00-\x1f]`)
)

func startsAsJSON(text string) bool {
	text = strings.TrimSpace(text)
	return text != "" && (text[0] == '{' || text[0] == '[') && jsonStart.MatchString(text[:min(len(text), 80)])
}

// jsonStrings returns each complete string of the JSON in text, with the strategy named in the
// same object. It reads token by token, so that neither the keys nor a missing end matter.
func jsonStrings(text string) []Draft {
	start := jsonStart.FindStringIndex(text)
	if start == nil {
		return nil
	}
	var (
		drafts    []Draft
		key, name string
		// object is where the drafts of the innermost object start.
		object int
	)
	for rest := text[start[0]:]; rest != ""; {
		if rest[0] != '"' {
			if rest[0] == '{' || rest[0] == '}' {
				name, object = "", len(drafts)
			}
			rest = rest[1:]
			continue
		}
		var value string
		value, rest = readString(rest)
		switch {
		case strings.HasPrefix(strings.TrimSpace(rest), ":"):
			key = strings.ToLower(value)
		case key == "strategy" || key == "name":
			name = value
			for i := object; i < len(drafts); i++ {
				drafts[i].Strategy = name
			}
		case key != "description" && key != "explanation":
			drafts = append(drafts, Draft{name, unwrap(value)})
		}
	}
	return drafts
}

// readString reads the string that text starts with, forgiving raw newlines and unknown escapes.
// The value is empty if the string does not end.
func readString(text string) (value, rest string) {
	for end := 1; end < len(text); end++ {
		switch text[end] {
		case '\\':
			end++
		case '"':
			if json.Unmarshal([]byte(escape.ReplaceAllStringFunc(text[:end+1], repairEscape)), &value) != nil {
				value = ""
			}
			return value, text[end+1:]
		}
	}
	return "", ""
}

func repairEscape(found string) string {
	switch {
	case len(found) > 1:
		return found
	case found == `\`:
		return `\\`
	case found == "\n":
		return `\n`
	case found == "\t":
		return `\t`
	}
	return ""
}

// unwrap undoes what models do to code inside a string: a fence, or newlines escaped twice.
func unwrap(value string) string {
	if !strings.Contains(value, "\n") && strings.Contains(value, `:\n`) {
		value = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t", `\"`, `"`).Replace(value)
	}
	if strings.HasPrefix(strings.TrimSpace(value), "```") {
		if blocks := fence.Blocks(value); len(blocks) > 0 {
			return blocks[0].Text
		}
	}
	return value
}
