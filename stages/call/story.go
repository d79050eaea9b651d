package call

import (
	"regexp"
	"slices"
	"strings"

	"stab/stages/spec"
)

// declaration is the part of a sentence that introduces one thing, as in "a sorted array nums, where nums[i] is a height".
type declaration struct {
	sentence string
	// head says what it is, and tail what it means.
	head, tail string
	// isProperty is set for an item of a list of the input's properties.
	isProperty bool
	// named are the arguments in the head.
	named []*argument
}

var (
	// describing sentences say what the input is; the others define, instruct or ask.
	describing = regexp.MustCompile(`(?i)\bgiven\b|^(there (is|are|exists?)|you (are also|have|receive)|we have|suppose)\b`)
	// generalising ones do so too, unless they define a word or say what has to happen.
	generalising = regexp.MustCompile(`(?i)^(all|each|every|no|at least|both|it|its|they|their|the (input|given|array|tree|graph|list|matrix|grid|string|values|elements|integers|numbers|words))\b`)
	// aside opens a remark, which may be of any kind.
	aside       = regexp.MustCompile(`(?i)^(note( that|:)|notice that|also|additionally|moreover|furthermore|here),? `)
	prescribing = regexp.MustCompile(`\b(is (called|considered|defined|said)|if|must|should|may|can|will|has to|sub(array|string|sequence|tree)s?)\b`)
	// imperative is what follows the data in "Given an array, sort it".
	imperative  = regexp.MustCompile(`, (?:repeatedly |please )?([a-z]+) (?:the|a|an|all|it|its|each|every|them|\w+ (?:such|into|so))\b`)
	linking     = words(`and|or|where|which|with|in|of|for|such|but|as|is|are|when|plus|\w+ing|\w+ed|all|each|both|however|except`)
	promising   = regexp.MustCompile(`(?i)\bguaranteed\b|\b(may|can|safely|always) assume\b|\bassumed\b|\b(tests?|test ?cases|inputs?|data) (is|are|will be) (generated|such|constructed|designed)|\balways (exists?|be|valid|possible)\b`)
	instruction = regexp.MustCompile(`(?i)(^|,|\band|\bto) ?\b(return|find|determine|compute|calculate|check|count|write|implement|your (task|goal)|you (need|have to|want|must|should|can))\b.*`)
	nextThing   = regexp.MustCompile(`(?:,|;|,? and|, as well as|,? along with) (?:an?|two|three|another|the) `)
	explanation = regexp.MustCompile(`,? \(?\b(where|representing|represents?|denoting|denotes?|indicating|describing|such that|in which|whose|(which|that) (represents?|denotes?|indicates?|describes?)|i\.e\.)\b`)
	word        = regexp.MustCompile(`\b[A-Za-z_]\w*\b\[?`)
	article     = regexp.MustCompile(`^a [\w-]{2,}`)
)

// declarations splits the story's describing sentences, and the items of a list that one of them opens.
func (r *reader) declarations() (all []declaration) {
	// opening holds until the first sentence that is no description. Until then, what must be is demanded of the input.
	listed, strict, opening := false, false, true
	unnamed := slices.Clone(r.arguments)
	for _, sentence := range r.text.story {
		bare := aside.ReplaceAllString(sentence, "")
		described := withoutInstruction(bare)
		listed = listed && described == bare
		subject := strings.Fields(described + " . .")[:2]
		general := generalising.MatchString(described) || r.argument(subject[0]) != nil || typeNoun.MatchString(subject[0]) && r.argument(subject[1]) != nil
		if opening {
			general = general || strings.HasPrefix(described, "The ") && len(r.namedIn(described)) > 0
		}
		// After the opening, a pronoun stands for something that the story has defined.
		general = general && (opening || !pronoun.MatchString(subject[0])) && (!prescribing.MatchString(described) || opening && demanding.MatchString(described))
		if name := introduced.FindStringSubmatch(bare); name != nil && slices.Contains(unnamed, r.argument(name[1])) && !describing.MatchString(described) {
			described, general = name[0]+ofValues.FindString(bare[strings.Index(bare, name[0])+len(name[0]):]), true
		}
		named := r.namedIn(bare)
		unnamed = slices.DeleteFunc(unnamed, func(a *argument) bool { return slices.Contains(named, a) })
		if !listed && !general && !describing.MatchString(described) {
			opening = false
			continue
		}
		opening = opening && described == bare && !strings.HasSuffix(bare, ":")
		if strict = strict && listed; strict {
			all = append(all, declaration{sentence: sentence, isProperty: true})
			continue
		}
		if strings.HasSuffix(described, ":") {
			strict = properties.MatchString(described)
			listed = listed || strict || strings.HasSuffix(described, " where:")
		}
		starts := []int{0}
		for _, at := range nextThing.FindAllStringIndex(described, -1) {
			starts = append(starts, at[0])
		}
		for i, start := range starts {
			d := declaration{sentence: sentence}
			d.head, d.tail = cutAt(described[start:append(starts, len(described))[i+1]], explanation)
			d.named = r.namedIn(d.head)
			all = append(all, d)
		}
	}
	return all
}

func withoutInstruction(sentence string) string {
	sentence = instruction.ReplaceAllString(sentence, "")
	for _, at := range imperative.FindAllStringSubmatchIndex(sentence, -1) {
		if strings.HasPrefix(sentence, "Given ") && !linking.MatchString(sentence[at[2]:at[3]]) {
			return sentence[:at[0]]
		}
	}
	return sentence
}

var (
	pronoun   = words(`it|its|they|their`)
	typeNoun  = words(`array|string|list|matrix|integer`)
	demanding = regexp.MustCompile(`^(?:(?:All|Each|Every|The|the) ){1,2}` + nouns + ` (?:(?:of|in) \w+ )?must be `)
	// introduced is an argument that an instruction brings in, as in "return the sum of a sorted array nums".
	introduced = regexp.MustCompile(`\ban? (?:[\w-]+ ){0,3}(?:array|string|list|matrix|grid) (\w+)`)
	ofValues   = regexp.MustCompile(`^ (?:of|with) (?:[\w-]+ ){1,3}\w+`)
)

var properties = regexp.MustCompile(`(?i)\bgiven\b.*\b(properties|property|conditions|such that):$`)

func (r *reader) namedIn(text string) (named []*argument) {
	for _, at := range word.FindAllStringIndex(text, -1) {
		rest := text[at[0]:]
		isArticle := article.MatchString(rest) && !strings.HasPrefix(rest, "a and ") && !strings.HasPrefix(rest, "a of ")
		if a := r.argument(text[at[0]:at[1]]); a != nil && !isArticle && !slices.Contains(named, a) {
			named = append(named, a)
		}
	}
	return named
}

// A quality is a word that may restrict the input. read states it of the arguments that a declaration
// names, and is nil where no rule can. stated recognises a rule that may already say as much.
type quality struct {
	pattern *regexp.Regexp
	fits    func(*argument) bool
	read    func(r *reader, s subject, groups []string) bool
	stated  func(r *reader) bool
}

func words(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)\b(?:` + pattern + `)\b`) }

func isCollection(a *argument) bool { return a.levels() > 0 }
func isNumbers(a *argument) bool    { return !a.isString() }
func isTree(a *argument) bool       { return a.isTree }
func always(*reader) bool           { return true }

// qualities are tried in order, and each takes its words out of the text.
var qualities = []quality{
	{pattern: words(`not necessarily \w+|(?:may|might|can) (?:contain|have|be) [\w -]+|unsorted|possibly (?:empty|with \w+)|\w+-indexed|exactly n - 1 \w+|not sorted`), stated: always},
	{pattern: words(`(?:perfect|complete|full|balanced|special) binary (?:search )?trees?`)},
	{words(`binary search trees?|BSTs?`), isTree, (*reader).searchTree, hasOrder},
	{pattern: words(`binary trees?`), stated: func(r *reader) bool { return len(r.where(isTree)) > 0 }},
	{pattern: words(`binary (?:representation|number|form|digit)s?|in binary`), stated: always},
	{words(`binary`), isCollection, (*reader).binary, hasBounds},
	{words(`sorted (?:[\w-]+ ){0,4}?in (?:an? )?` + direction + `(?: order)?`), isCollection, (*reader).ordered, hasOrder},
	{words(direction), isCollection, (*reader).ordered, hasOrder},
	{words(`sorted()()()`), isCollection, (*reader).ordered, hasOrder},
	{words(`(?:distinct|unique|(?:without|no) (?:duplicates?|repeat\w+)|different (?:integers|numbers|values|elements|strings))`), isCollection, (*reader).distinct, hasDistinct},
	{words(`permutation`), isCollection, (*reader).distinct, hasDistinct},
	{words(`anagrams?()`), isCollection, (*reader).rearranged, hasKind("rearranges")},
	{words(`(even|odd)[ -](?:length|size)`), isCollection, (*reader).parityOfLength, hasRemainder},
	{words(`(even|odd) (?:integer|number)`), isNumbers, (*reader).parity, hasRemainder},
	{words(`(positive|non-?negative)`), isNumbers, (*reader).signed, always},
	{words(`(?:consisting|consists?|composed|containing|contains?|made up)(?: only)?(?: of)?(?: only)? (.*(?:letters?|digits|characters|'))`), (*argument).isString, (*reader).spelt, hasKind("alphabet")},
	{words(`(lowercase|uppercase)`), (*argument).isString, (*reader).spelt, hasKind("alphabet")},
	{pattern: words(`(?:same|equal)[ -](?:length|size)s?`), stated: hasEqualLengths},
	{pattern: words(`(?:connected )?(?:undirected )?trees?(?: \(i\.e\..*?\))?`), stated: (*reader).takeTree},
	{pattern: words(`connected (?:[\w-]+ ){0,2}graph|(?:graph|network) is connected|all (?:the )?\w+ are (?:connected|reachable)`), stated: graphThat(func(g *spec.Graph) { g.Connected = true })},
	{pattern: words(`acyclic|DAG`), stated: graphThat(func(g *spec.Graph) { g.Acyclic = true })},
	{words(`prime (?:integers|numbers)`), isNumbers, having(spec.Prime), hasKind(string(spec.Prime))},
	{pattern: words(`\w+ is (?:even|odd|a multiple of \w+|divisible by \w+)`), stated: hasRemainder},
	{pattern: words(`valid|balanced|well-formed|(?:non-?|not )overlap\w*|disjoint|subset of|more than once|by (?:\w+ )?shuffling|^(?:\w+ ){1,2}is generated by|exactly|except|at most (?:one|once|two|twice)|at least (?:one|once|two|twice)|no two|twice|only one|` +
		`rotated (?:at|between|by)|mountain array|palindrom\w+|primes?|powers? of|bipartite|convex|forest|expression|encoded|formula|equation|format|formatted|in the form|order traversal|` +
		`never|different from|all the integers|all integers|divisible|multiple of|(?:no|without|any) leading zero\w*|must be`)},
}

// readStory accounts for what the story says of the input.
func (r *reader) readStory(declarations []declaration) {
	for _, sentence := range slices.Concat(r.text.story, r.text.remarks) {
		if promising.MatchString(sentence) && !aboutPlay.MatchString(sentence) {
			r.account(sentence, r.readLine)
		}
	}
	for _, sentence := range r.text.story {
		if isPermuted.MatchString(sentence) && !hasDistinct(r) {
			r.account(sentence, r.readLine)
		}
	}
	for _, d := range declarations {
		if r.source = d.sentence; !promising.MatchString(d.sentence) && (d.isProperty || !r.readQualities(d)) && !r.readLine(d.sentence) {
			r.leaveUnread(d.sentence)
			r.sentences = append(r.sentences, spec.Sentence{Text: d.sentence, Standing: spec.Unread})
		}
	}
}

// isPermuted recognises a permutation that a sentence of its own attributes to something.
var isPermuted = regexp.MustCompile(`^The [\w ]+ is (?:a|some) permutation of\b`)

// aboutPlay recognises what is assumed of the players or the rules, and what follows from the constraints.
var aboutPlay = words(`play optimally|can be (?:shown|proven|proved)|(?:under|for|with) the given constraints|infinite (?:number|supply)|Follow[- ]up`)

func (r *reader) readQualities(d declaration) bool {
	all := true
	for _, q := range qualities {
		for i, text := range []*string{&d.head, &d.tail} {
			m := q.pattern.FindStringSubmatch(*text)
			if m == nil {
				continue
			}
			ok := false
			if i == 0 && q.read != nil {
				named := slices.DeleteFunc(slices.Clone(d.named), func(a *argument) bool { return !q.fits(a) })
				if len(d.named) == 0 && strings.Contains(strings.ToLower(d.head), "given") {
					named = r.only(q.fits)
				}
				ok = len(named) > 0 && q.read(r, subject{terms: wholes(named)}, m[1:])
			}
			all = all && (ok || i == 1 && q.fits != nil && r.readTail(d, q, m) || q.stated != nil && q.stated(r))
			*text = q.pattern.ReplaceAllString(*text, "")
		}
	}
	return all
}

// readTail takes a quality that follows its argument's name, as in "where arr is sorted".
func (r *reader) readTail(d declaration, q quality, match []string) bool {
	m := regexp.MustCompile(`where (\w+) is ` + regexp.QuoteMeta(match[0])).FindStringSubmatch(d.tail)
	if m == nil {
		return false
	}
	a := r.argument(m[1])
	return a != nil && q.fits(a) && q.read(r, subject{terms: []term{{argument: a}}}, match[1:])
}

func (r *reader) binary(s subject, _ []string) bool {
	return every(s.terms, func(t term) bool {
		return t.isString() && r.restrictTo(t, "01") || !t.isString() && r.oneOf(subject{noun: "element", terms: []term{t}}, []string{"0, 1"})
	})
}

// spelt leaves a string alone whose characters the constraints list.
func (r *reader) spelt(s subject, groups []string) bool {
	s.terms = slices.DeleteFunc(s.terms, func(t term) bool { return r.hasAlphabet(t.fields[0]) })
	return len(s.terms) == 0 || r.characters(s, []string{"consists of", groups[0]})
}

func (r *reader) parityOfLength(s subject, groups []string) bool {
	return every(s.terms, func(t term) bool { return r.readLine(t.name + ".length is " + strings.ToLower(groups[0])) })
}

func (r *reader) parity(s subject, groups []string) bool {
	return every(s.terms, func(t term) bool { return t.depth == 0 && r.readLine(t.name+" is "+strings.ToLower(groups[0])) })
}

// signed gives a least value to the numbers that the constraints give none.
func (r *reader) signed(s subject, groups []string) bool {
	least := spec.Integer(0)
	if strings.EqualFold(groups[0], "positive") {
		least = spec.Integer(1)
	}
	below, _ := r.bounded()
	s.terms = slices.DeleteFunc(s.terms, func(t term) bool { return below[spec.Ref{Name: t.fields[0]}] || t.cell == spec.Real })
	return r.onColumns(s.terms, func(field string) spec.Constraint {
		return spec.Compare{Left: least, Relation: spec.AtMost, Right: spec.Ref{Name: field}}
	})
}

// takeTree takes the story's tree to be the list with one edge fewer than it has vertices.
func (r *reader) takeTree() bool {
	spanning := r.where(func(a *argument) bool {
		g := r.graphOf(a)
		return g != nil && sameValue(spec.Binary{Op: '+', Left: r.size(a, 0), Right: spec.Integer(1)}, g.Vertices)
	})
	return len(r.where(isTree)) > 0 || hasKind("parents")(r) || every(spanning, func(a *argument) bool { return r.extendGraph(a, asTree) })
}

func graphThat(apply func(*spec.Graph)) func(*reader) bool {
	return func(r *reader) bool {
		return every(r.edgeLists(), func(a *argument) bool { return r.extendGraph(a, apply) })
	}
}

func hasKind(kind string) func(*reader) bool {
	return func(r *reader) bool { return r.has(func(c spec.Constraint) bool { return c.Kind() == kind }) }
}

func hasOrder(r *reader) bool {
	return r.has(func(c spec.Constraint) bool {
		k, _ := c.(spec.Compare)
		return slices.ContainsFunc(spec.Refs(k.Left, k.Right), func(ref spec.Ref) bool { return ref.Aspect == spec.Prev })
	})
}

func hasDistinct(r *reader) bool {
	return r.has(func(c spec.Constraint) bool {
		_, isDistinct := c.(spec.Distinct)
		is, _ := c.(spec.Is)
		return isDistinct || is.Property == spec.DistinctLetters
	})
}

func hasRemainder(r *reader) bool {
	return r.has(func(c spec.Constraint) bool { return strings.Contains(c.String(), " % ") })
}

// hasBounds holds where some argument is all zeros and ones.
func hasBounds(r *reader) bool {
	return r.has(func(c spec.Constraint) bool {
		k, _ := c.(spec.Alphabet)
		return k.Chars == "01" || strings.HasSuffix(c.String(), " <= 1")
	})
}

func hasEqualLengths(r *reader) bool {
	var sizes []string
	for _, a := range r.where(isCollection) {
		if sizes = append(sizes, r.size(a, 0).String()); a.levels() > 1 && r.isUniform(term{argument: a, indices: []int{each}}) {
			return true
		}
	}
	return len(slices.Compact(slices.Sorted(slices.Values(sizes)))) < len(sizes)
}
