// Package text reads and writes the formats that hold one row a line. As in Hadoop, lines are cut
// first, at LF, CR or CRLF, and only then does a SerDe see them.
package text

import (
	"bytes"
	"iter"
)

// Block is a run of whole lines, the unit in which a file is decoded and cached.
type Block struct {
	Data   []byte
	Offset int64 // of Data within the file
}

// A block aims at one batch of rows, within these sizes.
const (
	blockRows     = 3500
	minBlockBytes = 16 << 10
	maxBlockBytes = 2 << 20
)

var byteOrderMark = []byte("\xef\xbb\xbf")

// Blocks cuts a file into blocks. It copies only lines that span chunks.
func Blocks(chunks [][]byte) []Block {
	var blocks []Block
	var offset int64
	var unfinished []byte
	add := func(data []byte) {
		if len(data) > 0 {
			blocks, offset = append(blocks, Block{data, offset}), offset+int64(len(data))
		}
	}
	for i, chunk := range chunks {
		last := i == len(chunks)-1
		if len(unfinished) > 0 {
			end := firstLineEnd(chunk)
			if unfinished[len(unfinished)-1] == '\r' && chunk[0] != '\n' {
				end = 0
			}
			unfinished, chunk = append(unfinished, chunk[:end]...), chunk[end:]
			if len(chunk) == 0 && unfinished[len(unfinished)-1] != '\n' {
				continue
			}
			add(unfinished)
			unfinished = nil
		}
		if !last {
			// A final CR may be the first half of a CRLF.
			end := afterLastBreak(bytes.TrimSuffix(chunk, []byte{'\r'}))
			chunk, unfinished = chunk[:end], bytes.Clone(chunk[end:])
		}
		for size := blockBytes(chunk); len(chunk) > size+size/8; {
			end := size + firstLineEnd(chunk[size:])
			add(chunk[:end])
			chunk = chunk[end:]
		}
		add(chunk)
	}
	add(unfinished)
	return blocks
}

func blockBytes(chunk []byte) int {
	if len(chunk) <= minBlockBytes {
		return minBlockBytes
	}
	return min(max(minBlockBytes*blockRows/CountLines(chunk[:minBlockBytes]), minBlockBytes), maxBlockBytes)
}

// Trim leaves out a byte order mark, as Hadoop does, then the first header and last footer lines.
func Trim(blocks []Block, header, footer int) []Block {
	dropStart := func(n int) {
		blocks[0] = Block{blocks[0].Data[n:], blocks[0].Offset + int64(n)}
		if len(blocks[0].Data) == 0 {
			blocks = blocks[1:]
		}
	}
	if len(blocks) > 0 && bytes.HasPrefix(blocks[0].Data, byteOrderMark) {
		dropStart(len(byteOrderMark))
	}
	for ; header > 0 && len(blocks) > 0; header-- {
		dropStart(firstLineEnd(blocks[0].Data))
	}
	for ; footer > 0 && len(blocks) > 0; footer-- {
		last := &blocks[len(blocks)-1]
		last.Data = last.Data[:afterLastBreak(withoutEnding(last.Data))]
		if len(last.Data) == 0 {
			blocks = blocks[:len(blocks)-1]
		}
	}
	return blocks
}

// firstLineEnd returns the offset after the first line and its ending.
func firstLineEnd(data []byte) int {
	for i, c := range data {
		if c == '\n' || c == '\r' && (i+1 == len(data) || data[i+1] != '\n') {
			return i + 1
		}
	}
	return len(data)
}

func afterLastBreak(data []byte) int {
	end := len(data)
	for end > 0 && data[end-1] != '\n' && data[end-1] != '\r' {
		end--
	}
	return end
}

func withoutEnding(line []byte) []byte {
	return bytes.TrimSuffix(bytes.TrimSuffix(line, []byte{'\n'}), []byte{'\r'})
}

// Line is one line of a block.
type Line struct {
	Start        int // within the block
	Text, Ending []byte
}

// Lines yields the lines of a block, with their numbers from 0.
//
//go:noinline
func Lines(data []byte) iter.Seq2[int32, Line] {
	return func(yield func(int32, Line) bool) {
		x := newIndex(data, '\n', noEscape)
		defer x.Release()
		for row, line := range x.lines {
			start, end, next := int(line.Start), line.End, len(data)
			if row+1 < len(x.lines) {
				next = int(x.lines[row+1].Start)
			}
			if !yield(int32(row), Line{start, data[start:end], data[end:next]}) {
				return
			}
		}
	}
}
