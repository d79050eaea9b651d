package export

import (
	"cmp"
	_ "embed"
	"fmt"
	"strings"

	"stab/dataset"
	"stab/stages/export/internal/validator"
	"stab/stages/internal/icpc"
	"stab/stages/spec"
)

// inputValidator compiles the format, unless that would refuse a test of the package.
func inputValidator(s spec.Spec, tests []icpc.Test, outcome *Outcome) (string, error) {
	minimal := func(why string) (string, error) {
		outcome.note("the input validator checks next to nothing, as %s", why)
		return validator.Minimal(why), nil
	}
	own, err := spec.NewValidator(s)
	if err != nil || s.Status == spec.Unknown || len(s.Format) == 0 {
		return minimal("the input format was not understood")
	}
	for _, test := range tests {
		input, err := test.Input()
		if err != nil {
			return "", fmt.Errorf("loading the input of test %s: %w", test.Label, err)
		}
		if verdict := own.Check(input); verdict.Validity == spec.Invalid {
			return minimal(fmt.Sprintf("the format that was read refuses test %s: %s", test.Label, verdict.Reason))
		}
	}
	return validator.Compile(s)
}

var (
	//go:embed scripts/adapt_checker.py
	pythonAdapter string
	//go:embed scripts/adapt_testlib.cpp
	testlibAdapter string
)

// outputValidator returns the files of a checker that speaks the ICPC's protocol, or why there are none.
func outputValidator(c *dataset.Checker) (files []icpc.File, whyNot string) {
	file := func(name, text string) icpc.File {
		return icpc.File{Path: "output_validators/checker/" + name, Content: icpc.Text(text)}
	}
	switch {
	case c == nil:
		return nil, "there is no checker; export takes one with --checker"
	case strings.Contains(c.Source, `"testlib.h"`) && !strings.Contains(c.Source, "_TESTLIB_H_") || strings.Contains(c.Source, "<testlib.h>"):
		return nil, "its checker needs testlib.h; put that beside the checker's source, and name it with --checker"
	case c.Protocol == dataset.ICPC && sourceFile(c.Language, c.Source) != "":
		return []icpc.File{file(sourceFile(c.Language, c.Source), c.Source)}, ""
	case c.Protocol == dataset.Testlib && c.Language == dataset.CPP:
		return []icpc.File{file("main.cpp", testlibAdapter), file("checker.h", c.Source)}, ""
	case c.Protocol == dataset.OpenR1 && c.Language == dataset.Python:
		// Another extension than .py, or a judge could start the checker and not its adapter.
		return []icpc.File{file("main.py", pythonAdapter), file("checker.txt", c.Source)}, ""
	}
	return nil, fmt.Sprintf("its checker %s cannot be made an ICPC output validator", cmp.Or(c.Name, "in "+string(c.Language)))
}
