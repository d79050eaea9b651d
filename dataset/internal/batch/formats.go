package batch

import (
	"errors"
	"strings"
)

// otherFormats are what users give in place of data, by their first bytes.
var otherFormats = map[string]string{
	"<":          "it is an HTML or XML page, not data; did a download fail?",
	"PK\x03\x04": "it is a ZIP archive: unpack it",
	"\xfd7zX":    "it is compressed with xz: unpack it",
	"BZh9":       "it is compressed with bzip2: unpack it",
	"PAR1":       "it is a Parquet file that was compressed whole: unpack it",
	"PARE":       "it is an encrypted Parquet file, which cannot be read",
	"ARRO":       "it is an Arrow file: save it as Parquet",
}

// otherFormat returns advice if a file that starts with head is of a format that is not read.
func otherFormat(head string) error {
	for magic, advice := range otherFormats {
		if strings.HasPrefix(head, magic) {
			return errors.New(advice)
		}
	}
	return nil
}
