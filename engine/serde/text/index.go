package text

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"
)

// index locates every delimiter and line ending of a block. A loop's turns are costly under wasm,
// so it looks at 64 bytes a turn, without a branch on any one of them.
type index struct {
	// marks are the offsets, after a first entry of -1. A field lies between two neighbours.
	marks []int32
	// breaks are the places in marks of CR and LF bytes.
	breaks []int32
	lines  []lineMarks
}

// lineMarks are the places in marks just before a line and at its end.
type lineMarks struct{ before, last int32 }

var indexes = sync.Pool{New: func() any { return new(index) }}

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

func newIndex(data []byte, delimiter byte) *index {
	x := indexes.Get().(*index)
	x.markWords(data, delimiter)
	if !x.findLines(data) {
		x.markBytes(data, delimiter, noEscape)
		x.findLines(data)
	}
	return x
}

// newEscapedIndex is newIndex where a delimiter after the escape byte is data.
func newEscapedIndex(data []byte, delimiter byte, escape int) *index {
	x := indexes.Get().(*index)
	x.markBytes(data, delimiter, escape)
	x.findLines(data)
	return x
}

func (x *index) release() { indexes.Put(x) }

func (x *index) markWords(data []byte, delimiter byte) {
	pattern := uint64(delimiter) * ones
	x.marks = append(x.marks[:0], -1)
	marks, breaks := x.marks, x.breaks[:0]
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

		n := len(marks)
		for ; ends != 0; ends &= ends - 1 {
			breaks = append(breaks, int32(n+bits.OnesCount64(all&(ends-1)&^ends)))
		}
		if cap(marks)-n < step+10 {
			marks = slices.Grow(marks, n+2*step)
		}
		marks = marks[:n+bits.OnesCount64(all)]
		// Ten at a time, needed or not: the surplus is overwritten by the next turn.
		for at := int32(base); all != 0; n += 10 {
			m := (*[10]int32)(marks[n : n+10])
			m[0], all = lowest(at, all)
			m[1], all = lowest(at, all)
			m[2], all = lowest(at, all)
			m[3], all = lowest(at, all)
			m[4], all = lowest(at, all)
			m[5], all = lowest(at, all)
			m[6], all = lowest(at, all)
			m[7], all = lowest(at, all)
			m[8], all = lowest(at, all)
			m[9], all = lowest(at, all)
		}
	}
	x.marks, x.breaks = marks, breaks
}

// lowest returns the offset of the lowest bit of set, and the other bits.
func lowest(base int32, set uint64) (int32, uint64) {
	return base + int32(bits.TrailingZeros64(set)), set & (set - 1)
}

const noEscape = -1

func (x *index) markBytes(data []byte, delimiter byte, escape int) {
	x.marks, x.breaks = append(x.marks[:0], -1), x.breaks[:0]
	escaped := false
	for i, c := range data {
		isBreak := c == '\n' || c == '\r'
		if isBreak {
			x.breaks = append(x.breaks, int32(len(x.marks)))
		}
		if isBreak || c == delimiter && !escaped {
			x.marks, escaped = append(x.marks, int32(i)), false
		} else {
			escaped = !escaped && int(c) == escape
		}
	}
}

// findLines reports false if a break turns out to be VT or FF.
func (x *index) findLines(data []byte) bool {
	lines, marks := slices.Grow(x.lines[:0], len(x.breaks)+1), x.marks
	var before int32
	for _, last := range x.breaks {
		at := marks[last]
		if c := data[at]; c == '\n' {
			if at == 0 || data[at-1] != '\r' {
				lines = append(lines, lineMarks{before, last})
			}
		} else if c == '\r' {
			lines = append(lines, lineMarks{before, last})
		} else {
			return false
		}
		before = last
	}
	if int(marks[before]+1) < len(data) {
		lines = append(lines, lineMarks{before, int32(len(marks))})
		x.marks = append(x.marks, int32(len(data)))
	}
	x.lines = lines
	return true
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
		x := newIndex(data, '\n')
		defer x.release()
		return len(x.lines)
	}
	if len(data) > 0 && data[len(data)-1] != '\n' {
		count++
	}
	return count
}
