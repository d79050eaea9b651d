package dataset

import (
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stab/dataset/internal/pack"
	"stab/dataset/textfile"
)

// packageSchema reads problem packages, in the ICPC's layouts or Polygon's, as folders or zips.
var packageSchema = schema{isFolder: IsPackage, readFolder: readPackage, ownIDs: true, packages: true}

// mostTextBytes bounds a package's statement, settings and each of its programs.
const mostTextBytes = 16 << 20

// packageMarks show that a folder is a package, and packageEntries are all that is read of one.
var (
	packageMarks   = []string{"problem.yaml", "problem.xml", "problem_statement", "statement", "statement-sections"}
	packageEntries = slices.Concat(packageMarks, strings.Fields(`data submissions input_validators input_format_validators
		output_validator output_validators domjudge-problem.ini .timelimit statements tests files solutions check.cpp`))
)

// IsPackage reports whether a path is a zip, or a folder that is laid out as a problem package.
func IsPackage(location string) bool {
	if info, err := os.Stat(location); err != nil || !info.IsDir() {
		return err == nil && info.Mode().IsRegular() && pack.IsZip(location)
	}
	return slices.ContainsFunc(packageMarks, func(mark string) bool {
		info, err := os.Lstat(filepath.Join(location, mark))
		return err == nil && info.Mode().IsRegular() == (path.Ext(mark) != "") || err == nil && info.Mode()&os.ModeSymlink != 0
	})
}

// ReadPackage reads one package whole. It fails, with the reason, on one that cannot be used.
func ReadPackage(location string) (Problem, error) {
	p := readPackage(location, Everything).Problem
	if len(p.Faults) > 0 {
		return p, fmt.Errorf("%s: %s", location, p.Faults[0])
	}
	return p, nil
}

// EachPackageFile visits all of a package's files, with links followed. Of the hidden ones it takes only .timelimit.
func EachPackageFile(location string, visit func(name, content string, executable bool) error) error {
	files, err := pack.Open(location, func(top string) bool { return top[0] != '.' || slices.Contains(packageEntries, top) })
	if err != nil {
		return err
	}
	defer files.Close()
	for _, name := range files.Names() {
		content, err := files.Read(name, pack.MostBytes)
		if err == nil {
			err = visit(name, content, files.Executable(name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// packageReader keeps its first error, so that a layout can be read without a check at every file.
type packageReader struct {
	record
	files *pack.Files
	parts Columns
	err   error
	// bytesIncluded counts what the statement has taken from other files.
	bytesIncluded int
}

// readPackage gives a package that cannot be used its id and one fault, and nothing else.
func readPackage(location string, parts Columns) record {
	id := folderName(location)
	if pack.IsZip(id) {
		id = strings.TrimSuffix(id, filepath.Ext(id))
	}
	bare := record{Problem: Problem{ID: strings.ToValidUTF8(id, "_")}, content: []string{location}, exactID: true}
	r := packageReader{record: bare, parts: parts}
	if r.files, r.err = pack.Open(location, func(top string) bool { return slices.Contains(packageEntries, top) }); r.err == nil {
		defer r.files.Close()
		if r.JuryTests = true; r.files.Has("problem.xml") {
			r.readPolygon()
		} else {
			r.readICPC()
			if parts&Provenance != 0 {
				r.Origin.Package = location
			}
		}
	}
	if strings.TrimSpace(r.Statement) == "" {
		r.fail("its statement is empty")
	}
	if r.err != nil {
		bare.Faults = []string{"the package cannot be used: " + r.err.Error()}
		bare.stored = []string{bare.ID, bare.Faults[0]}
		return bare
	}
	r.stored = append(r.stored, r.ID)
	return r.record
}

func (r *packageReader) fail(format string, args ...any) {
	if r.err == nil {
		r.err = fmt.Errorf(format, args...)
	}
}

// bytes returns a file as it is, or "" if there is none.
func (r *packageReader) bytes(name string, limit int64) string {
	if r.err != nil || !r.files.Has(name) {
		return ""
	}
	content, err := r.files.Read(name, limit)
	r.stored, r.err = append(r.stored, name, content), err
	return content
}

// text is bytes for a file that must be text.
func (r *packageReader) text(name string) string {
	text, err := textfile.ReadAll(strings.NewReader(r.bytes(name, mostTextBytes)), mostTextBytes)
	if err != nil {
		r.fail("%s: %w", name, err)
	}
	return text
}

// addTest reads a test if its kind is wanted. Its answer may be missing.
func (r *packageReader) addTest(kind TestKind, input, answer string) {
	if kind == Public && r.parts&PublicTests == 0 || kind != Public && r.parts&HiddenTests == 0 {
		return
	}
	position := 0
	if last := len(r.Tests) - 1; last >= 0 && r.Tests[last].Kind == kind {
		position = len(r.Tests) - slices.IndexFunc(r.Tests, func(t Test) bool { return t.Kind == kind })
	}
	r.Tests = append(r.Tests, Test{
		ID: testID(kind, position), Name: input, Kind: kind, Input: r.bytes(input, pack.MostBytes), Output: r.bytes(answer, pack.MostBytes),
		Unanswered: !r.files.Has(answer),
	})
}

var extensionLanguages = map[string]Language{
	".py": Python, ".py3": Python, ".py2": Python2, ".cpp": CPP, ".cc": CPP, ".cxx": CPP, ".c++": CPP, ".c": CPP,
	".java": Java, ".ctd": Checktestdata,
}

var python2Line = regexp.MustCompile(`\A#!.*python2`)

// program reads one program, given as a file or as the files of a folder, into a single source.
func (r *packageReader) program(names ...string) (Language, string) {
	language, sources := UnknownLanguage, []string{}
	for _, name := range names {
		if own, known := extensionLanguages[strings.ToLower(path.Ext(name))]; known && (len(sources) == 0 || own == CPP && language == CPP) {
			language = own
			// Unlike text, a source may have stray bytes in its comments. Nop never fails.
			source, _, _ := transform.String(unicode.BOMOverride(transform.Nop), r.bytes(name, mostTextBytes))
			sources = append(sources, r.withHeaders(name, source, map[string]bool{}))
		}
	}
	source := strings.ToValidUTF8(strings.Join(sources, "\n"), "\uFFFD")
	if language == Python && python2Line.MatchString(source) {
		language = Python2
	}
	return language, source
}

// localInclude also takes <testlib.h>, which is no system header.
var localInclude = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*include[ \t]*["<]([^">\n]+\.h(?:pp)?)[">].*$`)

// withHeaders puts the package's own headers in place of the lines that include them, each once.
func (r *packageReader) withHeaders(name, source string, included map[string]bool) string {
	return localInclude.ReplaceAllStringFunc(source, func(line string) string {
		header := localInclude.FindStringSubmatch(line)[1]
		for _, found := range []string{path.Join(path.Dir(name), header), path.Join("files", header)} {
			if included[found] {
				return ""
			} else if r.files.Has(found) {
				included[found] = true
				return r.withHeaders(found, r.bytes(found, mostTextBytes), included)
			}
		}
		return line
	})
}

// addSolution files a submission by what the package expects of it.
func (r *packageReader) addSolution(name, expected string, files ...string) {
	list, part := &r.IncorrectSolutions, IncorrectSolutions
	if expected == Accepted {
		list, part = &r.Solutions, Solutions
	}
	if r.parts&part != 0 {
		language, source := r.program(files...)
		*list = append(*list, Solution{Index: len(*list), Name: name, Expected: expected, Language: language, Source: source})
	}
}

func (r *packageReader) addValidator(name string, zeroAccepts bool, files ...string) {
	if r.parts&Validators != 0 {
		language, source := r.program(files...)
		r.Validators = append(r.Validators, Validator{Name: name, Language: language, Source: source, ZeroAccepts: zeroAccepts || language == Checktestdata})
	}
}

// ReadValidator reads a user's validator: a source file with the headers beside it, or a folder that is one program.
func ReadValidator(location string) (Validator, error) {
	info, err := os.Stat(location)
	if err != nil {
		return Validator{}, err
	}
	location, err = filepath.EvalSymlinks(location)
	name := filepath.Base(location)
	r := packageReader{parts: Validators, err: err}
	wanted := func(top string) bool {
		return top == name || strings.HasPrefix(path.Ext(top), ".h") && len(path.Ext(top)) != len(".html")
	}
	if r.err == nil {
		r.files, r.err = pack.Open(filepath.Dir(location), wanted)
	}
	if r.err != nil {
		return Validator{}, r.err
	}
	defer r.files.Close()
	files := []string{name}
	if info.IsDir() {
		files = r.files.Under(name)
	}
	if r.addValidator(name, true, files...); r.err == nil && r.Validators[0].Language == UnknownLanguage {
		r.err = errors.New(location + " is no program that stab can run; it takes .cpp, .py, .java and .ctd")
	}
	return r.Validators[0], r.err
}
