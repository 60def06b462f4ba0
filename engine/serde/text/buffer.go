package text

import (
	"bytes"

	"hivelab/engine/vector"
)

// Buffer is a file being written. It grows by whole chunks that end with a line, so nothing is
// copied twice.
type Buffer struct {
	full [][]byte
	tail []byte
	size int
}

const (
	minChunkBytes = 256
	// A chunk doubles the file up to roomyChunkBytes, and from there adds a quarter, since new memory is dear.
	roomyChunkBytes, maxChunkBytes = 256 << 10, 1 << 20
)

// grow starts a chunk with room for at least n bytes.
func (b *Buffer) grow(n int) {
	if len(b.tail) > 0 {
		b.full, b.size = append(b.full, b.tail), b.size+len(b.tail)
	}
	b.tail = make([]byte, 0, max(4*min(n, minChunkBytes), n, min(b.size, max(roomyChunkBytes, b.size/4), maxChunkBytes)))
}

// Add appends a line with its ending.
func (b *Buffer) Add(line []byte) {
	if cap(b.tail)-len(b.tail) < len(line) {
		b.grow(len(line))
	}
	at, n := len(b.tail), len(line)
	if n > 8*vector.OverCopy || min(cap(line), cap(b.tail)-at) < n+vector.OverCopy {
		b.tail = append(b.tail, line...)
		return
	}
	for i := 0; i < n; i += vector.OverCopy {
		vector.CopyOver(b.tail[at+i:at+i+vector.OverCopy], line[i:i+vector.OverCopy])
	}
	b.tail = b.tail[:at+n]
}

// Lines ends the writing and appends each line to a list. It goes by their lengths, since a value may hold a line break.
//
//go:noinline
func (b *Buffer) Lines(lines [][]byte, lengths []uint32) [][]byte {
	for _, chunk := range append(b.full, b.tail) {
		for len(chunk) > 0 {
			lines, chunk, lengths = append(lines, chunk[:lengths[0]]), chunk[lengths[0]:], lengths[1:]
		}
	}
	*b = Buffer{}
	return lines
}

// Chunks ends the writing and returns the bytes. Small chunks are joined, as each would cost a
// reader one batch.
func (b *Buffer) Chunks() [][]byte {
	const joinedBytes = 256 << 10
	chunks := b.full
	if len(b.tail) > 0 {
		chunks = append(chunks, b.tail)
	}
	*b = Buffer{}
	small, size := 0, 0
	for ; small < len(chunks) && size+len(chunks[small]) <= joinedBytes; small++ {
		size += len(chunks[small])
	}
	if small > 0 {
		chunks[small-1] = bytes.Join(chunks[:small], nil)
		chunks = chunks[small-1:]
	}
	if last := len(chunks) - 1; last >= 0 && len(chunks[last]) < cap(chunks[last])*3/4 {
		chunks[last] = bytes.Clone(chunks[last])
	}
	return chunks
}
