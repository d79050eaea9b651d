package batch

import (
	"bufio"
	"fmt"
	"io"

	"github.com/apache/arrow/go/v17/arrow/array"
	"github.com/apache/arrow/go/v17/arrow/ipc"
)

// arrowMagic starts an Arrow stream, as Hugging Face's save_to_disk writes them.
const arrowMagic = "\xff\xff\xff\xff"

// asJSON gives the rows of an Arrow stream as JSON Lines, and any other file as it is. The caller closes it.
func asJSON(source io.Reader) io.ReadCloser {
	buffered := bufio.NewReader(source)
	if head, _ := buffered.Peek(len(arrowMagic)); string(head) != arrowMagic {
		return io.NopCloser(buffered)
	}
	text, w := io.Pipe()
	go func() {
		err := guard(func() error {
			records, err := ipc.NewReader(buffered)
			if err != nil {
				return err
			}
			defer records.Release()
			for records.Next() {
				if err := array.RecordToJSON(records.Record(), w); err != nil {
					return err
				}
			}
			return records.Err()
		})
		if err != nil {
			err = fmt.Errorf("damaged or truncated Arrow file: %v", err) //nolint:errorlint // Its EOF must not end the rows quietly.
		}
		w.CloseWithError(err)
	}()
	return text
}
