package notation

var sequences = []struct{ from, to string }{
	{"<=", "≤"}, {">=", "≥"}, {"!=", "≠"}, {"{,}", ","},
	{"&lt;=", "≤"}, {"&gt;=", "≥"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&le;", "≤"}, {"&ge;", "≥"}, {"&ne;", "≠"},
	{"&amp;", "&"}, {"&quot;", `"`}, {"&nbsp;", " "}, {"&times;", "·"}, {"&mdash;", "—"},
	{"<sup>", "^{"}, {"</sup>", "}"}, {"<sub>", "_{"}, {"</sub>", "}"},
	{"<var>", ""}, {"</var>", ""}, {"<b>", ""}, {"</b>", ""}, {"<i>", ""}, {"</i>", ""},
	{"<em>", ""}, {"</em>", ""}, {"<strong>", ""}, {"</strong>", ""}, {"<code>", "`"}, {"</code>", "`"}, {"<br/>", "\n"}, {"<br />", "\n"},
	{"<p>", ""}, {"</p>", "\n"}, {"<br>", "\n"}, {"```", ""},
	{"<image>", Picture},
}

// Picture stands for a formula or figure that the statement shows as an image.
const Picture = "▣"

var characters = map[rune]string{
	'\u2002': " ", '\u2003': " ", '\u2005': " ", '\u2006': " ", '\u2009': " ", '\u200a': " ", '\u3000': " ",
	'\u200b': "", '\u2061': "",
	'≦': "≤", '⩽': "≤", '≧': "≥", '⩾': "≥", '＜': "<", '＞': ">",
	'⋅': "·", '×': "·", '∙': "·", '∗': "·", '−': "-", '‑': "-", '–': "—", '―': "—",
	'…': "...", '⋯': "...", '⋮': "...", 'Σ': "∑", '∣': "|", '•': "*",
	'«': `"`, '»': `"`, '“': `"`, '”': `"`, '‘': "'", '’': "'", '，': ",", '（': "(", '）': ")", 'ℓ': "l",
	// Cyrillic letters that authors type for their Latin twins.
	'с': "c", 'С': "C", 'а': "a", 'е': "e", 'о': "o", 'р': "p", 'х': "x",
}

var superscripts = map[rune]byte{
	'⁰': '0', '¹': '1', '²': '2', '³': '3', '⁴': '4', '⁵': '5', '⁶': '6', '⁷': '7', '⁸': '8', '⁹': '9', '⁻': '-', 'ⁿ': 'n',
}

var subscripts = map[rune]byte{
	'₀': '0', '₁': '1', '₂': '2', '₃': '3', '₄': '4', '₅': '5', '₆': '6', '₇': '7', '₈': '8', '₉': '9',
	'ᵢ': 'i', 'ⱼ': 'j', 'ₖ': 'k', 'ₘ': 'm', 'ₙ': 'n',
}

var commands = map[string]string{
	"le": "≤", "leq": "≤", "leqslant": "≤", "leqq": "≤", "ge": "≥", "geq": "≥", "geqslant": "≥", "geqq": "≥",
	"lt": "<", "gt": ">", "ne": "≠", "neq": "≠", "in": "∈", "sum": "∑", "Sigma": "∑",
	"cdot": "·", "times": "·", "ast": "·", "over": "}/{", "bmod": " mod ",
	"dots": "...", "ldots": "...", "cdots": "...", "vdots": "...", "ddots": "...", "dotsc": "...",
	"dotsb": "...", "dotsm": "...", "dotso": "...", "dotsi": "...", "hdots": "...", "lVert": "|", "rVert": "|", "lbrack": "[", "rbrack": "]",
	"lvert": "|", "rvert": "|", "vert": "|", "mid": "|", "lbrace": "{", "rbrace": "}",
	"lfloor": "⌊", "rfloor": "⌋", "lceil": "⌈", "rceil": "⌉", "min": "min", "max": "max", "gcd": "gcd", "ell": "l",
	"allowbreak": " ", "nobreak": "", "quad": " ", "qquad": " ", "enspace": " ", "left": "", "right": "", "limits": "", "displaystyle": "",
	"big": "", "Big": "", "bigl": "", "bigr": "", "Bigl": "", "Bigr": "", "bigg": "", "Bigg": "", "textstyle": "", "thinspace": " ", "space": " ", "colon": ":",
}

var fonts = map[string]bool{
	"text": true, "textrm": true, "textbf": true, "textit": true, "texttt": true, "emph": true, "mbox": true,
	"mathrm": true, "mathit": true, "mathbf": true, "mathtt": true, "mathsf": true, "mathcal": true,
	"operatorname": true, "bf": true, "it": true, "rm": true, "tt": true, "underline": true,
	"boldsymbol": true, "bm": true, "textsf": true, "textnormal": true, "textsc": true, "numprint": true, "num": true,
}

var spacers = map[string]bool{"hspace": true, "vspace": true, "phantom": true, "hphantom": true, "mspace": true}
