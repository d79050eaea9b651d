package toolchains

import (
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOnlyLibraryFoldersOfAnRPATHAreAllowed(t *testing.T) {
	dir := t.TempDir()
	program := filepath.Join(dir, "cc1plus")
	compile := exec.Command("g++", "-xc", "-", "-o", program, "-Wl,-rpath,/opt/mpfr/lib:/home/someone:$ORIGIN/lib64")
	compile.Stdin = strings.NewReader("int main() {}")
	if output, err := compile.CombinedOutput(); err != nil {
		t.Skipf("g++ is needed: %v %s", err, output)
	}
	if got, want := linkedFolders(program, "/no/such"), []string{"/opt/mpfr/lib", dir + "/lib64"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
