package dataset_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"stab/dataset"
)

func TestReadCheckerTellsTheProtocol(t *testing.T) {
	dir := t.TempDir()
	write := func(name, source string) string {
		path := filepath.Join(dir, name)
		if err := os.WriteFile(path, []byte(source), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	write("testlib.h", "void registerTestlibCmd(); int table[] = {42, 43};")
	for path, want := range map[string]dataset.CheckerProtocol{
		write("a.py", "exit(42 if input() else 43)"):                  dataset.ICPC,
		write("b.py", "print(1)"):                                     dataset.OpenR1,
		write("c.cpp", "#include \"testlib.h\"\nint main() {}"):       dataset.Testlib,
		write("d.cpp", "int main(int n) { return n > 3 ? 42 : 43; }"): dataset.ICPC,
	} {
		if c, err := dataset.ReadChecker(path); err != nil || c.Protocol != want || strings.Contains(c.Source, "#include") {
			t.Errorf("%s: %+v, %v; want %s", path, c, err, want)
		}
	}
	if _, err := dataset.ReadChecker(write("e.ctd", "INT(1, 2)")); err == nil {
		t.Error("an input's description was taken for a checker")
	}
}
