package export

import (
	"cmp"
	"fmt"
	"io"
	"regexp"

	"stab/dataset"
	"stab/stages/internal/icpc"
)

const (
	// usualOutputLimit is the default of both DOMjudge and Kattis.
	usualOutputLimit = 8 << 20
	// needsChecker is the folder of the packages that must not be imported as they are.
	needsChecker = "needs_checker/"
)

type packageLayout struct {
	folder
	names names
}

// packageEntry is a line of the index.
type packageEntry struct {
	ProblemID    string `json:"problem_id"`
	Name         string `json:"name"`
	Package      string `json:"package"`
	Tests        int    `json:"tests"`
	NeedsChecker bool   `json:"needs_checker"`
}

func (l *packageLayout) add(p Problem) (Outcome, error) {
	var outcome Outcome
	if p.Task.Interactive || p.Task.FileIO || p.InputFile != "" || p.OutputFile != "" {
		outcome.note("no package: the problem is interactive, or does not use the standard streams")
		return outcome, nil
	}
	if p.CallBased() {
		outcome.note("no package: a package's programs read a text, and this problem asks for a function; use --format files")
		return outcome, nil
	}
	official := soundOfficial(p, &outcome)
	made := judgeable(p.Made, official, &outcome)
	if outcome.Tests = len(made); len(made) == 0 {
		return outcome, nil
	}
	path := l.names.claimShort(p.ID) + ".zip"
	if p.Origin.Package != "" {
		if group := lastGroup(p); group != secretFolder {
			outcome.note("the tests are added to the group %s; move them if its limits are not the full ones", group)
		}
		l.index = append(l.index, packageEntry{p.ID, p.Name, path, len(made), false})
		return outcome, l.write(path, func(w io.Writer) error { return writeCopy(w, p, made) })
	}
	pkg, err := assemble(p, official, made, &outcome)
	if err != nil {
		return Outcome{}, err
	}
	checker, whyNot := outputValidator(p.Checker)
	lacksChecker := checker == nil && (p.manyAnswers() || p.Checker != nil)
	if checker != nil {
		pkg.Extra, pkg.CustomValidation, pkg.ValidatorFlags = append(pkg.Extra, checker...), true, p.Checker.Arguments
	} else if lacksChecker {
		path = needsChecker + path
		outcome.note("several answers are right, so %s needs an output validator before it is imported: %s", path, whyNot)
	}
	l.index = append(l.index, packageEntry{p.ID, p.Name, path, len(made), lacksChecker})
	return outcome, l.write(path, pkg.WriteZip)
}

func assemble(p Problem, official []dataset.Test, made []Test, outcome *Outcome) (icpc.Package, error) {
	pkg := icpc.Package{
		Name:        plainName(cmp.Or(p.Name, p.ID)),
		Statement:   p.Statement,
		TimeLimit:   cmp.Or(p.TimeLimit, dataset.DefaultTimeLimit),
		MemoryLimit: cmp.Or(p.MemoryLimit, dataset.DefaultMemoryLimit),
		OutputLimit: usualOutputLimit,
		Tolerance:   p.Task.Tolerance,
	}
	extra := func(path, text string) {
		pkg.Extra = append(pkg.Extra, icpc.File{Path: path, Content: icpc.Text(text)})
	}
	extra("problem_statement/problem.en.tex", latexStatement(pkg.Name, p.Statement))
	if len(p.Spec.Format) > 0 {
		extra("generators/format.txt", p.Spec.String())
	}
	for _, test := range official {
		sample := test.Kind == dataset.Public
		pkg.Tests = append(pkg.Tests, icpc.Test{Sample: sample, Label: test.ID, Input: unixText(icpc.Text(test.Input)), Answer: unixText(icpc.Text(test.Output))})
		pkg.OutputLimit = max(pkg.OutputLimit, 2*int64(len(test.Output)))
	}
	testNames := names{}
	for _, test := range made {
		answer, err := test.Answer()
		if err != nil {
			return icpc.Package{}, fmt.Errorf("loading the answer of test %s: %w", test.ID, err)
		}
		pkg.OutputLimit = max(pkg.OutputLimit, 2*int64(len(answer)))
		name := testNames.claim(test.ID)
		pkg.Tests = append(pkg.Tests, icpc.Test{Label: name, Input: unixText(test.Input), Answer: unixText(test.Answer)})
		extra("generators/"+name+generatorSuffix, test.Generator)
	}
	for i, solution := range p.Accepted {
		if file := sourceFile(solution.Language, solution.Source); file != "" {
			extra(fmt.Sprintf("submissions/accepted/%s%d/%s", solution.Language, i+1, file), solution.Source)
		}
	}
	source, err := inputValidator(p.Spec, pkg.Tests, outcome)
	extra("input_validators/validate.py", source)
	return pkg, err
}

var publicClass = regexp.MustCompile(`(?m)^\s*public\s+(?:final\s+)?class\s+(\w+)`)

// sourceFile returns the name that a program's file must have, or "" if judges lack its language.
func sourceFile(language dataset.Language, source string) string {
	switch language {
	case dataset.CPP:
		return "main.cpp"
	case dataset.Python:
		return "main.py"
	case dataset.Java:
		if class := publicClass.FindStringSubmatch(source); class != nil {
			return class[1] + ".java"
		}
		return "Main.java"
	default:
		return ""
	}
}
