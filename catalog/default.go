package catalog

import (
	"embed"
	"fmt"
	"io/fs"
	"sync"
)

//go:embed scenarios/*.yaml constructions/*.yaml constructions/*.py
var embedded embed.FS

var defaultCatalog = sync.OnceValue(func() *Catalog {
	b, err := builtIn()
	if err != nil {
		panic("the embedded catalog is broken: " + err.Error())
	}
	return &b.Catalog
})

// Default returns the built-in catalog. It is shared, so callers must not change it.
func Default() *Catalog { return defaultCatalog() }

func builtIn() (*builder, error) {
	b := &builder{}
	if err := eachEmbedded("constructions/*.py", b.library.Add); err != nil {
		return nil, err
	}
	if err := eachEmbedded("*/*.yaml", b.read); err != nil {
		return nil, err
	}
	return b, b.link()
}

func eachEmbedded(pattern string, use func(text string) error) error {
	names, err := fs.Glob(embedded, pattern)
	if err != nil {
		return err
	}
	for _, name := range names {
		data, err := embedded.ReadFile(name)
		if err != nil {
			return err
		}
		if err := use(string(data)); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}
