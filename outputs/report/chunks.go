package report

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/klauspost/compress/gzip"
	"github.com/sourcegraph/conc"
)

const (
	// chunkSize is how many problems the browser unpacks to show one.
	chunkSize = 50
	// plainProblems have their details as text, so that a small run's page can be searched with grep.
	plainProblems = 4 * chunkSize
	// detailedProblems have details at all, which keeps the page to a size that a browser opens.
	detailedProblems = 400 * chunkSize
)

// chunks writes problems as script elements of JSON: for each chunk, an array of entries, and an array
// of details or a string with one in gzip and base64. They wait in a file until the summary is written.
type chunks struct {
	Problems int

	spool   *os.File
	gzip    *gzip.Writer
	entries []entry
	details []detail
	// packing writes one chunk while the next is gathered, and leaves its error in failed.
	packing conc.WaitGroup
	failed  error
}

// newChunks spools in folder, since the system's temporary one may be held in memory.
func newChunks(folder string) (*chunks, error) {
	spool, err := os.CreateTemp(folder, ".report-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(spool.Name()); err != nil { // However the process ends, nothing is left.
		return nil, errors.Join(err, spool.Close())
	}
	return &chunks{spool: spool, gzip: gzip.NewWriter(nil)}, nil
}

func (*chunks) Size() int { return chunkSize }

// Detailed counts the problems that have details.
func (c *chunks) Detailed() int { return min(c.Problems, detailedProblems) }

func (c *chunks) add(e entry, p *problem) error {
	c.Problems++
	c.entries = append(c.entries, e)
	if c.Problems <= detailedProblems {
		c.details = append(c.details, newDetail(p))
	}
	if len(c.entries) < chunkSize {
		return nil
	}
	return c.flush()
}

func (c *chunks) flush() error {
	if err := c.wait(); err != nil || len(c.entries) == 0 {
		return err
	}
	entries, details, compress := c.entries, c.details, c.Problems > plainProblems
	c.entries, c.details = nil, nil
	c.packing.Go(func() {
		if c.failed = c.write("entries", entries, false); c.failed == nil && len(details) > 0 {
			c.failed = c.write("details", details, compress)
		}
	})
	return nil
}

func (c *chunks) wait() error {
	c.packing.Wait()
	return c.failed
}

func (c *chunks) Close() error { return errors.Join(c.wait(), c.spool.Close()) }

func (c *chunks) write(class string, value any, compress bool) error {
	data, err := json.Marshal(value) // It escapes <, > and &, so no text can end the script element.
	if err != nil {
		return err
	}
	if compress {
		var packed bytes.Buffer
		c.gzip.Reset(&packed)
		_, err := c.gzip.Write(data)
		if err = errors.Join(err, c.gzip.Close()); err != nil {
			return err
		}
		data = []byte(`"` + base64.StdEncoding.EncodeToString(packed.Bytes()) + `"`)
	}
	_, err = fmt.Fprintf(c.spool, "<script type=\"application/json\" class=\"%s\">%s</script>\n", class, data)
	return err
}

func (c *chunks) copyTo(w io.Writer) error {
	if err := cmp.Or(c.flush(), c.wait()); err != nil {
		return err
	}
	if _, err := c.spool.Seek(0, io.SeekStart); err != nil {
		return err
	}
	_, err := io.Copy(w, c.spool)
	return err
}
