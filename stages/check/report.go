package check

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"stab/dataset"
	"stab/outputs"
	"stab/stages/spec"
)

// Report is what a check found. It is also the object that --json prints.
type Report struct {
	Problem     string  `json:"problem"`
	TimeLimitMs float64 `json:"time_limit_ms"`
	// LimitSource is given, stated, derived or assumed.
	LimitSource string `json:"time_limit_source"`
	// AnswersBy is checker, accepted, majority, examples or nothing.
	AnswersBy string `json:"answers_by"`
	Tests     Counts `json:"tests"`
	// SizesAssumed is set where the generated tests have default sizes, as no limit was found.
	SizesAssumed bool      `json:"sizes_assumed"`
	Programs     []Program `json:"programs"`
	Notes        []string  `json:"notes"`
	// ProgramsWallMs is the time that went to running them, outside the search.
	ProgramsWallMs float64 `json:"programs_wall_ms"`
}

// Counts counts the tests that were run, by kind. Unchecked counts those of any kind that are not known to be valid.
type Counts map[string]int

func (c Counts) add(t *test) {
	c[t.kind]++
	if t.Validity != spec.Valid {
		c[string(spec.Unchecked)]++
	}
}

// Program is the verdict on one program.
type Program struct {
	Name    string `json:"name"`
	Verdict string `json:"verdict"`
	// Expected is its folder in a package, and Behaves says whether it passes or does what that says.
	Expected string `json:"expected,omitempty"`
	Behaves  bool   `json:"behaves"`
	// CPUMs is its worst time on any test, and Stopped is set where it would have run on.
	CPUMs   *float64 `json:"cpu_ms"`
	Stopped bool     `json:"stopped"`
	// Input is the file that holds the input that beat it.
	Input *string `json:"input"`
	// Test names that input or, for a program that passes, its slowest.
	Test    string   `json:"test,omitempty"`
	Attacks []string `json:"attacks,omitempty"`
	Detail  string   `json:"detail,omitempty"`
	// Unjudged tells of an output that differs from the expected one, and could be called neither right nor wrong.
	Unjudged string `json:"unjudged,omitempty"`
	// Unchecked is what was not understood, where the verdict rests on an input that is not known to be valid.
	Unchecked string  `json:"unchecked,omitempty"`
	Growth    *Growth `json:"growth"`

	// shown is the input and its path as the user gave --out, for the text.
	shown, path string
}

// Behaves reports whether every program passes or, in a package, does what its folder says.
func (r Report) Behaves() bool {
	return !slices.ContainsFunc(r.Programs, func(p Program) bool { return !p.Behaves })
}

// Beaten reports whether some input or the compiler showed a program to misbehave, as opposed to a slow one that no test caught.
func (r Report) Beaten() bool {
	return slices.ContainsFunc(r.Programs, func(p Program) bool { return !p.Behaves && p.Verdict != ok })
}

// Conclusive reports whether some program ran on a test that is large enough to judge speed by.
func (r Report) Conclusive() bool {
	large := r.Tests[secret]+r.Tests[searched] > 0 || r.Tests[generated] > 0 && !r.SizesAssumed
	return large && slices.ContainsFunc(r.Programs, func(p Program) bool { return p.CPUMs != nil })
}

func (c *checking) conclude() error {
	c.report.TimeLimitMs, c.report.AnswersBy = outputs.Milliseconds(c.limit), c.answerSource()
	if c.report.AnswersBy == byExamples && c.answers.known == 0 {
		c.report.AnswersBy = byNothing
	}
	if c.answers.doubt != "" {
		c.note("%s", c.answers.doubt)
	}
	files := map[string]bool{}
	for _, e := range c.entrants {
		if e.hidden {
			continue
		}
		f := e.verdict()
		p := Program{Name: e.Name, Verdict: f.verdict, Expected: e.Expected, Behaves: e.behaves(), Detail: f.detail, Stopped: e.slowest.cut, Growth: e.growth}
		if f.verdict != wrongAnswer {
			p.Unjudged = e.unjudged
		}
		if !p.Behaves && f.verdict == ok && (c.answers.many || e.unjudged != "") && slices.Contains(permitted[e.Expected], wrongAnswer) {
			p.Behaves, p.Detail = true, "its answers could not be judged"
		}
		if f.verdict == ok && e.unjudged != "" && e.Expected == "" {
			p.Verdict = undecided
		}
		if f.on != nil {
			p.CPUMs, p.Test = new(outputs.Milliseconds(e.slowest.cpu)), f.on.name
			if f.on.generator != nil && f.on.kind != small {
				p.Attacks = slices.DeleteFunc(slices.Clone(f.on.generator.Purpose), func(line string) bool { return strings.HasPrefix(line, "Boundary ") })
			}
		}
		if f.on != nil && f.verdict != ok {
			if f.on.beatsAccepted && !e.isAccepted() {
				p.Detail = strings.TrimPrefix(p.Detail+"; no accepted program passes this input either, so the limit may need --time-multiplier", "; ")
			}
			if err := c.save(&p, f, files); err != nil {
				return fmt.Errorf("saving the input that beat %s: %w", e.Name, err)
			}
		}
		c.report.Programs = append(c.report.Programs, p)
	}
	return nil
}

// save writes NAME.in and, where there are such, NAME.ans and NAME.generator.py. NAME keeps the program's
// extension, so that no file of the user's is replaced if --out is the programs' own folder.
func (c *checking) save(p *Program, f finding, taken map[string]bool) error {
	name := strings.TrimLeft(strings.ReplaceAll(filepath.ToSlash(p.Name), "/", "_"), "._")
	for taken[name] {
		name += "_"
	}
	taken[name] = true
	stem := filepath.Join(c.Out, name)
	absolute, err := filepath.Abs(stem + ".in")
	p.Input, p.path, p.shown = &absolute, stem+".in", string(f.on.input[:min(len(f.on.input), mostShown+1)])
	if f.on.Validity != spec.Valid {
		p.Unchecked = f.on.Reason
	}
	var source []byte
	if f.on.generator != nil {
		source = []byte(f.on.generator.Source)
	}
	faults := []error{err, os.MkdirAll(c.Out, 0o777), os.WriteFile(p.path, f.on.input, 0o666)}
	for suffix, content := range map[string][]byte{".ans": f.answer, dataset.GeneratorSuffix: source} {
		if content != nil {
			faults = append(faults, os.WriteFile(stem+suffix, content, 0o666))
		} else if err := os.Remove(stem + suffix); !errors.Is(err, fs.ErrNotExist) { // An earlier check's would not belong to this input.
			faults = append(faults, err)
		}
	}
	return errors.Join(faults...)
}
