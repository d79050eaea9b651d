package centroids

import (
	"bytes"
	"crypto/sha256"
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/google/renameio/v2"

	"stab/stages/internal/embed"
	"stab/stages/internal/topics"
)

// A file is the line "stab-centroids VERSION SHA256" and a gob of storedModel, which that hash
// covers. The version changes with the layout, and with how words and features are read.
const (
	fileKind    = "stab-centroids"
	fileVersion = "1"
)

type storedModel struct {
	// Model has no Embedder. Local is the embedded one; a server's is only named.
	Model        Model
	EmbedderName string
	Local        *embed.Local
}

// Save writes the whole model to one file, which appears complete or not at all.
func Save(path string, model *Model) error {
	stored := storedModel{Model: *model, EmbedderName: model.Embedder.Name()}
	stored.Local, _ = model.Embedder.(*embed.Local)
	stored.Model.Embedder = nil
	var body bytes.Buffer
	if err := gob.NewEncoder(&body).Encode(stored); err != nil {
		return fmt.Errorf("encoding the centroids: %w", err)
	}
	header := fmt.Appendf(nil, "%s %s %x\n", fileKind, fileVersion, sha256.Sum256(body.Bytes()))
	if err := renameio.WriteFile(path, append(header, body.Bytes()...), 0o666); err != nil {
		return fmt.Errorf("saving the centroids: %w", err)
	}
	return nil
}

// Load reads what Save wrote. The Catalog and the Embedder of options must be those of the fit;
// the other options are ignored.
func Load(path string, options Options) (*Model, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("loading the centroids: %w", err)
	}
	stored, err := decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	model, asked := &stored.Model, embed.LocalName
	if options.Embedder != nil {
		model.Embedder, asked = options.Embedder, options.Embedder.Name()
	} else if stored.Local != nil {
		model.Embedder = stored.Local
	}
	if asked != stored.EmbedderName || model.Embedder == nil {
		return nil, fmt.Errorf("%s was fitted with the embedder %s, not %s", path, stored.EmbedderName, asked)
	}
	if options.Catalog == nil || model.Catalog != topics.Fingerprint(options.Catalog.Scenarios) {
		return nil, fmt.Errorf("%s was fitted with another catalog: fit the centroids again", path)
	}
	return model, nil
}

func decode(data []byte) (*storedModel, error) {
	line, body, _ := bytes.Cut(data, []byte("\n"))
	header := strings.Fields(string(line))
	switch {
	case len(header) < 2 || header[0] != fileKind:
		return nil, errors.New("not a file of centroids")
	case header[1] != fileVersion:
		return nil, fmt.Errorf("the file has version %s, and this program reads version %s: fit the centroids again", header[1], fileVersion)
	case header[len(header)-1] != fmt.Sprintf("%x", sha256.Sum256(body)):
		return nil, errors.New("the file is damaged: its checksum does not match")
	}
	var stored storedModel
	if err := gob.NewDecoder(bytes.NewReader(body)).Decode(&stored); err != nil {
		return nil, fmt.Errorf("the file is damaged: %w", err)
	}
	return &stored, nil
}
