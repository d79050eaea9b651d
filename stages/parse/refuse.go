package parse

import (
	"fmt"

	"stab/stages/parse/internal/formula"
	"stab/stages/parse/internal/prose"
	"stab/stages/spec"
)

const (
	mostBytes   = 1 << 20
	mostNesting = 100
)

// refuseNesting counts brackets line by line, since problems about brackets leave many open.
func refuseNesting(lexemes []formula.Lexeme) error {
	depth := 0
	for _, l := range lexemes {
		switch {
		case l.Class == formula.Newline:
			depth = 0
		case l.Is("("), l.Is("{"), l.Is("["):
			depth++
		case l.Is(")"), l.Is("}"), l.Is("]"):
			depth = max(0, depth-1)
		}
		if depth > mostNesting {
			return fmt.Errorf("the statement nests brackets more than %d deep", mostNesting)
		}
	}
	return nil
}

// refuseTowers rejects a bound such as 10^10^10, which no machine can hold.
func refuseTowers(sentences []prose.Sentence) error {
	for _, s := range sentences {
		for _, t := range s.Tokens {
			terms := [][]*formula.Node{{t.Expr}}
			if t.Kind == prose.Relation {
				terms = t.Chain.Terms
			} else if t.Kind != prose.Math {
				continue
			}
			for _, term := range terms {
				for _, n := range term {
					if n.Any(formula.IsAstronomical) {
						return fmt.Errorf("%.80q: %w", t.Raw, spec.ErrTooLarge)
					}
				}
			}
		}
	}
	return nil
}
