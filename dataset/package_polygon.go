package dataset

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"
)

// polygonIndex is problem.xml.
type polygonIndex struct {
	Names []struct {
		Language string `xml:"language,attr"`
		Value    string `xml:"value,attr"`
	} `xml:"names>name"`
	Judging struct {
		InputFile  string           `xml:"input-file,attr"`
		OutputFile string           `xml:"output-file,attr"`
		Testsets   []polygonTestset `xml:"testset"`
	} `xml:"judging"`
	Checker struct {
		Name string `xml:"name,attr"`
		polygonProgram
	} `xml:"assets>checker"`
	Interactor *polygonProgram  `xml:"assets>interactor"`
	Validators []polygonProgram `xml:"assets>validators>validator"`
	Solutions  []polygonProgram `xml:"assets>solutions>solution"`
}

type polygonTestset struct {
	Name         string `xml:"name,attr"`
	Milliseconds int64  `xml:"time-limit"`
	MemoryBytes  int64  `xml:"memory-limit"`
	Inputs       string `xml:"input-path-pattern"`
	Answers      string `xml:"answer-path-pattern"`
	Tests        []struct {
		Sample bool `xml:"sample,attr"`
	} `xml:"tests>test"`
}

type polygonProgram struct {
	Tag    string `xml:"tag,attr"`
	Source struct {
		Path string `xml:"path,attr"`
	} `xml:"source"`
}

// polygonTags gives a solution's tag the name that ICPC packages have for it. Any other is "rejected".
var polygonTags = map[string]string{
	"main": Accepted, "accepted": Accepted, "wrong-answer": "wrong_answer", "presentation-error": "wrong_answer",
	"time-limit-exceeded": "time_limit_exceeded", "memory-limit-exceeded": "run_time_error", "failed": "run_time_error",
	"time-limit-exceeded-or-accepted": "time_limit_exceeded_or_accepted", "time-limit-exceeded-or-memory-limit-exceeded": "brute_force",
}

// polygonTolerances are those of testlib's standard checkers for reals.
var polygonTolerances = map[string]float64{"rcmp4": 1e-4, "rcmp6": 1e-6, "rcmp9": 1e-9, "rcmp": 1.5e-6, "dcmp": 1e-6, "rncmp": 1.5e-5}

func (r *packageReader) readPolygon() {
	var index polygonIndex
	if err := xml.Unmarshal([]byte(r.text("problem.xml")), &index); err != nil {
		r.fail("problem.xml: %w", err)
	}
	if index.Interactor != nil {
		r.fail("it is interactive, so it has no fixed input")
	}
	for _, name := range index.Names {
		if name.Language == "english" {
			r.Name = name.Value
		}
	}
	r.Statement = r.polygonStatement()
	r.InputFile, r.OutputFile = strings.TrimPrefix(index.Judging.InputFile, "stdin"), strings.TrimPrefix(index.Judging.OutputFile, "stdout")
	standard, isStandard := strings.CutPrefix(strings.TrimSuffix(index.Checker.Name, ".cpp"), "std::")
	r.ManyAnswers, r.Tolerance = !isStandard && index.Checker.Source.Path != "", polygonTolerances[standard]
	if r.ManyAnswers && r.files.Has(index.Checker.Source.Path) {
		r.setChecker(path.Base(index.Checker.Source.Path), Testlib, index.Checker.Source.Path)
	}
	if sets := index.Judging.Testsets; len(sets) > 0 {
		r.readTestset(sets[max(0, slices.IndexFunc(sets, func(set polygonTestset) bool { return set.Name == "tests" }))])
	}
	for _, s := range index.Solutions {
		if s.Tag != "do-not-run" {
			r.addSolution(path.Base(s.Source.Path), cmp.Or(polygonTags[s.Tag], "rejected"), s.Source.Path)
		}
	}
	for _, v := range index.Validators {
		r.addValidator(path.Base(v.Source.Path), true, v.Source.Path)
	}
}

const polygonSections = "statement-sections/english/"

func (r *packageReader) polygonStatement() string {
	if !r.files.Has(polygonSections+"legend.tex") && !r.files.Has(polygonSections+"input.tex") {
		switch whole := "statements/english/problem.tex"; {
		case r.files.Has(whole):
			return r.text(whole)
		case len(r.files.Under("statements/.pdf/english")) > 0:
			r.fail("its English statement is only a PDF; add it as LaTeX")
		default:
			r.fail("it has no English statement, such as %slegend.tex", polygonSections)
		}
	}
	statement := r.text(polygonSections + "legend.tex")
	for _, title := range []string{"Input", "Output", "Scoring", "Notes"} {
		if text := r.text(polygonSections + strings.ToLower(title) + ".tex"); text != "" {
			statement += fmt.Sprintf("\n\n\\section*{%s}\n\n%s", title, text)
		}
	}
	return statement
}

// numberedPath is the only kind of pattern that is handed to Sprintf.
var numberedPath = regexp.MustCompile(`^[^%]*%0?\d?d[^%]*$`)

// readTestset leaves out the tests that a standard package has not generated. For the samples, it then takes the statement's copies.
func (r *packageReader) readTestset(set polygonTestset) {
	r.TimeLimit, r.MemoryLimit = duration((time.Duration(set.Milliseconds) * time.Millisecond).Seconds()), max(set.MemoryBytes, 0)
	if !numberedPath.MatchString(set.Inputs) || !numberedPath.MatchString(set.Answers) {
		set.Tests = nil
	}
	printed := slices.DeleteFunc(slices.Clone(r.files.Under(path.Dir(polygonSections))), func(name string) bool {
		return !strings.HasPrefix(path.Base(name), "example.") || path.Ext(name) == ".a"
	})
	for _, name := range printed {
		r.addTest(Public, name, name+".a")
	}
	for _, kind := range []TestKind{Public, Private} {
		for i, test := range set.Tests {
			input, answer := fmt.Sprintf(set.Inputs, i+1), fmt.Sprintf(set.Answers, i+1)
			if test.Sample == (kind == Public) && r.files.Has(input) && (kind == Public && len(printed) == 0 || kind == Private && r.files.Has(answer)) {
				r.addTest(kind, input, answer)
			}
		}
	}
	for i := range r.Tests { // Polygon writes its packages on Windows.
		t := &r.Tests[i]
		t.Input, t.Output = strings.ReplaceAll(t.Input, "\r\n", "\n"), strings.ReplaceAll(t.Output, "\r\n", "\n")
	}
}
