package export

import (
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"stab/dataset"
	"stab/stages/internal/icpc"
)

// writeCopy zips the user's own package with the tests added. Its statement, validators and submissions stay as they are.
func writeCopy(w io.Writer, p Problem, made []Test) (err error) {
	archive := icpc.NewArchive(w)
	defer func() { err = errors.Join(err, archive.Close()) }()
	taken := names{}
	err = dataset.EachPackageFile(p.Origin.Package, func(name, content string, executable bool) error {
		stem, _, _ := strings.Cut(path.Base(name), ".")
		taken[strings.ToLower(stem)] = true
		return archive.Add(icpc.File{Path: name, Content: icpc.Text(content), Executable: executable})
	})
	for _, test := range made {
		name := taken.claim("stab-" + test.ID)
		base := path.Join(lastGroup(p), name)
		for _, file := range []icpc.File{
			{Path: base + ".in", Content: test.Input},
			{Path: base + ".ans", Content: unixText(test.Answer)},
			{Path: "generators/" + name + generatorSuffix, Content: icpc.Text(test.Generator)},
		} {
			if err == nil {
				err = archive.Add(file)
			}
		}
	}
	return err
}

const secretFolder = "data/secret"

// lastGroup is the folder of the last secret test. A new group would change the scoring,
// and by custom the last has the problem's full limits.
func lastGroup(p Problem) string {
	for _, test := range slices.Backward(p.Tests) {
		if strings.HasPrefix(test.Name, secretFolder+"/") {
			return path.Dir(test.Name)
		}
	}
	return secretFolder
}
