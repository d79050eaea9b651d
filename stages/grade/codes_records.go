package grade

import (
	"cmp"
	"errors"
	"strings"

	"github.com/tidwall/gjson"

	"stab/dataset/pyjson"
)

// A record is an object that names its own problem, as in the files of HumanEval, LiveCodeBench and OpenAI's batches.
var (
	recordKeys  = []string{"task_id", "question_id", "custom_id"}
	programKeys = []string{"solution", "completion", "code_list", "output_list", "response", "error"}
)

// firstOf returns the first of these members that is there and not null.
func firstOf(object gjson.Result, names []string) (string, gjson.Result) {
	for _, name := range names {
		if value := object.Get(name); value.Type != gjson.Null {
			return name, value
		}
	}
	return "", gjson.Result{}
}

func isRecord(text string) bool {
	name, _ := firstOf(gjson.Parse(text), recordKeys)
	return strings.HasPrefix(text, "{") && name != ""
}

// recordLines reads JSON Lines, in which a damaged line costs only itself.
func (p *codesParser) recordLines() {
	at := 0
	for line := range strings.Lines(p.text) {
		text := strings.TrimSpace(line)
		err := pyjson.Check(text)
		if err == nil && !isRecord(text) {
			err = errors.New("the line has none of " + strings.Join(recordKeys, ", "))
		}
		if err == nil {
			p.record(at, text)
		} else if text != "" {
			p.fault(at, nil, err.Error())
			p.Cut = !strings.HasSuffix(line, "\n")
		}
		at += len(line)
	}
}

// record takes the samples of a record that starts at an offset.
func (p *codesParser) record(at int, text string) {
	object := gjson.Parse(text)
	_, key := firstOf(object, recordKeys)
	row := CodeRow{Key: strings.Clone(key.String()), Record: true}
	row.line, row.column = p.position(at)
	name, value := firstOf(object, programKeys)
	samples, fault := value.Array(), "the record has none of "+strings.Join(programKeys[:5], ", ")
	if name == "response" || name == "error" {
		samples = replies(value.Get("body"))
		fault = "the request failed: " + cmp.Or(object.Get("error.message").Str, value.Get("body.error.message").Str, "it has no reply")
	}
	for _, sample := range samples {
		c := Candidate{Source: strings.Clone(sample.Str), Completion: name == "completion"}
		if sample.Type != gjson.String {
			c.Fault = "a sample in " + name + " is not a program's text"
		}
		row.Candidates = append(row.Candidates, c)
	}
	if len(samples) == 0 && !value.IsArray() {
		row.Candidates = []Candidate{{Fault: fault}}
	}
	for _, c := range row.Candidates {
		if c.Fault != "" {
			p.Faults = append(p.Faults, row.Fault(c.Fault))
		}
	}
	p.Rows = append(p.Rows, row)
}

// replies finds the texts in an answer of OpenAI's chat, completions or responses route.
func replies(body gjson.Result) []gjson.Result {
	for _, path := range []string{"choices.#.message.content", "choices.#.text", `output.#(type=="message")#.content.0.text`} {
		if texts := body.Get(path).Array(); len(texts) > 0 {
			return texts
		}
	}
	return nil
}
