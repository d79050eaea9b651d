package spec

import (
	"bytes"
	"fmt"
	"slices"
)

type membershipCheck struct {
	Membership
	tag          *slot
	key, initial []*slot
	copies       map[string]int
}

func (c *compiler) membership(index int, k Membership) {
	m := &membershipCheck{Membership: k, tag: c.comparable(k.Type)}
	records, tags := m.tag.innermost, slices.Concat(k.Add, k.Remove, k.Ask)
	switch {
	case records == nil || c.spec.variable(k.Type).Choice != "":
		reject("%s is not the type of a repeated record", k.Type)
	case len(k.Key) == 0 || k.Unordered && len(k.Key) != 2 || len(k.Initial) > 0 && len(k.Initial) != len(k.Key):
		reject("its key has the wrong number of variables")
	case len(tags) == 0 || len(slices.Compact(slices.Sorted(slices.Values(tags)))) < len(tags):
		reject("each type must add, remove or ask, and only one of these")
	}
	for _, name := range k.Key {
		s, v := c.comparable(name), c.spec.variable(name)
		if s.innermost != records || v.Choice != "" && v.Choice != k.Type {
			reject("%s is not in the records of %s", name, k.Type)
		}
		for _, tag := range tags {
			if v.Choice != "" && !slices.Contains(v.Tags, tag) {
				reject("the form %q has no %s", tag, name)
			}
		}
		m.key = append(m.key, s)
	}
	for _, name := range k.Initial {
		s := c.comparable(name)
		c.keepElements(s)
		if !c.sites[k.Type][0].follows(s) || len(s.loops) != len(m.tag.loops) || !sameLength(s.innermost, c.slots[k.Initial[0]].innermost) {
			reject("%s is not a list before the records of %s", name, k.Type)
		}
		m.initial = append(m.initial, s)
	}
	records.beforeRun = append(records.beforeRun, m.start)
	records.afterPass = append(records.afterPass, check{index, func() error {
		if fault := m.apply(); fault != "" {
			return fmt.Errorf("%s has %s, which %s", m.tag.value(), c.values(k.Key), fault)
		}
		return nil
	}})
}

func sameLength(a, b *loop) bool {
	return a == b || a.Count != nil && b.Count != nil && a.Count.String() == b.Count.String()
}

func (m *membershipCheck) keyOf(slots []*slot, token func(*slot) []byte) string {
	parts := make([][]byte, len(slots))
	for i, s := range slots {
		parts[i] = token(s)
	}
	if m.Unordered {
		slices.SortFunc(parts, bytes.Compare)
	}
	return string(bytes.Join(parts, []byte("\n")))
}

func (m *membershipCheck) start() {
	m.copies = map[string]int{}
	isShort := func(i int) bool {
		return slices.ContainsFunc(m.initial, func(s *slot) bool { return i >= len(s.elements.entries) })
	}
	for i := 0; len(m.initial) > 0 && !isShort(i); i++ {
		key := m.keyOf(m.initial, func(s *slot) []byte { return s.elements.entries[i].token })
		if m.Multiset || m.copies[key] == 0 {
			m.copies[key]++
		}
	}
}

// apply carries out the latest record, or says why it is not legal.
func (m *membershipCheck) apply() (fault string) {
	tag, key := string(m.tag.now.token), m.keyOf(m.key, func(s *slot) []byte { return s.now.token })
	adds, removes := slices.Contains(m.Add, tag), slices.Contains(m.Remove, tag)
	switch present := m.copies[key] > 0; {
	case adds && present && !m.Multiset:
		return "is already in the set"
	case adds:
		m.copies[key]++
	case !present && (removes || slices.Contains(m.Ask, tag)):
		return "is not in the set"
	case removes:
		m.copies[key]--
	}
	return ""
}
