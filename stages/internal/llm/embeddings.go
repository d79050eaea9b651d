package llm

import (
	"context"
	"encoding/json"
	"fmt"

	"github.com/openai/openai-go"
)

// Embeddings asks for the vectors of texts in one request. It neither reads nor fills the cache,
// since only the caller knows what a text that it had to cut stands for.
func (c *Client) Embeddings(ctx context.Context, texts []string) ([][]float32, error) {
	params := openai.EmbeddingNewParams{
		Model: c.options.Model,
		Input: openai.EmbeddingNewParamsInputUnion{OfArrayOfStrings: texts},
	}
	body, err := c.post(ctx, "embeddings", params, "data", &exchange{})
	if err != nil {
		return nil, c.explain(err)
	}
	var reply struct {
		Data []struct {
			Index     *int      `json:"index"`
			Embedding []float32 `json:"embedding"`
		} `json:"data"`
	}
	if err := json.Unmarshal(body, &reply); err != nil {
		return nil, c.stop("reading its embeddings: " + c.brief(err))
	}
	if len(reply.Data) != len(texts) {
		return nil, c.stop(fmt.Sprintf("it gave %d embeddings for %d texts", len(reply.Data), len(texts)))
	}
	vectors := make([][]float32, len(texts))
	for i, item := range reply.Data {
		if item.Index != nil {
			i = *item.Index
		}
		if i < 0 || i >= len(texts) || vectors[i] != nil || len(item.Embedding) == 0 {
			return nil, c.stop(fmt.Sprintf("its embedding %d is empty, repeated or out of range", i))
		}
		vectors[i] = item.Embedding
	}
	return vectors, nil
}

// CachedVector returns what CacheVector stored under key for this model, or nil.
func (c *Client) CachedVector(key string) []float32 {
	var vector []float32
	if !c.cache.get("vector "+key, &vector) || len(vector) == 0 {
		return nil
	}
	return vector
}

// CacheVector stores a vector on disk, if the client has a cache.
func (c *Client) CacheVector(key string, vector []float32) error {
	return c.remember("vector "+key, vector)
}
