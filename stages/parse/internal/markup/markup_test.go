package markup

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestPlain(t *testing.T) {
	for name, c := range map[string]struct{ source, want string }{
		"plain text":         {"Input\n\n#.#\n<table><tr></tr></table>\n", "Input\n\n#.#\n<table><tr></tr></table>\n"},
		"latex paragraphs":   {"\\section*{Input} One\nline. % gone\n\n50\\% of $1 \\le\nn$", "## Input\nOne line.\n50% of $1 \\le n$\n"},
		"latex quotes":       {"\\section{A}`\\texttt{\\#}', ``no'', {\\tt up}, \\verb|%| and Al's", "## A\n\"#\", \"no\", \"up\", \"%\" and Al's\n"},
		"latex figure":       {"\\problemname{P}\\illustration{0.3}{a.png}{By {X}}\\begin{figure}x\\end{figure}Text", "Text\n"},
		"latex list":         {"\\section{A}\\begin{description}\\item[$n$] one\n\\item two\\end{description}", "## A\n- $n$: one\n- two\n"},
		"latex table":        {"\\section{A}\\begin{tabular}{|l|l|}\\hline 1 & $n$ \\\\ 2 & x\\end{tabular}", "## A\n1 ¦ $n$\n2 ¦ x\n"},
		"latex macro":        {"\\newcommand{\\most}{10^5}\\def\\me{\\me}\\section{A}$\\most$", "## A\n$10^5$\n"},
		"html scripts":       {"<p>a<sub>i</sub> &le; 10<sup>9</sup><script>x()</script>", "a_{i} ≤ 10^{9}\n"},
		"html stray bracket": {"<p>1<n and m>2</p>", "1<n and m>2\n"},
		"html open items":    {"<h3>Input</h3><ul><li>one<li><p><code>#</code></ul>", "## Input\n- one\n- \"#\"\n"},
		"html table":         {"<div><table><tr><td>1<td>n<tr><td>2<td>m</table></div>", "1 ¦ n\n2 ¦ m\n"},
		"html block":         {"<p>x</p><pre>1  2\n3<br>4</pre>", "x\n```\n1  2\n3\n4\n```\n"},
		"html mathjax":       {`<p><span class="MathJax">n2</span><script type="math/tex">n^2</script></p>`, "n^2\n"},
		"markdown formula":   {"## Input\n\nAll of *the* values $a_i * b_i$ have\\, that.\n", "## Input\n\nAll of the values $a_i * b_i$ have\\, that.\n"},
		"markdown table":     {"## Input\n\n| Group | Limit |\n|---|---|\n| 1 | n |\n", "## Input\n\nGroup ¦ Limit\n1 ¦ n\n"},
		"markdown example":   {"## Input\n\n```text\n# #\n```\n\n- 3\n###\n", "## Input\n\n```\n# #\n```\n\n- 3\n###\n"},
		"echoes":             {"T$T$ and |S|≤105$|S| \\le 10^5$", "$T$ and $|S| \\le 10^5$"},
	} {
		got, err := Plain(c.source)
		if diff := cmp.Diff(c.want, got); err != nil || diff != "" {
			t.Errorf("%s: error %v (-want +got):\n%s", name, err, diff)
		}
	}
}

func TestRefusals(t *testing.T) {
	doubling := `\def\a{xxxxxxxx}`
	for range 40 {
		doubling += `\def\a{\a\a}`
	}
	for name, c := range map[string]struct{ source, want string }{
		"groups":   {`\section{A}` + strings.Repeat("{", 1<<19), "100 deep"},
		"labels":   {`\section{A}\item[` + strings.Repeat("{", 1<<19), "100 deep"},
		"elements": {"<p></p>" + strings.Repeat("<div>", 1<<17), "100 deep"},
		"quotes":   {"# Input\n" + strings.Repeat("> ", 1<<18) + "x\n", "100 deep"},
		"lists":    {"# Input\n" + strings.Repeat("1. ", 1<<18), "100 deep"},
		"macros":   {doubling + `\section{A}`, "macros add"},
	} {
		if _, err := Plain(c.source); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got error %v, want one that mentions %q", name, err, c.want)
		}
	}
}

func FuzzPlain(f *testing.F) {
	for _, seed := range []string{
		"\\section{Input}\\begin{tabular}{l}`a' & \\verb|x|\\\\\\end{tabular}\\item[a]{\\tt b}\\def\\x{y}\\x",
		"<h3>Input</h3><pre><code>a<sub>1</sub></pre><table><tr><td><code>1 < n</table>",
		"## Input\n\n1. one two three\n   four five\n\n|a|b|\n|-|-|\n|1|2|\n\n<div>x</div>\n\n```go\n```",
		"N$N$ -1$-1$",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		const mostFactor = 12
		if plain, err := Plain(source); err == nil && len(Unwrap(plain, WrapWidth(plain))) > mostFactor*len(source)+mostGrowth {
			t.Errorf("%d bytes became %d", len(source), len(plain))
		}
	})
}
