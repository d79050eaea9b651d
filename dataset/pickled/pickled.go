// Package pickled reads and writes a text as LiveCodeBench packs its tests: base64 of zlib of a pickle of one string.
// A pickle is a program, so only the few opcodes that store a string are accepted, and nothing is executed.
package pickled

import (
	"bufio"
	"compress/zlib"
	"encoding/base64"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"strings"
)

const (
	opProto   = 0x80
	opFrame   = 0x95
	opMemoize = 0x94
	opPut     = 'q'
	opShort   = 0x8c
	opString  = 'X'
	opLong    = 0x8d
	opStop    = '.'
	// mostOpcodes is more than any pickle of one string has.
	mostOpcodes = 8
)

// operandBytes has every opcode that is accepted.
var operandBytes = map[byte]int{opProto: 1, opFrame: 8, opMemoize: 0, opPut: 1, opShort: 1, opString: 4, opLong: 8, opStop: 0}

// Decode returns the string, which may have at most limit bytes.
func Decode(packed string, limit int64) (string, error) {
	inflated, err := zlib.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(strings.TrimSpace(packed))))
	if err != nil {
		return "", fmt.Errorf("it is neither JSON nor base64 of zlib: %w", err)
	}
	text, err := readString(bufio.NewReader(inflated), limit)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("its pickle ends early")
	}
	return text, err
}

func readString(pickle *bufio.Reader, limit int64) (string, error) {
	var text strings.Builder
	found := false
	for range mostOpcodes {
		op, err := pickle.ReadByte()
		if err != nil {
			return "", err
		}
		width, accepted := operandBytes[op]
		if !accepted {
			return "", fmt.Errorf("its pickle has the opcode %#02x, but may hold only one string", op)
		}
		var operand [8]byte
		if _, err := io.ReadFull(pickle, operand[:width]); err != nil {
			return "", err
		}
		isString, length := op == opShort || op == opString || op == opLong, binary.LittleEndian.Uint64(operand[:])
		switch {
		case op == opStop && found:
			if _, err := pickle.ReadByte(); !errors.Is(err, io.EOF) { // The end is where zlib checks its sum.
				return "", errors.Join(errors.New("its pickle is damaged, or goes on after its end"), err)
			}
			return text.String(), nil
		case op == opStop, isString && found:
			return "", errors.New("its pickle must hold exactly one string")
		case isString && length > uint64(limit):
			return "", fmt.Errorf("it unpacks to %d bytes, beyond the limit of %d MiB", length, limit>>20)
		case isString:
			if _, err := io.CopyN(&text, pickle, int64(length)); err != nil {
				return "", err
			}
			found = true
		}
	}
	return "", errors.New("its pickle must hold exactly one string")
}

// Encode packs a text of less than 4 GiB.
func Encode(text string) string {
	var packed strings.Builder
	encoder := base64.NewEncoder(base64.StdEncoding, &packed)
	deflater := zlib.NewWriter(encoder)
	// Writing to memory cannot fail.
	_, _ = deflater.Write(binary.LittleEndian.AppendUint32([]byte{opProto, 4, opString}, uint32(len(text))))
	_, _ = io.WriteString(deflater, text+string(opStop))
	_, _ = deflater.Close(), encoder.Close()
	return packed.String()
}
