package parse_test

import (
	"fmt"
	"html"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"stab/stages/parse"
	"stab/stages/spec"
)

func wrap(text string, width int) string {
	var out strings.Builder
	column := 0
	for word := range strings.FieldsSeq(text) {
		if column > 0 && column+len(word) >= width {
			out.WriteByte('\n')
			column = 0
		} else if column > 0 {
			out.WriteByte(' ')
		}
		out.WriteString(word)
		column += len(word) + 1
	}
	return out.String()
}

func TestEveryMarkupGivesTheSameReading(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 100 {
		text := fmt.Sprintf(`The first line of the input contains an integer $n$ ($1 \le n \le %d\,000$), the number of crates that stand in the yard. `+
			`The second line contains $n$ distinct integers $w_1, \ldots, w_n$ ($0 < w_i \le 10^{%d}$), the weights of the crates from left to right. `+
			`It is guaranteed that the sum of all $w_i$ does not exceed $10^{12}$.`, 1+random.IntN(500), 3+random.IntN(7))
		want := reading(mustParse(t, "Input\n"+text+"\nOutput\nThe sum.\nSample Input\n2\n4 7\n", nil))
		if !strings.Contains(want, "confirmed") || strings.Contains(want, "unread") {
			t.Fatalf("the plain text is not read in full:\n%s", want)
		}
		wrapped := wrap(text, 60+random.IntN(40))
		for name, statement := range map[string]string{
			"LaTeX":    "\\InputFile\n" + wrapped + "\n\\OutputFile\nThe sum.\n\\Examples\n\\exmp{2\n4 7\n}{11}",
			"HTML":     "<h3>Input</h3><p>" + html.EscapeString(wrapped) + "<h3>Output</h3>The sum.<h3>Sample Input</h3><pre>2\n4 7</pre>",
			"Markdown": "## Input\n\n" + wrapped + "\n\n## Output\n\nThe sum.\n\n## Sample Input\n\n```\n2\n4 7\n```\n",
		} {
			if got := reading(mustParse(t, statement, nil)); got != want {
				t.Fatalf("%s: got\n%swant\n%sfrom\n%s", name, got, want, statement)
			}
		}
	}
}

func TestOnlyTheLargestSubtaskBinds(t *testing.T) {
	random := spec.Random(1, "subtasks")
	for range 50 {
		rows, largest := "", 0
		for group := range 2 + random.IntN(4) {
			limit := 200 + random.IntN(800)
			rows, largest = rows+fmt.Sprintf(`%d & 20 & $n \le %d$ \\ \hline`+"\n", group+1, limit), max(largest, limit)
		}
		for general, want := range map[string]int{`1 \le n`: largest, `1 \le n \le 5000`: 5000} {
			statement := `\section*{Input}One integer $n$ ($` + general + `$).\section*{Scoring}\begin{tabular}{lll}` + rows + `\end{tabular}`
			validator, err := spec.NewValidator(mustParse(t, statement, []spec.Example{{Input: "7\n"}}).Spec)
			if err != nil {
				t.Fatal(err)
			}
			if validator.Check(fmt.Append(nil, want)).Validity != spec.Valid || validator.Check(fmt.Append(nil, want+1)).Validity != spec.Invalid {
				t.Fatalf("the limit is not %d in\n%s", want, statement)
			}
		}
	}
}

func TestLimits(t *testing.T) {
	for statement, want := range map[string]struct {
		limit  time.Duration
		memory int64
	}{
		"time limit per test\n1.5 seconds\nmemory limit per test\n64 megabytes\ninput\nstandard input\n": {1500 * time.Millisecond, 64 << 20},
		"Time Limit: 2 sec / Memory Limit: 1024 MiB\n":                                                   {2 * time.Second, 1 << 30},
		"Time limit: 500 ms\n": {limit: 500 * time.Millisecond},
		`\begin{problem}{Cups}{standard input}{standard output}{3 seconds}{256 megabytes}`: {3 * time.Second, 256 << 20},
		"The quiz has a time limit of 90 seconds.\n":                                       {},
	} {
		task := mustParse(t, statement, nil).Task
		if limit, memory := parse.Limits(statement); limit != want.limit || memory != want.memory || task.TimeLimit != limit || task.MemoryLimit != memory {
			t.Errorf("%q: got %v and %d, and %+v; want %+v", statement, limit, memory, task, want)
		}
	}
}
