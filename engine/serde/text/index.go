package text

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"hivelab/engine/vector"
)

// Index locates every delimiter and line ending of a block. A loop's turns are costly under wasm,
// so it looks at 64 bytes a turn, without a branch on any one of them.
type Index struct {
	// marks has a bit for each byte, and one for the end of the block. A field lies between two neighbours.
	marks []byte
	// lines has at first an end for each CR and LF.
	lines []vector.Span
}

var indexes = sync.Pool{New: func() any { return new(Index) }}

const (
	ones  = 0x0101010101010101
	lows  = 0x7f * ones
	highs = 0x80 * ones
	step  = 64
)

// equalBytes sets the high bit of each byte of word that equals the same byte of pattern.
func equalBytes(word, pattern uint64) uint64 {
	x := word ^ pattern
	return ^(x&lows + lows | x) & highs
}

// breakBytes marks LF and CR, and for the same price VT and FF, which lie between them.
func breakBytes(word uint64) uint64 {
	x := word & lows
	return (x + (0x80-'\n')*ones) &^ (x + (0x80-'\r'-1)*ones | word) & highs
}

// packed gathers the high bit of each byte into the low eight bits.
func packed(flags uint64) uint64 { return flags * 0x0002040810204081 >> 56 }

func word(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }

// newIndex takes a delimiter after the escape byte for data.
func newIndex(data []byte, delimiter byte, escape int) *Index {
	x := indexes.Get().(*Index)
	const spare = 32 // for a window that starts past the end
	x.marks = append(x.marks[:0], make([]byte, len(data)/8+spare)...)
	if escape == noEscape {
		x.markWords(data, delimiter)
	}
	if escape != noEscape || !x.findLines(data) {
		x.markBytes(data, delimiter, escape)
		x.findLines(data)
	}
	x.marks[len(data)/8] |= 1 << (len(data) % 8)
	return x
}

// Release lets the memory be used for another block.
//
//go:noinline
func (x *Index) Release() { indexes.Put(x) }

// Keep releases x and returns a copy with no spare room. Growing each kept index afresh would leave several times its size as garbage.
func (x *Index) Keep() *Index {
	defer x.Release()
	return &Index{marks: slices.Clone(x.marks), lines: slices.Clone(x.lines)}
}

// Size is the bytes of memory held.
func (x *Index) Size() int64 { return int64(cap(x.marks) + 8*cap(x.lines)) }

func (x *Index) markWords(data []byte, delimiter byte) {
	pattern, marks, breaks := uint64(delimiter)*ones, x.marks, x.lines[:0]
	var tail [step]byte
	for base := 0; base < len(data); base += step {
		var b *[step]byte
		valid := ^uint64(0)
		if rest := data[base:]; len(rest) >= step {
			b = (*[step]byte)(rest)
		} else {
			b, valid = &tail, 1<<copy(tail[:], rest)-1
		}
		w0, w1, w2, w3 := word(b[0:]), word(b[8:]), word(b[16:]), word(b[24:])
		w4, w5, w6, w7 := word(b[32:]), word(b[40:]), word(b[48:]), word(b[56:])
		ends := packed(breakBytes(w0)) | packed(breakBytes(w1))<<8 |
			packed(breakBytes(w2))<<16 | packed(breakBytes(w3))<<24 |
			packed(breakBytes(w4))<<32 | packed(breakBytes(w5))<<40 |
			packed(breakBytes(w6))<<48 | packed(breakBytes(w7))<<56
		all := valid & (ends | packed(equalBytes(w0, pattern)) | packed(equalBytes(w1, pattern))<<8 |
			packed(equalBytes(w2, pattern))<<16 | packed(equalBytes(w3, pattern))<<24 |
			packed(equalBytes(w4, pattern))<<32 | packed(equalBytes(w5, pattern))<<40 |
			packed(equalBytes(w6, pattern))<<48 | packed(equalBytes(w7, pattern))<<56)
		binary.LittleEndian.PutUint64(marks[base/8:], all)
		for ; ends != 0; ends &= ends - 1 {
			breaks = append(breaks, vector.Span{End: uint32(base + bits.TrailingZeros64(ends))})
		}
	}
	x.lines = breaks
}

const noEscape = -1

func (x *Index) markBytes(data []byte, delimiter byte, escape int) {
	clear(x.marks)
	x.lines = x.lines[:0]
	escaped := false
	for i, c := range data {
		isBreak := c == '\n' || c == '\r'
		if isBreak {
			x.lines = append(x.lines, vector.Span{End: uint32(i)})
		}
		if isBreak || c == delimiter && !escaped {
			x.marks[i/8], escaped = x.marks[i/8]|1<<(i%8), false
		} else {
			escaped = !escaped && int(c) == escape
		}
	}
}

// findLines reports false if a break turns out to be VT or FF.
func (x *Index) findLines(data []byte) bool {
	lines := x.lines[:0]
	var start uint32
	for _, line := range x.lines {
		at := line.End
		switch c := data[at]; {
		case c == '\r', c == '\n' && (at == 0 || data[at-1] != '\r'):
			lines = append(lines, vector.Span{Start: start, End: at})
		case c != '\n':
			return false
		}
		start = at + 1
	}
	if int(start) < len(data) {
		lines = append(lines, vector.Span{Start: start, End: uint32(len(data))})
	}
	x.lines = lines
	return true
}

// window returns the marks of the next windowBytes bytes.
func window(marks []byte, at uint32) uint64 {
	return word(marks[at/8:]) >> (at % 8) & (1<<windowBytes - 1)
}

const windowBytes = 56

// skip moves the start of a field in each line on by some fields, or to just past the line's end.
func (x *Index) skip(starts []uint32, fields int) {
	marks := x.marks
	for row, line := range x.lines[:len(starts)] {
		at, left := starts[row], fields
		ahead := window(marks, at)
		for ; bits.OnesCount64(ahead) < left && at <= line.End; ahead = window(marks, at) {
			at, left = at+windowBytes, left-bits.OnesCount64(ahead)
		}
		for ; left > 1 && ahead != 0; left-- {
			ahead &= ahead - 1
		}
		starts[row] = min(at+uint32(bits.TrailingZeros64(ahead)), line.End) + 1
	}
}

// cut sets the span of each line's next field, from a row on, and moves its start past it. So as to make no call, it returns
// after a row whose field may spell NULL, or is missing and so starts after its end.
func (x *Index) cut(spans []vector.Span, data []byte, starts []uint32, row int, null string, takesRest bool) int {
	marks, lines, nullLength := x.marks, x.lines[:len(starts)], uint32(len(null))
	spans = spans[:len(starts)]
	for ; row < len(starts); row++ {
		start, end := starts[row], lines[row].End
		if start > end {
			spans[row] = vector.Span{Start: start, End: end}
			break
		}
		if !takesRest {
			ahead := window(marks, start)
			for end = start; ahead == 0; ahead = window(marks, end) {
				end += windowBytes
			}
			end += uint32(bits.TrailingZeros64(ahead))
		}
		spans[row], starts[row] = vector.Span{Start: start, End: end}, end+1
		if end-start == nullLength && (nullLength == 0 || data[start] == null[0]) {
			break
		}
	}
	return row
}

// CountLines returns the number of lines in a block.
func CountLines(data []byte) int {
	count, rest := 0, data
	var others uint64 // breaks that are not LF
	for ; len(rest) >= 32; rest = rest[32:] {
		w0, w1, w2, w3 := word(rest), word(rest[8:16]), word(rest[16:24]), word(rest[24:32])
		b0, b1, b2, b3 := breakBytes(w0), breakBytes(w1), breakBytes(w2), breakBytes(w3)
		count += bits.OnesCount64(b0 | b1>>1 | b2>>2 | b3>>3)
		// Of the four break bytes, only LF has neither bit 0 nor bit 2.
		others |= b0&(w0<<7|w0<<5) | b1&(w1<<7|w1<<5) | b2&(w2<<7|w2<<5) | b3&(w3<<7|w3<<5)
	}
	for _, c := range rest {
		switch c {
		case '\n':
			count++
		case '\r':
			others = 1
		}
	}
	if others != 0 {
		x := newIndex(data, '\n', noEscape)
		defer x.Release()
		return len(x.lines)
	}
	if len(data) > 0 && data[len(data)-1] != '\n' {
		count++
	}
	return count
}
