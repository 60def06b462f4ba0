package stack

import "io"

// PieceBytes is how much of a long value a library is given between polls.
const PieceBytes = 1 << 10

// Polling lets a cancel end the work of a library that reads from r.
func Polling(r io.Reader) io.Reader { return pollingReader{r} }

type pollingReader struct{ io.Reader }

func (r pollingReader) Read(into []byte) (int, error) {
	Poll()
	return r.Reader.Read(into[:min(len(into), PieceBytes)])
}
