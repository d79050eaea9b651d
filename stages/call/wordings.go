package call

import (
	"regexp"
	"strings"
)

// harmless lines advise, allow, or speak of the answer's form.
var harmless = regexp.MustCompile(`(?i)^((can|could) you\b|you (can|may) assume:$|answers? .*\b(accepted|considered correct)\b|` +
	`your (answer|solution|algorithm)\b|(note that )?(the \w+|there|\w+(\[i\])?) (may|might|can) (contain|have|be) (multiple|duplicate|repeated|self|parallel|cycles|leading|disconnected)[\w -]*\.?$|` +
	`the (input|tests?|test ?cases) (is|are) generated (such|so) that:$|(\w+\[[a-z]\]|\w+) ==? [\[(]\w+(, ?\w+)+[\])]\.?$|\W*$)`)

// A wording replaces words by plainer ones, or by a formula.
type wording struct {
	pattern *regexp.Regexp
	plain   string
}

func wordings(pairs ...string) (all []wording) {
	for i := 0; i < len(pairs); i += 2 {
		all = append(all, wording{regexp.MustCompile(pairs[i]), pairs[i+1]})
	}
	return all
}

// nodes stands for every linked list and binary tree among the arguments.
const nodes = "\x00"

const (
	paths     = pathPattern + `(?:(?:, and|,| and) ` + pathPattern + `)*`
	anyNodes  = `(?:the |each |both |every )?(?:given |input )?(?:binary |linked |search )*(?:trees?|lists?|BST)`
	anInteger = `(?:an? (?:integer|number) |integers )?`
)

// plainWordings apply in order.
var plainWordings = wordings(
	`[.;]$`, ``,
	`(?i)^(?:note:? (?:that )?)?(?:it(?: is|'s) (?:also )?guaranteed|you (?:may|can) assume|(?:the )?(?:given )?(?:input|tests?|test ?cases|test data)s? (?:is|are|will be) generated (?:such|so|in a way))(?: that)? `, ``,
	`\b(?:is|are) guaranteed to be\b|\bwill (?:always )?be\b|\bare\b`, `is`,
	`\bwill not (have|contain)\b`, `does not have`,
	`\b(?:is|are) guaranteed to |\bwill (?:only )?(?:always )?`, ``,
	`\bdo not\b|\bdoesn't\b|\bdon't\b`, `does not`,
	`\b(?:only )?(?:consists?|contains?|is composed|is made up)(?: only)?(?: of)?(?: only)* `, `consists of `,
	`\bdoes not consists of `, `does not have `,
	`\bconsists of no `, `does not have `,
	`\b(?:has|have) no `, `does not have `,

	`(?i)^(?:the )?(?:total )?number of (?:the )?nodes(?: (?:in|of) `+anyNodes+`)?`, nodes+`.length`,
	`(?i)^`+anyNodes+` (?:has|consists of) (between \S+ and \S+) nodes`, nodes+`.length is $1`,
	`(?i)\bnode\.val(?:ue)?\b|^(?:each|every) node's value|^the values? of (?:each|every|the) nodes?(?: in `+anyNodes+`)?`, nodes+`[i]`,
	`(?i)^`+anyNodes+` is not empty$`, nodes+`.length >= 1`,
	`(?i)^`+anyNodes+` is (sorted|a (?:valid )?binary search tree)`, nodes+`[i] is $1`,
	`(?i)^each node in `+anyNodes+` has (.* <= )`, `$1`,
	`(?i)^(?:each|every) node has a (?:unique|distinct) value$|^(?:all )?(?:the )?(?:node )?values (?:of|in) (?:the nodes in )?`+anyNodes+` is (?:unique|distinct)$`, nodes+`[i] is unique`,
	`(?i)^the (?:total )?(?:sum of (?:the )?lengths? of|length of all) (?:all )?(?:the )?(\w+)\[i\]`, `sum(${1}[i].length)`,
	`(?i)^the (?:total )?sum of (?:all )?(?:the )?(?:elements (?:in|of) )?(`+pathPattern+`)`, `sum($1)`,
	`(?i)^the (?:length|size) of (?:the )?(?:given |input )?(?:array |string |list )?(`+pathPattern+`)`, `$1.length`,
	`^(?:[bB]oth )?(`+paths+`) (?:has|have) (?:an )?(even|odd) length$`, `$1.length is $2`,

	`^(?:All )?(\w+)\[i\]\.length is equal$|^(\w+)\[i\]\.length == \w+\[j\]\.length for .*`, `$1$2[i].length == $1$2[0].length`,
	`^(\S+) == ('.') or \S+ == ('.')$`, `$1 is $2 or $3`,
	`^('.') <= (\S+) <= ('.')$`, `$2 is $1 to $3`,
	`^There is no (?:repeated|duplicated?) `+nouns+` (?:among|in|on) (?:the )?(\w+)$`, `The ${1}s of $2 is distinct`,
	`^There is no (?:repeated|duplicated?) \w+ (?:among|in|on) (?:the )?(\w+)$|^No two (\w+) is (?:at|in|on) the same (?:\w+ )?(?:point|position|location)$`, `$1$2 is distinct`,
	`^Each (character|letter|element|value) (?:occurs|appears) at most once in (\w+)$`, `The ${1}s of $2 is distinct`,
	`^Each (\w+) \w+ is (distinct|unique)$`, `$1 is $2`,
	` consists of words separated by (?:a )?single spaces?(?: with(?:out| no)(?: any)? leading or trailing spaces)?$`, ` is separated by a single space`,
	`^(\w+) == (\w+\[i\]\[\d\]), (\w+) == (\w+\[i\]\[\d\])$`, `$1 == $2 and $3 == $4`,
	` is (?:less|smaller) than or equal(?: to)? | is at most | (?:does )?not exceed `, ` <= `,
	` is (?:greater|larger) than or equal(?: to)? | is at least `, ` >= `,
	` is (?:less|smaller) than `, ` < `,
	` is (?:greater|larger) than `, ` > `,
	` is not equal to `, ` != `,
	`^(?:[bB]oth )?(\S+) and (\S+) is ((?:even|odd)\b)`, `$1 % 2, $2 % 2 is $3`,
	`^(\S+) is an? (even|odd) integer (in the range .*)`, `$1 % 2 is $2 and $1 is $3`,
	`^(\S+) is (?:an? )?((?:even|odd)\b)`, `$1 % 2 is $2`,
	` % 2 is even(?: integers?| numbers?)?`, ` % 2 == 0`,
	` % 2 is odd(?: integers?| numbers?)?`, ` % 2 == 1`,
	` is (?:a multiple of|divisible by) (\w+)$`, ` % $1 == 0`,
	`(\S+) is either (-?\d+), (-?\d+),? or `+anInteger+`(in the range .*)`, `$1 == $2 or $1 == $3 or $1 is $4`,
	`(\S+) is either (-?\d+) or `+anInteger+`(in the range .*)`, `$1 == $2 or $1 is $3`,
	`(\S+) is `+anInteger+`(?:with)?in (?:the )?range(?: of)? \[([^\[\],]+), ?([^\[\],]+)\]`, `$2 <= $1 <= $3`,
	`(\S+) is `+anInteger+`between (\S+) and (\S+?)(?:,? \(?inclusive\)?)?$`, `$2 <= $1 <= $3`,
	`(\.length) is (\w+)$`, `$1 == $2`,
	`(\.length) is an (even|odd) integer`, `$1 is $2`,
)

var nodePath = regexp.MustCompile(nodes + `(\.length|\[i\])( % 2)?`)

// reworded says a line in the fewer words that the readers know.
func (r *reader) reworded(line string) string {
	if plain, known := r.plain[line]; known {
		return plain
	}
	plain := strings.ReplaceAll(line, nodes, "")
	for _, w := range plainWordings {
		plain = w.pattern.ReplaceAllString(plain, w.plain)
	}
	r.plain[line] = nodePath.ReplaceAllStringFunc(plain, func(path string) string {
		var all []string
		for _, a := range r.where(func(a *argument) bool { return a.isNodes && a.depth == 1 }) {
			all = append(all, a.name+path[len(nodes):])
		}
		return strings.Join(all, ", ")
	})
	return r.plain[line]
}
