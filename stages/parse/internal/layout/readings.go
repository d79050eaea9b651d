package layout

import (
	"slices"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var sameFormat = prose.Compile("the same format|form|way|manner")

// doubled lists the readings of "the next lines describe the second list in the same format": each reads some of the groups before it twice.
func (o outline) doubled(sentences []prose.Sentence) (readings []outline) {
	const mostDoubled = 3
	var phrase prose.Match
	at := slices.IndexFunc(o.groups, func(g *group) (found bool) {
		if len(g.items) == 0 && g.options == nil {
			phrase, found = sameFormat.Find(&sentences[g.at.Sentence])
		}
		return found
	})
	for first := at - 1; first >= max(0, at-mostDoubled) && o.groups[first].opens == nil; first-- {
		reading, opener := o, *o.groups[first]
		opener.opens = &block{count: formula.Integer(2), wide: true}
		reading.groups = slices.Delete(slices.Clone(o.groups), at, at+1)
		reading.groups[first] = &opener
		reading.spans = append(slices.Clip(o.spans), Span{o.groups[at].at.Sentence, phrase.From, phrase.To})
		readings = append(readings, reading)
	}
	return readings
}

// fitted returns the outline's best reading and its arrangement, which is nil if nothing fits the samples.
func (o outline) fitted(sentences []prose.Sentence, samples []sample) (outline, *arrangement) {
	if len(samples) == 0 {
		return o, arrange(o, samples)
	}
	for _, reading := range o.doubled(sentences) {
		if found := arrange(reading, samples); found != nil && found.cost < moderate {
			return reading, found
		}
	}
	return o, arrange(o, samples)
}

var manyCases = prose.Compile("several|multiple|many|more|of|to|most|than #? test? case|line")

// rescued tries what the text leaves unsaid, once no reading of it fits: cases up to the end of the input, or lines that nothing announces.
// The Format is nil unless the reading has a place for every declaration, and is not mere free text.
func (o outline) rescued(sentences []prose.Sentence, samples []sample) Layout {
	if len(o.groups) == 0 || len(samples) == 0 {
		return Layout{}
	}
	end := o.groups[len(o.groups)-1].at
	longer, endless := o, o
	longer.groups = append(slices.Clip(o.groups), &group{vague: true, each: true, at: Span{end.Sentence, end.To, end.To}})
	readings := []outline{longer}
	if m, ok := manyCases.Find(&sentences[0]); ok && o.ending == nil && sentences[0].At(m.To-1).Plural {
		endless.ending = &block{wide: true, cases: true}
		readings = []outline{endless, longer}
	}
	for _, reading := range readings {
		found := arrange(reading, samples)
		if found == nil {
			continue
		}
		l, ok := build(reading, found, samples, sentences, nil)
		if ok && len(l.Doubts) == 0 && !slices.ContainsFunc(l.Variables, func(v *Variable) bool { return v.Type == spec.Text }) {
			l.Guessed = l.Guessed || len(reading.groups) > len(o.groups)
			return l
		}
	}
	return Layout{}
}
