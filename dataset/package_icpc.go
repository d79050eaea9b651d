package dataset

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// icpcSettings is problem.yaml, of the legacy format or of 2025-09.
type icpcSettings struct {
	Version    string `yaml:"problem_format_version"`
	Name       any
	Type       any
	Validation string
	Flags      any `yaml:"validator_flags"`
	Constants  map[string]any
	Limits     struct {
		Time        float64 `yaml:"time_limit"`
		Resolution  float64 `yaml:"time_resolution"`
		Multiplier  float64 `yaml:"time_multiplier"`
		Multipliers struct {
			Accepted float64 `yaml:"ac_to_time_limit"`
		} `yaml:"time_multipliers"`
		Memory int64
	}
}

// icpcGroup is the settings of a group of tests, under their names in either format.
type icpcGroup struct {
	InputFlags  any `yaml:"input_validator_flags"`
	InputArgs   any `yaml:"input_validator_args"`
	OutputFlags any `yaml:"output_validator_flags"`
	OutputArgs  any `yaml:"output_validator_args"`
}

// What the formats assume where a package is silent.
const (
	icpcMemoryMiB    = 2048
	legacyMultiplier = 5
	newMultiplier    = 2
)

func (r *packageReader) readICPC() {
	var settings icpcSettings
	r.decodeYAML("problem.yaml", &settings)
	kind := words(settings.Type, "")
	for _, special := range []string{"interactive", "multi-pass", "submit-answer"} {
		if slices.Contains(kind, special) || strings.Contains(settings.Validation, special) {
			r.fail("it is %s, so it has no fixed input", special)
		}
	}
	r.Name, r.Statement = strings.Join(words(settings.Name, "en"), " "), r.icpcStatement()
	r.readICPCLimits(settings)
	for _, kind := range []struct {
		TestKind
		folder string
	}{{Public, "data/sample"}, {Private, "data/secret"}} {
		for _, name := range r.files.Under(kind.folder) {
			if stem, isInput := strings.CutSuffix(name, ".in"); isInput {
				r.addTest(kind.TestKind, name, stem+".ans")
			}
		}
	}
	for _, name := range r.programsIn("submissions", 2) {
		_, within, _ := strings.Cut(name, "/")
		expected, _, _ := strings.Cut(within, "/")
		r.addSolution(within, expected, append(r.files.Under(name), name)...)
	}
	for _, name := range append(r.programsIn("input_validators", 1), r.programsIn("input_format_validators", 1)...) {
		r.addValidator(path.Base(name), false, append(r.files.Under(name), name)...)
	}
	r.ManyAnswers = strings.Contains(settings.Validation, "custom") || len(r.files.Under("output_validator")) > 0
	r.readOutputValidator()
	r.readGroups(words(settings.Flags, ""))
	r.substitute(settings.Constants)
}

// readOutputValidator takes the folder that is the program or, in the legacy format, the one program in a folder of them.
func (r *packageReader) readOutputValidator() {
	programs := r.programsIn("output_validators", 1)
	switch own := r.files.Under("output_validator"); {
	case len(own) > 0:
		r.setChecker("output_validator", ICPC, own...)
	case r.ManyAnswers && len(programs) == 1:
		r.setChecker(path.Base(programs[0]), ICPC, append(r.files.Under(programs[0]), programs[0])...)
	}
}

func (r *packageReader) decodeYAML(name string, into any) {
	if err := yaml.Unmarshal([]byte(r.text(name)), into); err != nil {
		r.fail("%s: %w", name, err)
	}
}

// words reads a setting that may be a text, a list, or a map of either under a key.
func words(value any, key string) (all []string) {
	switch v := value.(type) {
	case nil:
	case []any:
		for _, item := range v {
			all = append(all, fmt.Sprint(item))
		}
	case map[string]any:
		return words(v[key], "")
	default:
		return strings.Fields(fmt.Sprint(v))
	}
	return all
}

func (r *packageReader) icpcStatement() string {
	var found []string
	for _, folder := range []string{"statement", "problem_statement"} {
		for _, name := range []string{"problem.en.tex", "problem.en.md", "problem.tex", "problem.md", "problem.en.html", "problem.html", "problem.en.txt", "problem.txt"} {
			if name = folder + "/" + name; r.files.Has(name) {
				return r.withInputs(name, r.text(name))
			}
		}
		found = append(found, slices.DeleteFunc(slices.Clone(r.files.Under(folder)), func(name string) bool { return !strings.HasPrefix(path.Base(name), "problem.") })...)
	}
	switch {
	case len(found) == 0:
		r.fail("it has no statement, such as problem_statement/problem.en.tex or statement/problem.en.md")
	case slices.ContainsFunc(found, func(name string) bool { return path.Base(name) == "problem.pdf" || path.Base(name) == "problem.en.pdf" }):
		r.fail("its English statement is only a PDF; add it as LaTeX or Markdown")
	default:
		r.fail("it has no English statement, only %s", strings.Join(found, ", "))
	}
	return ""
}

var texInput = regexp.MustCompile(`\\input\{([\w./-]+)\}`)

// withInputs puts in the files that a LaTeX statement takes from its own folder, but not those that they take.
func (r *packageReader) withInputs(name, statement string) string {
	return texInput.ReplaceAllStringFunc(statement, func(command string) string {
		other := path.Join(path.Dir(name), strings.TrimSuffix(texInput.FindStringSubmatch(command)[1], ".tex")+".tex")
		text := r.text(other)
		if r.bytesIncluded += len(text); r.bytesIncluded > mostTextBytes {
			r.fail("its statement has more than %d MiB", mostTextBytes>>20)
		}
		return text
	})
}

var iniTimeLimit = regexp.MustCompile(`(?m)^\s*timelimit\s*=\s*['"]?([\d.]+)`)

func (r *packageReader) readICPCLimits(settings icpcSettings) {
	limits, stated := settings.Limits, strings.TrimSpace(r.text(".timelimit"))
	if match := iniTimeLimit.FindStringSubmatch(r.text("domjudge-problem.ini")); match != nil {
		stated = match[1]
	}
	seconds, _ := strconv.ParseFloat(stated, 64)
	r.TimeLimit, r.MemoryLimit = duration(cmp.Or(limits.Time, seconds)), cmp.Or(max(limits.Memory, 0), icpcMemoryMiB)<<20
	if r.TimeLimit > 0 {
		return
	}
	r.LimitRule = LimitRule{Factor: cmp.Or(limits.Multipliers.Accepted, limits.Multiplier, newMultiplier), Resolution: duration(cmp.Or(limits.Resolution, 1))}
	if settings.Version == "" || strings.HasPrefix(settings.Version, "legacy") {
		r.LimitRule.Factor = cmp.Or(limits.Multiplier, legacyMultiplier)
	}
}

// duration is 0 for a number of seconds that is no limit.
func duration(seconds float64) time.Duration {
	if !(seconds > 0 && seconds <= time.Hour.Seconds()) {
		return 0
	}
	return time.Duration(seconds * float64(time.Second))
}

// programsIn lists the files and folders that lie so many levels below a folder, headers and notes aside.
func (r *packageReader) programsIn(folder string, depth int) (names []string) {
	for _, name := range r.files.Under(folder) {
		parts := strings.SplitN(name, "/", depth+2)
		isNote := len(parts) == depth+1 && slices.Contains([]string{".h", ".hpp", ".md", ".txt", ".yaml", ""}, path.Ext(name))
		if len(parts) > depth && !isNote && !strings.Contains(name, "/.") && !strings.Contains(name, "__pycache__") {
			names = append(names, strings.Join(parts[:depth+1], "/"))
		}
	}
	return slices.Compact(names)
}

// readGroups finds the tolerance, and the arguments that each group of tests gives each validator.
func (r *packageReader) readGroups(outputFlags []string) {
	groups, ownFlags := map[string]icpcGroup{}, outputFlags
	for _, name := range r.files.Under("data") {
		if base := path.Base(name); base == "testdata.yaml" || base == "test_group.yaml" {
			var g icpcGroup
			r.decodeYAML(name, &g)
			groups[path.Dir(name)], outputFlags = g, slices.Concat(outputFlags, words(g.OutputFlags, ""), words(g.OutputArgs, ""))
		}
	}
	if r.Checker != nil { // A new test is judged as a secret one.
		secret, all := groups["data/secret"], groups["data"]
		if secret.OutputFlags == nil && secret.OutputArgs == nil {
			secret = all
		}
		r.Checker.Arguments = slices.Concat(ownFlags, words(secret.OutputFlags, ""), words(secret.OutputArgs, ""))
	}
	for i, flag := range outputFlags[:max(len(outputFlags)-1, 0)] {
		if strings.HasPrefix(flag, "float_") {
			tolerance, _ := strconv.ParseFloat(outputFlags[i+1], 64)
			r.Tolerance = max(r.Tolerance, tolerance)
		}
	}
	// A folder with tests takes the arguments of the nearest folder above it that has any. A group counts even if its tests were not kept.
	used := map[string]any{}
	names := r.files.Under("data")
	if len(r.files.Under("data/secret")) == 0 { // The samples' limits are seldom the problem's.
		names = append(names, "data/secret/any.in")
	}
	for _, name := range names {
		own := groups[path.Dir(name)]
		if path.Ext(name) != ".in" && own.InputArgs == nil && own.InputFlags == nil || !strings.HasPrefix(name, "data/s") {
			continue
		}
		var arguments any
		for folder := path.Dir(name); arguments == nil && folder != "."; folder = path.Dir(folder) {
			if arguments = groups[folder].InputArgs; arguments == nil {
				arguments = groups[folder].InputFlags
			}
		}
		used[fmt.Sprint(arguments)] = arguments
	}
	for _, key := range slices.Sorted(maps.Keys(used)) {
		for i := range r.Validators {
			v := &r.Validators[i]
			own := words(used[key], v.Name)
			if own == nil {
				own = words(used[key], strings.TrimSuffix(v.Name, path.Ext(v.Name)))
			}
			v.Arguments = append(v.Arguments, own)
		}
	}
}

var constantUse = regexp.MustCompile(`\{\{(\w+)(?:\.(\w+))?\}\}|\\constant\{(\w+)(?:\.(\w+))?\}`)

// substitute writes the package's constants where its statement and its programs name them.
func (r *packageReader) substitute(constants map[string]any) {
	if len(constants) == 0 {
		return
	}
	replace := func(text string) string {
		return constantUse.ReplaceAllStringFunc(text, func(use string) string {
			m := constantUse.FindStringSubmatch(use)
			if value := words(constants[m[1]+m[3]], cmp.Or(m[2]+m[4], "value")); value != nil {
				return strings.Join(value, " ")
			}
			return use
		})
	}
	r.Statement = replace(r.Statement)
	if r.Checker != nil {
		r.Checker.Source = replace(r.Checker.Source)
		for i, argument := range r.Checker.Arguments {
			r.Checker.Arguments[i] = replace(argument)
		}
	}
	for _, solutions := range [][]Solution{r.Solutions, r.IncorrectSolutions} {
		for i := range solutions {
			solutions[i].Source = replace(solutions[i].Source)
		}
	}
	for i := range r.Validators {
		r.Validators[i].Source = replace(r.Validators[i].Source)
		for _, arguments := range r.Validators[i].Arguments {
			for j := range arguments {
				arguments[j] = replace(arguments[j])
			}
		}
	}
}
