package toolchains

import (
	"debug/elf"
	"path/filepath"
	"slices"
	"strings"
)

// linkedFolders lists the library folders that some programs name. Spack and Nix keep each dependency in a prefix of its own.
func linkedFolders(programs ...string) (folders []string) {
	for _, program := range programs {
		file, err := elf.Open(program)
		if err != nil { // It may be a script.
			continue
		}
		// A program without such an entry has an empty list.
		older, _ := file.DynString(elf.DT_RPATH)
		newer, _ := file.DynString(elf.DT_RUNPATH)
		file.Close()
		origin := filepath.Dir(program)
		expand := strings.NewReplacer("$ORIGIN", origin, "${ORIGIN}", origin)
		for _, folder := range filepath.SplitList(expand.Replace(strings.Join(slices.Concat(older, newer), ":"))) {
			if filepath.IsAbs(folder) && strings.HasPrefix(filepath.Base(folder), "lib") {
				folders = append(folders, filepath.Clean(folder))
			}
		}
	}
	return folders
}
