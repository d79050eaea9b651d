package dataset_test

import (
	"archive/zip"
	"bytes"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"stab/dataset"
)

// contents are the files of a package. One that starts with "-> " is a link.
type contents map[string]string

func (c contents) with(more contents) contents {
	all := maps.Clone(c)
	maps.Copy(all, more)
	maps.DeleteFunc(all, func(_, content string) bool { return content == "" })
	return all
}

func (c contents) folder(t rapid.TB, dir string) string {
	t.Helper()
	for name, content := range c {
		if target, isLink := strings.CutPrefix(content, "-> "); isLink {
			must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
			must(t, os.Symlink(target, filepath.Join(dir, name)))
		} else {
			save(t, dir, name, content)
		}
	}
	return dir
}

func (c contents) zipped(t rapid.TB, top string) string {
	t.Helper()
	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	for _, name := range slices.Sorted(maps.Keys(c)) {
		header := &zip.FileHeader{Name: top + name}
		content, isLink := strings.CutPrefix(c[name], "-> ")
		if isLink {
			header.SetMode(fs.ModeSymlink)
		}
		entry, err := w.CreateHeader(header)
		must(t, err)
		_, err = entry.Write([]byte(content))
		must(t, err)
	}
	must(t, w.Close())
	return archive.String()
}

var legacyPackage = contents{
	"problem.yaml":                             "name: Parcels\nvalidator_flags: float_tolerance 1e-6\nlimits:\n  memory: 512\n",
	"problem_statement/problem.en.tex":         "Weigh them.\n\\input{limits}",
	"problem_statement/limits.tex":             "At most $9$.",
	"data/sample/1.in":                         "1\n",
	"data/sample/1.ans":                        "2\n",
	"data/secret/small/a.in":                   "-> ../../sample/1.in",
	"data/secret/small/a.ans":                  "2\n",
	"data/secret/small/testdata.yaml":          "input_validator_flags: n=1\n",
	"submissions/accepted/sum.py":              "print(2)\n",
	"submissions/time_limit_exceeded/slow.cpp": "int main() {}\n",
	"input_validators/check/check.cpp":         "#include \"reader.h\"\nint main() {}\n",
	"input_validators/check/reader.h":          "int reader;",
}

func TestAPackageIsTheSameAsAFolderAndAsAZip(t *testing.T) {
	dir := t.TempDir()
	p, err := dataset.ReadPackage(legacyPackage.folder(t, filepath.Join(dir, "parcels")))
	must(t, err)
	same(t, "parcels: Parcels: Weigh them.\nAt most $9$.", p.ID+": "+p.Name+": "+p.Statement)
	same(t, dataset.LimitRule{Factor: 5, Resolution: time.Second}, p.LimitRule)
	same(t, []float64{512 << 20, 1e-6}, []float64{float64(p.MemoryLimit), p.Tolerance})
	same(t, []string{"data/sample/1.in", "data/secret/small/a.in", "1\n"}, []string{p.Tests[0].Name, p.Tests[1].Name, p.Tests[1].Input})
	same(t, []dataset.Solution{{Name: "accepted/sum.py", Expected: "accepted", Language: dataset.Python, Source: "print(2)\n"}}, p.Solutions)
	same(t, "time_limit_exceeded", p.IncorrectSolutions[0].Expected)
	same(t, []dataset.Validator{{Name: "check", Language: dataset.CPP, Source: "int reader;\nint main() {}\n", Arguments: [][]string{nil, {"n=1"}}}}, p.Validators)
	for _, top := range []string{"", "parcels/"} {
		zipped, err := dataset.ReadPackage(save(t, dir, "parcels.ZIP", legacyPackage.zipped(t, top)))
		must(t, err)
		same(t, filepath.Join(dir, "parcels.ZIP"), zipped.Origin.Package)
		zipped.Origin.Package = p.Origin.Package
		same(t, p, zipped)
	}
}

func TestTheSamplesArgumentsAloneDoNotBind(t *testing.T) {
	p, err := dataset.ReadPackage(legacyPackage.with(contents{
		"data/secret/small/a.in": "", "data/secret/small/a.ans": "", "data/secret/small/testdata.yaml": "", "data/sample/testdata.yaml": "input_validator_flags: n=1",
	}).folder(t, t.TempDir()))
	must(t, err)
	same(t, [][]string{nil, {"n=1"}}, p.Validators[0].Arguments)
}

func TestASampleWithoutAnAnswerJudgesNothing(t *testing.T) {
	p, err := dataset.ReadPackage(legacyPackage.with(contents{"data/sample/1.ans": ""}).folder(t, t.TempDir()))
	must(t, err)
	same(t, []int{2, 1}, []int{len(p.Tests), len(p.Answered().Tests)})
}

func TestTheNewFormatHasConstantsAndALimit(t *testing.T) {
	p, err := dataset.ReadPackage(contents{
		"problem.yaml":            "problem_format_version: 2025-09\nname: {en: Parcels, sv: Paket}\nlimits: {time_limit: 1.5}\nconstants: {most: 7}\n",
		"statement/problem.en.md": "At most {{most}}.",
		"input_validators/v.ctd":  "INT(1, {{most}}) NEWLINE",
	}.folder(t, t.TempDir()))
	must(t, err)
	same(t, []string{"Parcels", "At most 7.", "INT(1, 7) NEWLINE"}, []string{p.Name, p.Statement, p.Validators[0].Source})
	same(t, 1500*time.Millisecond, p.TimeLimit)
}

var polygonPackage = contents{
	"problem.xml": `<problem><names><name language="english" value="Parcels"/></names>
<judging><testset name="tests"><time-limit>2000</time-limit><memory-limit>268435456</memory-limit>
<input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true"/><test/><test method="generated"/></tests></testset></judging>
<assets><checker name="std::rcmp6.cpp"/><validators><validator><source path="files/v.cpp"/></validator></validators>
<solutions><solution tag="main"><source path="solutions/a.cpp"/></solution>
<solution tag="time-limit-exceeded"><source path="solutions/b.py"/></solution></solutions></assets></problem>`,
	"statement-sections/english/legend.tex": "Weigh them.",
	"statement-sections/english/input.tex":  "One number.",
	"tests/01":                              "1\r\n",
	"tests/01.a":                            "2\r\n",
	"tests/02":                              "3\r\n",
	"tests/02.a":                            "4\r\n",
	"files/v.cpp":                           "#include <testlib.h>",
	"files/testlib.h":                       "int testlib;",
	"solutions/a.cpp":                       "int main() {}",
	"solutions/b.py":                        "pass",
}

func TestAPolygonPackage(t *testing.T) {
	p, err := dataset.ReadPackage(polygonPackage.folder(t, t.TempDir()))
	must(t, err)
	same(t, "Weigh them.\n\n\\section*{Input}\n\nOne number.", p.Statement)
	same(t, 2*time.Second, p.TimeLimit)
	same(t, []string{"1\n", "3\n"}, []string{p.Tests[0].Input, p.Tests[len(p.Tests)-1].Input})
	same(t, []string{"accepted", "time_limit_exceeded"}, []string{p.Solutions[0].Expected, p.IncorrectSolutions[0].Expected})
	same(t, []dataset.Validator{{Name: "v.cpp", Language: dataset.CPP, Source: "int testlib;", ZeroAccepts: true}}, p.Validators)
}

func TestAPackageThatCannotBeUsedSaysWhy(t *testing.T) {
	const english = "problem_statement/problem.en.tex"
	for want, change := range map[string]contents{
		"only a PDF":                 {english: "", "problem_statement/problem.en.pdf": "%PDF"},
		"no English statement":       {english: "", "problem_statement/problem.sv.tex": "Väg dem."},
		"it is interactive":          {"problem.yaml": "validation: custom interactive"},
		"it is multi-pass":           {"problem.yaml": "type: [pass-fail, multi-pass]"},
		"problem.yaml: yaml":         {"problem.yaml": "name: [\n"},
		"b.in points outside":        {"data/secret/b.in": "-> ../../../other.in"},
		"data/secret/c.in points ou": {"data/secret/c.in": "-> /"},
	} {
		dir, files := t.TempDir(), legacyPackage.with(change)
		save(t, dir, "other.in", "5\n")
		for _, location := range []string{files.folder(t, filepath.Join(dir, "p")), save(t, dir, "p.zip", files.zipped(t, "p/"))} {
			_, err := dataset.ReadPackage(location)
			failsWith(t, err, want)
		}
	}
}

func TestAZipIsRefusedBeforeItIsUnpacked(t *testing.T) {
	_, err := dataset.ReadPackage(save(t, t.TempDir(), "p.zip", legacyPackage.with(contents{"../up.txt": "x"}).zipped(t, "")))
	failsWith(t, err, `"../up.txt" points outside`)

	var archive bytes.Buffer
	w := zip.NewWriter(&archive)
	_, err = w.CreateRaw(&zip.FileHeader{Name: "problem.yaml", UncompressedSize64: 3 << 30})
	must(t, err)
	must(t, w.Close())
	_, err = dataset.ReadPackage(save(t, t.TempDir(), "p.zip", archive.String()))
	failsWith(t, err, "more than 2 GiB")
}

func TestAFolderOfPackagesKeepsThoseThatFail(t *testing.T) {
	dir := t.TempDir()
	legacyPackage.folder(t, filepath.Join(dir, "a"))
	save(t, dir, "b.zip", polygonPackage.zipped(t, ""))
	save(t, dir, "c.zip", "no zip")
	save(t, dir, "README.md", "A contest.")
	problems, err := read(dir, dataset.Everything)
	must(t, err)
	same(t, []string{"a", "b", "c"}, ids(problems))
	same(t, []int{0, 0, 1}, []int{len(problems[0].Faults), len(problems[1].Faults), len(problems[2].Faults)})
}

func TestSettingsMayBeSavedOnWindows(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		start, end := rapid.SampledFrom([]string{"", "\ufeff", "# Parcels\n\n"}).Draw(rt, "start"), rapid.SampledFrom([]string{"\n", "\r\n", "\n\n"}).Draw(rt, "end")
		settings := start + strings.ReplaceAll(legacyPackage["problem.yaml"], "\n", end)
		p, err := dataset.ReadPackage(save(rt, t.TempDir(), "p.zip", legacyPackage.with(contents{"problem.yaml": settings}).zipped(rt, "")))
		must(rt, err)
		same(rt, []any{"Parcels", int64(512 << 20)}, []any{p.Name, p.MemoryLimit})
	})
}

func FuzzPackage(f *testing.F) {
	f.Add("problem.yaml", legacyPackage["problem.yaml"])
	f.Add("problem.xml", polygonPackage["problem.xml"])
	f.Add("data/testdata.yaml", "input_validator_args: {check: [a, b]}")
	f.Fuzz(func(t *testing.T, name, content string) {
		if len(name) > 200 || strings.HasSuffix(name, "/") {
			t.Skip("no file has such a name")
		}
		p, err := dataset.ReadPackage(save(t, t.TempDir(), "p.zip", legacyPackage.with(contents{name: content}).zipped(t, "")))
		if (err != nil) != (len(p.Faults) > 0) || p.ID != "p" || p.TimeLimit < 0 {
			t.Errorf("%v: %+v", err, p)
		}
	})
}
