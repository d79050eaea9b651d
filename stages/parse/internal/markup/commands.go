package markup

import "strings"

// dropped gives the number of arguments that vanish with a command. A further group is read as text.
var dropped = func() map[string]int {
	table := map[string]int{}
	for count, names := range []string{
		`noindent indent centering hline toprule midrule bottomrule medskip smallskip bigskip newpage clearpage pagebreak nopagebreak hfill
		allowbreak vfill small footnotesize scriptsize tiny large Large normalsize em bf it rm sc sf emph textbf textit textsc textsf textrm textnormal
		text mbox underline raggedright relax protect ifplastex else fi maketitle xspace displaysample remainingsamples nextsample`,
		`problemname includegraphics caption label ref vspace hspace href cline textcolor color url usepackage documentclass title author
		Author cite exmpfile pagestyle parbox`,
		"setlength multicolumn multirow epigraph",
		"illustration",
	} {
		for name := range strings.FieldsSeq(names) {
			table[name] = count
		}
	}
	return table
}()

// titles are the commands and environments that stand for a heading.
var titles = map[string]string{
	"InputFile": "Input", "OutputFile": "Output", "Input": "Input", "Output": "Output", "Example": "Examples", "Examples": "Examples",
	"Note": "Note", "Notes": "Note", "Explanation": "Note", "Explanations": "Note", "Scoring": "Scoring", "Interaction": "Interaction",
	"Constraints": "Constraints",
}

var symbols = map[string]string{
	"textbackslash": `\`, "textasciitilde": "~", "textasciicircum": "^", "textunderscore": "_", "textless": "<", "textgreater": ">",
	"textbar": "|", "textendash": "—", "textemdash": "—", "textellipsis": "...", "ldots": "...", "dots": "...",
}

// command reads what follows a backslash.
func (l *latex) command() {
	var name string
	if name, l.rest = cutName(l.rest); name == "" {
		l.escape()
		return
	}
	l.accept("*")
	if name == "setlength" && strings.HasPrefix(l.rest, `\`) { // Its first argument may lack braces.
		_, l.rest = cutName(l.rest[1:])
		l.argument()
		return
	}
	if count, ok := dropped[name]; ok {
		for range count {
			l.option()
			l.argument()
		}
		return
	}
	switch name {
	case "section", "subsection", "subsubsection", "paragraph":
		l.endLine()
		l.raw("## ")
		l.group(l.endLine)
	case "begin":
		l.begin(strings.TrimSuffix(l.argument(), "*"))
	case "end":
		if isTable(l.argument()) {
			l.tables = max(0, l.tables-1)
		}
		l.endRow(l.tables > 0)
	case "item":
		l.item()
		if label := l.option(); label != "" {
			l.labelled(label)
		}
	case "par", "newline":
		l.endLine()
	case "footnote":
		l.flow(" (")
		l.group(func() { l.flow(")") })
	case "texttt", "t", "tt", "ttfamily", "verb":
		l.typewriter(name)
	case "exmp":
		l.line("## Sample Input")
		l.block(l.argument())
		l.line("## Sample Output")
		l.block(l.argument())
	default:
		l.other(name)
	}
}

// labelled writes the label of an item in a description.
func (l *latex) labelled(label string) {
	inner := latex{rest: strings.ReplaceAll(label, `\item`, `\relax`)}
	for inner.rest != "" && len(inner.closers) <= MostNesting {
		inner.step()
	}
	l.closers = append(l.closers, inner.closers...)
	l.flow(strings.TrimRight(inner.String(), ": ") + ": ")
}

func (l *latex) other(name string) {
	switch {
	case titles[name] != "":
		l.line("## " + titles[name])
	case symbols[name] != "":
		l.raw(symbols[name])
	default:
		l.raw(`\` + name)
		if strings.HasPrefix(l.rest, "{") && !strings.HasPrefix(l.rest, "{}") {
			l.math("{" + l.argument() + "}")
		}
	}
}

func (l *latex) escape() {
	if l.rest == "" {
		return
	}
	c := l.rest[:1]
	switch l.rest = l.rest[1:]; {
	case strings.ContainsAny(c, ",;: \n"):
		l.flow(" ")
	case strings.ContainsAny(c, "#%&_"), l.quotes > 0 && strings.ContainsAny(c, "${}^~"):
		l.raw(c)
	case strings.ContainsAny(c, "${}"):
		l.raw(`\` + c)
	case !strings.ContainsAny(c, "\"'`^~=.-/@!"): // Those are accents and hints on spacing.
		l.raw(c)
	}
}

func (l *latex) typewriter(name string) {
	switch end := l.openLiteral(); {
	case name == "verb" && l.rest != "":
		mark := l.rest[:1]
		l.rest = l.rest[1:]
		l.flow(l.until(mark))
		end()
	case (name == "tt" || name == "ttfamily") && len(l.closers) > 0 && !strings.HasPrefix(l.rest, "{"):
		l.rest = strings.TrimLeft(l.rest, " \n")
		outer := l.closers[len(l.closers)-1]
		l.closers[len(l.closers)-1] = func() { end(); outer() }
	default:
		l.group(end)
	}
}

func isTable(environment string) bool {
	return strings.HasPrefix(environment, "tabular") || environment == "longtable"
}

var alignment = strings.NewReplacer("&", " ", `\nonumber`, "")

func (l *latex) begin(environment string) {
	l.endLine()
	body := func() string {
		text := l.until(`\end{` + environment)
		l.until("}")
		return text
	}
	switch environment {
	case "figure", "wrapfigure", "tikzpicture", "comment":
		body()
	case "verbatim", "lstlisting", "Verbatim", "alltt":
		l.block(body())
	case "align", "equation", "eqnarray", "gather", "displaymath":
		for row := range strings.SplitSeq(alignment.Replace(body()), `\\`) {
			l.math(row)
			l.endLine()
		}
	case "problem": // Polygon gives the name, the two files and the two limits.
		l.argument()
		l.line("Files: " + l.argument() + ", " + l.argument() + ".")
		l.line("Time limit: " + l.argument())
		l.line("Memory limit: " + l.argument())
	default:
		if titles[environment] != "" {
			l.line("## " + titles[environment])
		}
		l.option()
		if environment == "minipage" || environment == "tabularx" || environment == "multicols" {
			l.argument()
		}
		if isTable(environment) {
			l.argument()
			l.tables++
			l.inRow = true
		}
	}
}
