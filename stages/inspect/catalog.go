package inspect

import (
	"fmt"
	"slices"
	"strings"

	"stab/catalog"
	"stab/stages"
	"stab/stages/internal/summary"
)

// DescribeCatalog lists the built-in catalog and the user's file at path, if any. Scenarios that
// are asked for by id are given in full, with principles and constructions.
func DescribeCatalog(path string, ids []string) (string, error) {
	c, err := catalog.Load(path)
	if err != nil {
		return "", err
	}
	if len(ids) == 0 {
		return listCatalog(c), nil
	}
	var b strings.Builder
	for _, id := range ids {
		scenario, ok := c.Scenario(id)
		if !ok {
			var known []string
			for _, s := range c.Scenarios {
				known = append(known, s.ID)
			}
			return "", stages.Usagef("there is no scenario %q; the catalog has %s", id, strings.Join(known, ", "))
		}
		fmt.Fprintf(&b, "%s: %s\nkeywords: %s\n", scenario.ID, scenario.Description, strings.Join(scenario.Keywords, ", "))
		for _, implementation := range scenario.Implementations {
			fmt.Fprintf(&b, "\n%s (%s)\n  %s\n", implementation.Name, implementation.Class, implementation.Principle)
			for _, construction := range c.Constructions {
				if slices.Contains(implementation.Constructions, construction.ID) {
					fmt.Fprintf(&b, "  %s (%s): %s\n", construction.ID, construction.Shape, construction.Attacks)
				}
			}
		}
		b.WriteString("\n")
	}
	return b.String(), nil
}

func listCatalog(c *catalog.Catalog) string {
	rows := []string{"SCENARIO\tIMPLEMENTATION\tCLASS\tCONSTRUCTIONS"}
	for _, scenario := range c.Scenarios {
		for _, i := range scenario.Implementations {
			rows = append(rows, fmt.Sprintf("%s\t%s\t%s\t%s", scenario.ID, i.ID, i.Class, strings.Join(i.Constructions, ", ")))
		}
	}
	return summary.Align(strings.Join(rows, "\n")+"\n", 2) +
		fmt.Sprintf("\n%d scenarios, %d implementations, %d constructions\n", len(c.Scenarios), len(rows)-1, len(c.Constructions))
}
