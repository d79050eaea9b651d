package catalog

import (
	"crypto/sha256"
	"fmt"
	"slices"
)

// Scenario returns the scenario with that id.
func (c *Catalog) Scenario(id string) (Scenario, bool) {
	for _, s := range c.Scenarios {
		if s.ID == id {
			return s, true
		}
	}
	return Scenario{}, false
}

// implementation returns the one with that id, which is unique across scenarios, or nil.
func (c *Catalog) implementation(id string) *Implementation {
	for _, s := range c.Scenarios {
		if i := slices.IndexFunc(s.Implementations, func(impl Implementation) bool { return impl.ID == id }); i >= 0 {
			return &s.Implementations[i]
		}
	}
	return nil
}

// Construction returns the construction with that id.
func (c *Catalog) Construction(id string) (Construction, bool) {
	for _, con := range c.Constructions {
		if con.ID == id {
			return con, true
		}
	}
	return Construction{}, false
}

// Digest is a SHA-256 of the whole catalog, in hex, for cache keys. The layout, format and encoding
// of the file that it was read from make no difference.
func (c *Catalog) Digest() string {
	return fmt.Sprintf("%x", sha256.Sum256(fmt.Appendf(nil, "%#v", *c)))
}
