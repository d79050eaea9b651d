package catalog

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"stab/catalog/pysource"
)

//go:embed scenarios/*.yaml constructions/*.yaml constructions/*.py helpers/*.py
var embedded embed.FS

// modules are those that constructions, helpers and generators may use without an import of their own.
const modules = "import collections, fractions, itertools, json, math, random, sys, typing"

var defaultCatalog = sync.OnceValue(func() *Catalog {
	b, err := builtIn()
	if err != nil {
		panic("the embedded catalog is broken: " + err.Error())
	}
	return &b.Catalog
})

// Default returns the built-in catalog. It is shared, so callers must not change it.
func Default() *Catalog { return defaultCatalog() }

// Helpers returns the functions and the standard modules that the body of a generator may use.
// It is shared, so callers must not change it.
var Helpers = sync.OnceValue(func() *pysource.Library {
	library := &pysource.Library{}
	if err := errors.Join(library.Add(modules), eachEmbedded("helpers/*.py", library.Add)); err != nil {
		panic("the embedded helpers are broken: " + err.Error())
	}
	return library
})

func builtIn() (*builder, error) {
	b := &builder{library: pysource.Library{Beside: Helpers()}}
	return b, errors.Join(b.library.Add(modules), eachEmbedded("constructions/*.py", b.library.Add), eachEmbedded("*/*.yaml", b.read), b.link())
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
