package embed

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/sourcegraph/conc/pool"

	"stab/stages/internal/llm"
)

// shortestCut is the length under which a text that is still too long is given up.
const shortestCut = 64

// RemoteOptions say what to send in one request.
type RemoteOptions struct {
	// Batch is the most texts; 0 means 32.
	Batch int
	// MaxBytes is the length to which each is cut; 0 means 8,000.
	MaxBytes int
}

// Remote is an embedding model on an OpenAI-compatible server.
type Remote struct {
	client          *llm.Client
	batch, maxBytes int
}

// NewRemote embeds with the client's model, within its concurrency and through its cache.
func NewRemote(client *llm.Client, options RemoteOptions) *Remote {
	return &Remote{client, cmp.Or(max(options.Batch, 0), 32), cmp.Or(max(options.MaxBytes, 0), 8000)}
}

// Name is the model's name.
func (r *Remote) Name() string { return r.client.Model() }

// pending is a text to ask for, and the place for its vector.
type pending struct {
	text   string
	vector *[]float32
}

// Embed implements Embedder. A text that the server finds too long is cut until it fits. The cut
// depends on that text alone, so neither order nor batches change a vector.
func (r *Remote) Embed(ctx context.Context, texts []string) ([][]float32, error) {
	vectors := make([][]float32, len(texts))
	var missing []pending
	for i, text := range texts {
		text = cmp.Or(cut(strings.TrimSpace(text), r.maxBytes), "-") // Servers refuse an empty text.
		if vectors[i] = r.client.CachedVector(text); vectors[i] == nil {
			missing = append(missing, pending{text, &vectors[i]})
		}
	}
	// With like lengths together, few batches hold a text that is too long.
	slices.SortStableFunc(missing, func(a, b pending) int { return len(a.text) - len(b.text) })
	workers := pool.New().WithContext(ctx).WithCancelOnError().WithFirstError()
	for batch := range slices.Chunk(missing, r.batch) {
		workers.Go(func(ctx context.Context) error { return r.fetch(ctx, batch) })
	}
	if err := workers.Wait(); err != nil {
		return nil, err
	}
	for _, vector := range vectors {
		if len(vector) != len(vectors[0]) {
			return nil, fmt.Errorf("%s gave vectors of both %d and %d dimensions; if the model has changed, empty the cache",
				r.client, len(vectors[0]), len(vector))
		}
	}
	return vectors, nil
}

// fetch halves a batch that is too long, as servers do not say which text is to blame.
func (r *Remote) fetch(ctx context.Context, batch []pending) error {
	texts := make([]string, len(batch))
	for i, p := range batch {
		texts[i] = p.text
	}
	vectors, err := r.client.Embeddings(ctx, texts)
	if errors.Is(err, llm.ErrTooLong) && len(batch) > 1 {
		if err := r.fetch(ctx, batch[:len(batch)/2]); err != nil {
			return err
		}
		return r.fetch(ctx, batch[len(batch)/2:])
	}
	for errors.Is(err, llm.ErrTooLong) && len(texts[0]) > shortestCut {
		texts[0] = cut(texts[0], len(texts[0])*3/4)
		vectors, err = r.client.Embeddings(ctx, texts)
	}
	if err != nil {
		return err
	}
	for i, p := range batch {
		*p.vector = Normalize(vectors[i])
		if err := r.client.CacheVector(p.text, *p.vector); err != nil {
			return err
		}
	}
	return nil
}

// cut keeps the start of a text, up to the end of a word where one is near.
func cut(text string, bytes int) string {
	if len(text) > bytes {
		text = text[:bytes]
		if space := strings.LastIndexFunc(text, unicode.IsSpace); space > bytes/2 {
			text = text[:space]
		}
	}
	return strings.ToValidUTF8(text, "")
}
