package layout

import "stab/stages/parse/internal/prose"

// cue is a phrase that moves the reader through the input.
type cue int

const (
	// firstLine starts the input, a test case or a block; nextLine is any later single line.
	firstLine cue = iota
	nextLine
	// thisLine speaks of a line that was already announced.
	thisLine
	// further is more values, on this line or the next; follower is more on this line.
	further
	follower
	// ignored phrases mention lines but announce none.
	ignored
)

const (
	ordinalWords = "second|third|fourth|fifth|sixth|seventh|eighth|next|following|last|final|subsequent|another|new"
	lineWord     = "input|data|file? line|row"
)

var cues = new(prose.Table[cue]).
	Add(ignored,
		"per line", "separate|own|same|different line", "on|in a|each? new|separate line",
		"blank|empty line", "end of the? line", "line break|feed|segment", "straight|horizontal|vertical line").
	Add(firstLine,
		"first and? the? only|single|last? "+lineWord, "first one|string contain|consist|has", "the first contain|hold", "first of them|these|which contain",
		"begin|start with a? single|one? line").
	Add(nextLine,
		ordinalWords+" and? the? last|final|third? "+lineWord, "second|third|fourth|next|last one|string contain|consist|has",
		"second|third of them|these|which contain", "second|third —|-|contain|hold", "followed by a|one single? line", "then a|one single? line").
	Add(thisLine,
		"only|single|one|a|sole "+lineWord, "i-th|each|every|this|these|the|those such? "+lineWord,
		"i-th|each|every one? of them|which|these|those lines?", "i-th|each one? contain|consist|has", "line # contain|consist|has",
		"only string contain", "input contain|consist|has", "it|they contain|consist|start|begin").
	Add(follower, "followed by", "continue with").
	Add(further, "then", "after that|them|it|this", "next", "finally", "further", "afterward")

var (
	announcers = prose.Words(`contain consist has hold is give given follow go come describe with specify provide
		include list carry store report state present supply feature enumerate record written by as read receive start begin — - :`)
	caseNouns = prose.Words("case test scenario testset")
	// lineAdjectives may stand between a count and "lines".
	lineAdjectives = prose.Words("next following subsequent more consecutive further other additional input nonempty remaining last separate")
	unitWords      = prose.Words("each every")
	countNouns     = prose.Words("number amount count quantity")
	// nounStops end the noun phrase after "the number of".
	nounStops = prose.Words("in of and that which on to for respectively you is with at from he she we it denote follow contain consist has begin start describe")
)

// headNoun returns the last noun of the phrase at a position, as "case" in "the test cases".
func headNoun(s *prose.Sentence, at int) (noun string, end int) {
	const longest = 4
	for end = at; end < at+longest && s.At(end).Kind == prose.Word && !s.At(end).In(nounStops); end++ {
		if next := s.At(end + 1); noun != "" && s.At(end).Plural && s.At(at-2).Is("of") && (next.Quantity() != nil || next.In(determiners)) {
			return noun, end // It is a verb, as in "the line of the record lists n integers".
		}
		noun = s.At(end).Text
		if s.At(end).Plural && !s.At(end+1).In(caseNouns) {
			return noun, end + 1
		}
	}
	return noun, end
}
