package tables

import (
	"cmp"
	"slices"

	"stab/catalog"
	"stab/stages/spec"
	"stab/stages/synthesize/builtin/internal/constructions"
)

// Choices supplies the constructions of one generator, and records what is done to its input.
type Choices struct {
	Set *constructions.Set
	// Test, unless 0, is the one whose preferences fill the parts that the recipe does not name.
	Test int
	// RandomSequences keeps those preferences from arrays and strings.
	RandomSequences bool
	// Lenient leaves a part random where the construction that the recipe names does not fit it.
	Lenient bool

	// Taken is what the recipe must name to give the same input without a Test.
	Taken map[string]string
	// Parts are those that a construction could have filled.
	Parts map[string]constructions.Part
	// Attacks lists what was done to which variables, in order of use.
	Attacks []Attack

	// leads holds the first construction of each shape.
	leads []*catalog.Construction
}

// Attack is a construction, or a choice of the strategy, applied to some variables.
type Attack struct {
	ID, Variables, Slows string
}

// Construction returns the one that fills a part of the input, or nil if the part is random.
func (m *Model) Construction(part constructions.Part, targets ...spec.Ref) *catalog.Construction {
	if m.Strategy.Uniform {
		return nil
	}
	name := string(part.Shape)
	if part.Labels {
		name = "labels"
	}
	for _, target := range targets {
		name += " " + target.Name
	}
	m.choices.Parts[name] = part
	var found *catalog.Construction
	isSequence := part.Shape == catalog.Array || part.Shape == catalog.String
	if id, ok := m.Constructions[name]; ok {
		if found = m.choices.Set.Find(id); found == nil || !part.Fits(found) {
			if !m.choices.Lenient {
				m.Fail("no construction %q fits the %s", id, name)
			}
			return nil
		}
	} else if m.choices.Test > 0 && (!isSequence || !m.choices.RandomSequences) {
		found = m.choices.choose(part)
	}
	if found != nil {
		m.choices.Taken[name] = found.ID
		m.Note(found.ID, found.Attacks, targets...)
	}
	return found
}

// choose gives a part the partner of its shape's first construction, so that the two work together, or else its own.
func (c *Choices) choose(part constructions.Part) *catalog.Construction {
	own := c.Set.Choose(part, c.Test)
	if own == nil || own.Custom || part.Labels {
		return own
	}
	if i := slices.IndexFunc(c.leads, func(lead *catalog.Construction) bool { return lead.Shape == part.Shape }); i >= 0 {
		return cmp.Or(c.Set.Partner(c.leads[i], part), own)
	}
	c.leads = append(c.leads, own)
	return own
}

// Note records an attack on some variables.
func (m *Model) Note(id, slows string, targets ...spec.Ref) {
	attacks := &m.choices.Attacks
	for _, target := range targets {
		if i := slices.IndexFunc(*attacks, func(a Attack) bool { return a.ID == id }); i >= 0 {
			(*attacks)[i].Variables += ", " + target.Name
		} else {
			*attacks = append(*attacks, Attack{id, target.Name, slows})
		}
	}
}
