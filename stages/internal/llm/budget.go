package llm

import (
	"context"
	"fmt"
	"sync"
)

// EstimateTokens guesses, on the high side, the tokens of a prompt of prose, formulas and code.
func EstimateTokens(text string) int64 {
	const bytesPerToken, framing = 3, 16
	return int64(len(text))/bytesPerToken + framing
}

// budget sets aside the most that a request can cost before it is sent, so that requests in
// flight cannot overspend together.
type budget struct {
	// limit is 0 for none.
	limit int64

	mutex           sync.Mutex
	spent, reserved int64
	// settled is closed, and replaced, whenever a request ends.
	settled chan struct{}
}

func newBudget(limit int64) *budget { return &budget{limit: limit, settled: make(chan struct{})} }

// reserve waits while requests in flight may yet leave room for tokens.
func (b *budget) reserve(ctx context.Context, tokens int64) error {
	for {
		b.mutex.Lock()
		spent, settled := b.spent, b.settled
		fits := b.limit == 0 || spent+b.reserved+tokens <= b.limit
		if fits {
			b.reserved += tokens
		}
		b.mutex.Unlock()
		if fits {
			return nil
		}
		if spent+tokens > b.limit {
			return fmt.Errorf("%w: %d of %d tokens are used, and the next call may take %d", ErrBudget, spent, b.limit, tokens)
		}
		select {
		case <-settled:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (b *budget) settle(reserved, spent int64) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	b.reserved -= reserved
	b.spent += spent
	close(b.settled)
	b.settled = make(chan struct{})
}

func (b *budget) used() int64 {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.spent
}
