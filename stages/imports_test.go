package stages_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"stab/stages"
	"stab/stages/internal/runtest"
)

// eachSource visits every Go file of the module, tests aside, with the folder of its package.
func eachSource(t *testing.T, visit func(folder string, file *ast.File)) {
	t.Helper()
	runtest.Must(t, filepath.WalkDir("..", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && name != ".." && strings.HasPrefix(entry.Name(), "."):
			return filepath.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err == nil {
			visit(path.Dir(strings.TrimPrefix(filepath.ToSlash(name), "../")), file)
		}
		return err
	}))
}

// under matches the folders that a pattern names, and those inside them.
func under(pattern string) func(string) bool {
	return regexp.MustCompile("^(" + pattern + ")(/|$)").MatchString
}

func not(match func(string) bool) func(string) bool {
	return func(folder string) bool { return !match(folder) }
}

var (
	isStage    = under("stages/(" + strings.Join(stages.List().Names(), "|") + ")")
	isEngine   = under("stages/internal/engine")
	isCommand  = under("stages/(ablate|check|dedup|export|grade|inspect|slurm|solve|statement)")
	isPipeline = func(folder string) bool { return folder == "stages" }
)

func TestImportRules(t *testing.T) {
	rules := []struct {
		rule            string
		importer, ofAny func(string) bool
	}{
		{"the engine imports only dataset and outputs", isEngine, not(under("dataset|outputs"))},
		{"a stage does not import the pipeline", isStage, isPipeline},
		{"a stage does not import the engine, or read tables", isStage, under("stages/internal/(engine|results)")},
		{"commands sit above everything else", not(func(f string) bool { return isCommand(f) || under("cmd")(f) }), isCommand},
		{"only synthesize and search import builtin", not(under("stages/(synthesize|search)")), under("stages/synthesize/builtin")},
		{"spec imports nothing of ours", under("stages/spec"), not(under("stages/spec"))},
		{"tables never imports emit", under(".*/internal/tables"), under(".*/internal/emit")},
		{"clause never imports rules", under(".*/internal/clause"), under(".*/internal/rules")},
		{"data and results know nothing of stages", under("dataset|outputs|catalog"), under("stages")},
	}
	imports := 0
	eachSource(t, func(folder string, file *ast.File) {
		for _, spec := range file.Imports {
			imported, ours := strings.CutPrefix(strings.Trim(spec.Path.Value, `"`), "stab/")
			if !ours {
				continue
			}
			imports++
			for _, r := range rules {
				if r.importer(folder) && r.ofAny(imported) {
					t.Errorf("%s imports %s, but %s", folder, imported, r.rule)
				}
			}
		}
	})
	if imports == 0 {
		t.Error("no source was read")
	}
}

func TestStagesTakeOnlyRowsFromOutputsAndTheEngineNamesNoStage(t *testing.T) {
	// Nothing in a run directory can be reached without one of these.
	handles := []string{"Dir", "Batch", "Store", "Open", "Create"}
	eachSource(t, func(folder string, file *ast.File) {
		ast.Inspect(file, func(node ast.Node) bool {
			switch n := node.(type) {
			case *ast.SelectorExpr:
				from, ok := n.X.(*ast.Ident)
				if !ok || from.Name != "outputs" {
					break
				}
				name, isStageName := strings.CutPrefix(n.Sel.Name, "Stage")
				if isStage(folder) && slices.Contains(handles, n.Sel.Name) || isEngine(folder) && isStageName && name != "Record" {
					t.Errorf("%s uses outputs.%s", folder, n.Sel.Name)
				}
			case *ast.BasicLit:
				if text, _ := strconv.Unquote(n.Value); isEngine(folder) && stages.List().Index(text) >= 0 {
					t.Errorf("the engine names the stage %s", text)
				}
			}
			return true
		})
	})
}
