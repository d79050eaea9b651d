package export

import (
	"fmt"
	"strings"
	"unicode"
)

// latexSpelling holds LaTeX's special characters, and the symbols that statements often use.
var latexSpelling = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `$<$`, '>': `$>$`, '|': `$|$`,
	'[': `{[}`, ']': `{]}`, '*': `{*}`, '-': `{-}`,
	'≤': `$\le$`, '≥': `$\ge$`, '≠': `$\ne$`, '⋅': `$\cdot$`, '·': `$\cdot$`, '×': `$\times$`, '−': `$-$`,
	'…': `\ldots{}`, '→': `$\to$`, '←': `$\gets$`, '∑': `$\sum$`, '∈': `$\in$`, '⊕': `$\oplus$`, '∞': `$\infty$`,
	'⌊': `$\lfloor$`, '⌋': `$\rfloor$`, '⌈': `$\lceil$`, '⌉': `$\rceil$`, '≡': `$\equiv$`, '±': `$\pm$`,
	'—': `---`, '–': `--`, '‘': "`", '’': `'`, '“': "``", '”': `''`, '«': "``", '»': `''`,
}

// latexStatement returns the statement file that the package format requires. The statement is
// set as plain text, line by line: nothing in it is ever a command.
func latexStatement(name, statement string) string {
	var tex strings.Builder
	fmt.Fprintf(&tex, "\\problemname{%s}\n", latexText(name))
	if latexText(name) != name { // Verifiers compare this with the name in problem.yaml.
		fmt.Fprintf(&tex, "%%%% plainproblemname: %s\n", name)
	}
	for line := range strings.Lines(statement) {
		if line = strings.TrimSpace(line); line != "" {
			fmt.Fprintf(&tex, "\n\\noindent %s\n", latexText(line))
		}
	}
	return tex.String()
}

// plainName keeps a name to one line, which a comment can hold.
func plainName(name string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(name, "\uFFFD"), func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " ")
}

// latexText spells text in ASCII, which every TeX engine reads. Rare characters become their code points.
func latexText(text string) string {
	var tex strings.Builder
	for _, r := range text {
		switch spelling, special := latexSpelling[r]; {
		case special && strings.HasPrefix(spelling, "$"):
			tex.WriteString("{" + spelling + "}") // or two in a row would make "$$"
		case special:
			tex.WriteString(spelling)
		case unicode.IsSpace(r), unicode.IsControl(r):
			tex.WriteByte(' ')
		case r < unicode.MaxASCII:
			tex.WriteRune(r)
		default:
			fmt.Fprintf(&tex, "(%U)", r)
		}
	}
	return tex.String()
}
