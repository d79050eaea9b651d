package catalog

// Merge builds a catalog from the texts alone. Reading the built-in one first would take most of a fuzzer's time.
func Merge(texts ...string) (*Catalog, error) {
	b := &builder{}
	for _, text := range texts {
		if err := b.extend(text); err != nil {
			return nil, err
		}
	}
	return &b.Catalog, nil
}
