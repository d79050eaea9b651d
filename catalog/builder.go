package catalog

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"stab/catalog/pysource"
)

// builder grows a catalog from files, and checks each entry as it comes.
type builder struct {
	Catalog
	library pysource.Library
	// lines says where each entry of the current file or files stands.
	lines map[entry]int
	// custom is set once a user's file is being read.
	custom bool
	// listings wait for link, as an implementation may come after a construction that names it.
	listings []listing
}

type listing struct{ implementation, construction string }

// entry names a scenario, an implementation or a construction.
type entry struct{ kind, id string }

func (e entry) fault(line int, err error) error {
	if e.id == "" {
		return fmt.Errorf("line %d: %s: %w", line, e.kind, err)
	}
	return fmt.Errorf("line %d: %s %q: %w", line, e.kind, e.id, err)
}

func (b *builder) read(text string) error {
	roots, err := documents(text)
	if err != nil {
		return err
	}
	for _, root := range roots {
		var scenarios, constructions []yaml.Node
		if err := (fields{"scenarios": &scenarios, "constructions": &constructions}).decode(&root); err != nil {
			return entry{kind: "top level"}.fault(root.Line, err)
		}
		for _, node := range constructions {
			if err := b.readConstruction(&node); err != nil {
				return err
			}
		}
		for _, node := range scenarios {
			if err := b.readScenario(&node); err != nil {
				return err
			}
		}
	}
	return nil
}

// readEntry decodes an entry, records its place and runs its check. Its errors name the entry.
func (b *builder) readEntry(node *yaml.Node, kind string, id *string, f fields, check func() error) error {
	f["id"] = id
	err := f.decode(node)
	e := entry{kind, *id}
	if err == nil {
		err = b.claim(e, node.Line)
	}
	if err == nil {
		err = check()
	}
	if err != nil {
		return e.fault(node.Line, err)
	}
	return nil
}

func (b *builder) claim(e entry, line int) error {
	if first, ok := b.lines[e]; ok {
		return fmt.Errorf("the id is already used on line %d", first)
	}
	if b.lines == nil {
		b.lines = map[entry]int{}
	}
	b.lines[e] = line
	return checkID(e.id)
}

func (b *builder) readScenario(node *yaml.Node) error {
	var s Scenario
	var children []yaml.Node
	f := fields{
		"description": &s.Description, "keywords": &s.Keywords, "cues": &s.Cues, "tags": &s.Tags, "claims": &s.Claims,
		"implementations": &children,
	}
	err := b.readEntry(node, "scenario", &s.ID, f, func() error {
		_, exists := b.Scenario(s.ID)
		return s.tidy(exists, len(children))
	})
	if err != nil {
		return err
	}
	s.Implementations = make([]Implementation, len(children))
	for i := range children {
		if err := b.readImplementation(&children[i], &s.Implementations[i]); err != nil {
			return err
		}
	}
	b.merge(s)
	return nil
}

func (b *builder) merge(s Scenario) {
	i := slices.IndexFunc(b.Scenarios, func(old Scenario) bool { return old.ID == s.ID })
	if i < 0 {
		b.Scenarios = append(b.Scenarios, s)
		return
	}
	old := &b.Scenarios[i]
	old.Description = strings.TrimSpace(old.Description + " " + s.Description)
	old.Keywords = phrases(s.Keywords, old.Keywords)
	old.Cues = phrases(s.Cues, old.Cues)
	old.Tags = phrases(s.Tags, old.Tags)
	if s.Claims != nil {
		old.Claims = s.Claims
	}
	old.Implementations = append(s.Implementations, old.Implementations...)
}

func (b *builder) readImplementation(node *yaml.Node, impl *Implementation) error {
	f := fields{"name": &impl.Name, "class": &impl.Class, "principle": &impl.Principle, "constructions": &impl.Constructions}
	return b.readEntry(node, "implementation", &impl.ID, f, func() error {
		if b.implementation(impl.ID) != nil {
			return errBuiltIn
		}
		return impl.tidy()
	})
}

var errBuiltIn = errors.New("the built-in catalog already has this id")

func (b *builder) readConstruction(node *yaml.Node) error {
	c := Construction{Custom: b.custom}
	var python string
	var slowed []string
	f := fields{
		"shape": &c.Shape, "attacks": &c.Attacks, "implementations": &slowed, "python": &python,
		"distinct": &c.Distinct, "min_size": &c.MinSize, "min_range": &c.MinRange, "traits": &c.Traits,
		"priority": &c.Priority, "cautious_priority": &c.CautiousPriority, "partner": &c.Partner,
	}
	return b.readEntry(node, "construction", &c.ID, f, func() error {
		if _, exists := b.Construction(c.ID); exists {
			return errBuiltIn
		}
		if err := c.tidy(); err != nil {
			return err
		}
		if err := b.library.Add(python); err != nil {
			return fmt.Errorf("python: %w", err)
		}
		b.Constructions = append(b.Constructions, c)
		for _, id := range slowed {
			b.listings = append(b.listings, listing{id, c.ID})
		}
		return checkSignature(&b.library, c)
	})
}

// link runs once all is read, as entries and Python may refer to what comes after them.
func (b *builder) link() error {
	for _, l := range b.listings {
		impl := b.implementation(l.implementation)
		if e := (entry{"construction", l.construction}); impl == nil || impl.Class == SizeOnly {
			return e.fault(b.lines[e], fmt.Errorf("there is no %s or %s implementation %q", Structural, Numerical, l.implementation))
		}
		impl.Constructions = slices.Insert(impl.Constructions, 0, l.construction)
	}
	b.listings = nil
	used := map[string]bool{}
	for _, s := range b.Scenarios {
		for _, id := range slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(s.Claims))...))) {
			if _, ok := b.Construction(id); !ok {
				e := entry{"scenario", s.ID}
				return e.fault(b.lines[e], fmt.Errorf("there is no construction %q", id))
			}
		}
		for _, impl := range s.Implementations {
			for _, id := range impl.Constructions {
				if _, ok := b.Construction(id); !ok {
					e := entry{"implementation", impl.ID}
					return e.fault(b.lines[e], fmt.Errorf("there is no construction %q", id))
				}
				used[id] = true
			}
		}
	}
	for i := range b.Constructions {
		c := &b.Constructions[i]
		if e := (entry{"construction", c.ID}); !used[c.ID] {
			return e.fault(b.lines[e], errors.New("no implementation lists it, so it would never be used"))
		}
		if partner, _ := b.Construction(c.Partner); c.Partner != "" && partner.Shape != c.Shape {
			e := entry{"construction", c.ID}
			return e.fault(b.lines[e], fmt.Errorf("there is no %s construction %q to be its partner", c.Shape, c.Partner))
		}
		if c.Source == nil {
			c.Source, c.Imports = b.library.Extract(c.ID)
			b.Names = append(b.Names, pysource.Names(c.ID+" "+strings.Join(c.Imports, " "))...)
		}
	}
	slices.Sort(b.Names)
	b.Names = slices.Compact(b.Names)
	return nil
}
