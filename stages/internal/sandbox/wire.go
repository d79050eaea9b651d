package sandbox

import (
	"bytes"
	"encoding/gob"
	"net"
	"os"

	"golang.org/x/sys/unix"
)

// request is a message to a launcher: a job with its three standard streams attached, or the order to cancel one.
type request struct {
	Job    job
	Cancel bool
}

const streamCount = 3

// wire carries gob messages and open files over a socket between a Sandbox and a launcher.
type wire struct {
	conn    *net.UnixConn
	pending bytes.Buffer
	encoder *gob.Encoder
	decoder *gob.Decoder
	files   []*os.File
}

// newWire takes over the socket.
func newWire(socket *os.File) (*wire, error) {
	defer release(socket)
	conn, err := net.FileConn(socket)
	if err != nil {
		return nil, err
	}
	unixConn, ok := conn.(*net.UnixConn)
	if !ok {
		return nil, unix.ENOTSOCK
	}
	w := &wire{conn: unixConn}
	w.encoder, w.decoder = gob.NewEncoder(&w.pending), gob.NewDecoder(w)
	return w, nil
}

func (w *wire) send(message any, files ...*os.File) error {
	w.pending.Reset()
	if err := w.encoder.Encode(message); err != nil {
		return err
	}
	var rights []byte
	if len(files) > 0 {
		fds := make([]int, len(files))
		for i, f := range files {
			fds[i] = int(f.Fd())
		}
		rights = unix.UnixRights(fds...)
	}
	n, _, err := w.conn.WriteMsgUnix(w.pending.Bytes(), rights, nil)
	if err == nil && n < w.pending.Len() {
		_, err = w.conn.Write(w.pending.Bytes()[n:])
	}
	return err
}

func (w *wire) receive(message any) error { return w.decoder.Decode(message) }

// takeFiles returns the files that have arrived. The decoder reads ahead, so they may have come a message early.
func (w *wire) takeFiles() []*os.File {
	files := w.files
	w.files = nil
	return files
}

// Read feeds the decoder, and sets aside the files that come with the bytes.
func (w *wire) Read(p []byte) (int, error) {
	control := make([]byte, unix.CmsgSpace(4*streamCount))
	n, controlBytes, _, _, err := w.conn.ReadMsgUnix(p, control)
	if err != nil {
		return 0, err
	}
	messages, err := unix.ParseSocketControlMessage(control[:controlBytes])
	if err != nil {
		return 0, err
	}
	for i := range messages {
		fds, err := unix.ParseUnixRights(&messages[i])
		if err != nil {
			return 0, err
		}
		for _, fd := range fds {
			w.files = append(w.files, os.NewFile(uintptr(fd), "stream"))
		}
	}
	return n, nil
}
