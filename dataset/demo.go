package dataset

import (
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
)

const (
	demoSplit = "demo"
	// demoSlow is apart from the problems, whose bytes identify the data of runs that have no kills.
	demoSlow = "demo/slow.txtar"
)

// A demo problem is an archive. Its comment is the name and, on a second line, the tags. Its files are
// "statement", tests such as "public/1.in" and "public/1.out", and solutions such as "solutions/sort.py".
//
//go:embed demo/*.txtar
var demoFiles embed.FS

// Demo returns the embedded demo set. Its only split is named "demo".
func Demo() *Dataset {
	return &Dataset{"the demo set", splitOpeners{demoSplit: openDemo}}
}

func openDemo() (*Split, error) {
	paths, err := fs.Glob(demoFiles, "demo/[0-9]*.txtar")
	if err != nil {
		return nil, err
	}
	slow, err := demoFiles.ReadFile(demoSlow)
	if err != nil {
		return nil, err
	}
	s := (&schema{packages: true}).newSplit(demoSplit)
	for _, file := range paths {
		data, err := demoFiles.ReadFile(file)
		if err != nil {
			return nil, err
		}
		archive := txtar.Parse(data)
		s.ids.add(record{Problem: demoProblem(archive, StatementOnly)})
		s.parts = append(s.parts, part{
			File: File{Path: file, Bytes: int64(len(data)), Rows: 1, Fingerprint: fmt.Sprintf("%x", sha256.Sum256(data))},
			problems: func(columns Columns) iter.Seq2[Problem, error] {
				return func(yield func(Problem, error) bool) {
					p := demoProblem(archive, columns)
					if columns&IncorrectSolutions != 0 {
						p.IncorrectSolutions = demoSlowPrograms(txtar.Parse(slow), strings.TrimSuffix(path.Base(file), ".txtar"))
					}
					yield(p, nil)
				}
			},
		})
	}
	return s, nil
}

func demoProblem(archive *txtar.Archive, columns Columns) Problem {
	name, tags, _ := strings.Cut(strings.TrimSpace(string(archive.Comment)), "\n")
	p := Problem{
		Name:        name,
		Statement:   demoText(archive, "statement"),
		Tags:        strings.Split(tags, ", "),
		TimeLimit:   time.Second,
		MemoryLimit: DefaultMemoryLimit,
	}
	if columns&PublicTests != 0 {
		p.Tests = demoTests(archive, Public)
	}
	if columns&HiddenTests != 0 {
		p.Tests = slices.Concat(p.Tests, demoTests(archive, Private), demoTests(archive, Mutated))
	}
	for _, file := range archive.Files {
		if columns&Solutions != 0 && path.Dir(file.Name) == "solutions" {
			extension := strings.TrimPrefix(path.Ext(file.Name), ".")
			p.Solutions = append(p.Solutions, Solution{Index: len(p.Solutions), Language: language(extension), Source: string(file.Data)})
		}
	}
	return p
}

func demoSlowPrograms(archive *txtar.Archive, problem string) (programs []Solution) {
	for _, file := range archive.Files {
		if path.Dir(file.Name) == problem {
			programs = append(programs, Solution{
				Index: len(programs), Name: path.Join(TooSlow, path.Base(file.Name)), Expected: TooSlow,
				Language: extensionLanguages[path.Ext(file.Name)], Source: string(file.Data),
			})
		}
	}
	return programs
}

func demoTests(archive *txtar.Archive, kind TestKind) []Test {
	var tests []Test
	for _, file := range archive.Files {
		if stem, isInput := strings.CutSuffix(file.Name, ".in"); isInput && path.Dir(stem) == string(kind) {
			tests = append(tests, Test{ID: testID(kind, len(tests)), Kind: kind, Input: string(file.Data), Output: demoText(archive, stem+".out")})
		}
	}
	return tests
}

func demoText(archive *txtar.Archive, name string) string {
	for _, file := range archive.Files {
		if file.Name == name {
			return string(file.Data)
		}
	}
	return ""
}
