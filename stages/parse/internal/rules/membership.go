package rules

import (
	"slices"
	"strings"

	"stab/stages/parse/internal/clause"
	"stab/stages/parse/internal/layout"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

var (
	presence       = clause.Table("presence")
	typeNames      = clause.Table("types")
	adding         = clause.Words("adding")
	removing       = clause.Words("removing")
	multiEdgeWords = prose.Words("loop multiedge multiple parallel cycle")
	recordWords    = prose.Words("query operation event type")
	// stateWords restrict elsewhere, and are the usual words of a guarantee on a set's state.
	stateWords = clause.Words("state")
)

// precondition says that a type of record needs its key to be in a changing set, or out of it.
type precondition struct {
	tag     string
	present bool
	origin
}

// readPreconditions reads a guarantee such as "x is in the set when t = 2, and is not when t = 1", whole or not at all.
func (s *sentence) readPreconditions() {
	v := s.typeVariable()
	if v == nil || s.Guarantee < 0 || s.mode == told || !presence.In(s.Prose) || s.Says("least") && s.Has(recordWords) || s.Has(multiEdgeWords) {
		return
	}
	end := s.guaranteeEnd()
	var found []precondition
	for from := s.Guarantee; from < end; {
		to := from + 1
		for to < end && (!s.At(to).In(glossBreaks) || s.presenceIn(from, to) == "" || s.presenceIn(to, end) == "" || s.tagIn(v, to, end) == "") {
			to++
		}
		state, tag := s.presenceIn(from, to), s.tagIn(v, from, to)
		if tag == "" {
			tag = s.tagBefore(v, from)
		}
		if state == "" || tag == "" {
			return
		}
		found, from = append(found, precondition{tag, state == "present", origin{source: s.Text}}), to
	}
	for at := s.Guarantee; at < end; at++ {
		if t := s.At(at); t.In(demands) && !t.In(stateWords) || t.Kind == prose.Relation && s.tagAt(v, at) == "" {
			return
		}
	}
	s.preconditions = append(s.preconditions, found...)
	s.use(s.Guarantee, end)
	s.facts++
}

// guaranteeEnd stops before the next form of query, where a list of them has lost its line breaks.
func (s *sentence) guaranteeEnd() int {
	for at := s.Guarantee; at < s.asideEnd(s.Guarantee); at++ {
		if s.At(at).Is(";") && s.At(at+1).Kind != prose.Word {
			return at
		}
	}
	return s.asideEnd(s.Guarantee)
}

// presenceIn is "present", "absent" or empty.
func (s *sentence) presenceIn(from, to int) string {
	for at := from; at < to; at++ {
		if e, _, ok := presence.At(s.Prose, at); ok {
			if (e.Meaning == "present") == (s.Find(denials, from, to) < 0 && !s.Between(from, to, "never")) {
				return "present"
			}
			return "absent"
		}
	}
	return ""
}

// tagAt reads a mention of a type of record: t = 2, "+ x", a line that starts with its tag, or "the second type".
func (s *sentence) tagAt(v *layout.Variable, at int) (tag string) {
	switch t := s.At(at); {
	case t.Kind == prose.Relation && t.Chain.Terms[0][0].Label() == strings.TrimRight(v.Name, "'"), t.Kind == prose.Quote:
		tag = literal(t)
	case at == 0 || s.At(at-1).Is(";") || s.At(at-1).Is(":"):
		tag, _, _ = strings.Cut(t.Raw, " ")
	default:
		if e, m, ok := typeNames.At(s.Prose, at); ok && len(m.Values) > 0 {
			tag = m.Values[0].Text
		} else if ok {
			tag = e.Argument
		}
	}
	if !slices.Contains(s.fewValues(v), tag) {
		return ""
	}
	return tag
}

func (s *sentence) tagIn(v *layout.Variable, from, to int) (tag string) {
	for at := from; at < to && tag == ""; at++ {
		tag = s.tagAt(v, at)
	}
	return tag
}

// tagBefore finds the type that was mentioned last, in this sentence or the one before.
func (s *sentence) tagBefore(v *layout.Variable, at int) (tag string) {
	for i := at - 1; i >= 0 && tag == ""; i-- {
		tag = s.tagAt(v, i)
	}
	if tag == "" && s.previousText != nil && at == s.Guarantee {
		before := s.open(s.previousText, -1, told)
		return before.tagBefore(v, len(before.Tokens))
	}
	return tag
}

// actions finds the types that the text says add, and those that it says remove.
func (r *reader) actions(v *layout.Variable) (add, remove []string) {
	for _, text := range slices.Concat(r.Binding[v.Declared.Sentence:], r.Legend) {
		if !text.Has(adding) && !text.Has(removing) {
			continue
		}
		s, tag := r.open(&text, -1, told), ""
		for at := 0; at < len(text.Tokens) && !text.At(at).Is("guarantee"); at++ {
			switch t := text.At(at); {
			case s.tagAt(v, at) != "":
				tag = s.tagAt(v, at)
			case tag != "" && t.In(adding):
				add, tag = append(add, tag), ""
			case tag != "" && t.In(removing):
				remove, tag = append(remove, tag), ""
			}
		}
	}
	return add, remove
}

// settleMembership makes one rule of the preconditions. Where they do not show which types add and remove, all stay unread.
func (r *reader) settleMembership(examples []spec.Example) {
	if len(r.preconditions) == 0 {
		return
	}
	if rule, ok := r.membershipRule(examples); ok {
		for _, p := range r.preconditions {
			r.add(rule, p.origin)
			r.understood = append(r.understood, p.source)
		}
		return
	}
	for _, p := range r.preconditions {
		r.giveUp(p.origin)
	}
}

func (r *reader) membershipRule(examples []spec.Example) (spec.Membership, bool) {
	v := r.typeVariable()
	var absent, present []string
	for _, p := range r.preconditions {
		if p.present && !slices.Contains(present, p.tag) {
			present = append(present, p.tag)
		} else if !p.present && !slices.Contains(absent, p.tag) {
			absent = append(absent, p.tag)
		}
	}
	add, remove := r.actions(v)
	rule := spec.Membership{Type: v.Name, Add: absent, Multiset: len(absent) == 0}
	if rule.Multiset {
		rule.Add = slices.Compact(add)
	}
	for _, tag := range present {
		if slices.Contains(remove, tag) || len(present) == 1 && len(absent) == 1 && len(r.fewValues(v)) == 2 {
			rule.Remove = append(rule.Remove, tag)
		} else {
			rule.Ask = append(rule.Ask, tag)
		}
	}
	unguarded := slices.ContainsFunc(remove, func(tag string) bool { return !slices.Contains(present, tag) })
	if len(rule.Add) != 1 || len(rule.Remove) != 1 || rule.Add[0] == rule.Remove[0] || unguarded {
		return rule, false
	}
	key := r.keyOf(v, rule.Add[0], rule.Remove[0])
	if rule.Key = names(key); len(key) == 0 || len(key) > 2 {
		return rule, false
	}
	_, undirected := r.mentioned("undirected", "friend", "friendship", "between")
	rule.Unordered = len(key) == 2 && !isAxis(key[0]) && undirected && !r.isDirected()
	for _, first := range filter(r.Variables, func(other *layout.Variable) bool { return other.Repeated() && other.Line < v.Line }) {
		list := filter(r.Variables, func(other *layout.Variable) bool { return other.Innermost() == first.Innermost() })
		if len(list) >= len(key) && same(r.highest(list[0]), r.highest(key[0])) {
			// A list of the same kind may be the set at the start, or not. Only examples that need it can tell.
			if r.holds(rule, examples) {
				return rule, false
			}
			rule.Initial = names(list[:len(key)])
			break
		}
	}
	return rule, r.holds(rule, examples)
}

// keyOf gives the variables that the records of both types have.
func (r *reader) keyOf(v *layout.Variable, add, remove string) []*layout.Variable {
	placed := spec.Variables(r.Format)
	return filter(r.Variables, func(other *layout.Variable) bool {
		if v.Tags == nil {
			return other != v && other.Line == v.Line
		}
		i := slices.IndexFunc(placed, func(p spec.Variable) bool { return p.Name == other.Name })
		return other.Choice == v && r.Named(other.Name) == other && slices.Contains(placed[i].Tags, add) && slices.Contains(placed[i].Tags, remove)
	})
}
