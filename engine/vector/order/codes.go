package order

import (
	"encoding/binary"
	"math"
	"unsafe"

	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

const (
	signBit = 1 << 63
	// A string's code holds seven bytes, and in the eighth how many of them are real, or more.
	wordBytes = 7
	moreBytes = wordBytes + 1
)

// flattenNested replaces arrays, maps and structs with bytes that sort as they do.
func flattenNested(column *vector.Vector) *vector.Vector {
	if column.Type.IsPrimitive() || column.Const {
		return column
	}
	flat := vector.New(types.Binary)
	var key []byte
	for _, row := range vector.All(column.Len()) {
		stack.Poll()
		if column.IsNull(row) {
			flat.AppendNull()
			continue
		}
		key = column.AppendKey(key[:0], row, vector.Order{})
		flat.AppendBytes(key)
	}
	return flat
}

func (k Key) flip() uint64 {
	if k.Descending {
		return math.MaxUint64
	}
	return 0
}

func fitsOneWord(t types.Type) bool { return t.Kind == types.KindDecimal && t.Precision() <= 18 }

// continues reports whether values with this code have another word after it.
func (k Key) continues(code uint64, word int) bool {
	switch k.Column.Type.Class() {
	case types.Bytes:
		return byte(code^k.flip()) == moreBytes
	case types.Wides:
		return word == 0 && !fitsOneWord(k.Column.Type)
	}
	return false
}

// load sets codes to one word of each of these rows of a flat column of a primitive type.
func (k Key) load(codes []uint64, rows []int32, word int) {
	column, flip := k.Column, k.flip()
	codes = codes[:len(rows)]
	switch column.Type.Class() {
	case types.Ints:
		values := column.Ints
		for i, row := range rows {
			codes[i] = uint64(values[row]) ^ signBit ^ flip
		}
	case types.Floats:
		values := column.Floats
		for i, row := range rows {
			pattern := *(*uint64)(unsafe.Pointer(&values[row])) // math.Float64bits goes through the stack under wasm
			if pattern<<1 > infinityBits<<1 {
				pattern = infinityBits + 1 // every NaN sorts last
			}
			codes[i] = pattern ^ (uint64(int64(pattern)>>63) | signBit) ^ flip
		}
	case types.Wides:
		loadWides(codes, column, rows, word, flip)
	default:
		loadStrings(codes, column, rows, uint32(word*wordBytes), flip)
	}
}

const infinityBits = 0x7ff << 52

func loadWides(codes []uint64, column *vector.Vector, rows []int32, word int, flip uint64) {
	values := column.Wides
	if word == 0 {
		flip ^= signBit
	}
	if word == 0 && !fitsOneWord(column.Type) {
		for i, row := range rows {
			codes[i] = uint64(values[row].Hi) ^ flip
		}
		return
	}
	for i, row := range rows {
		codes[i] = values[row].Lo ^ flip
	}
}

func loadStrings(codes []uint64, column *vector.Vector, rows []int32, skip uint32, flip uint64) {
	spans, data := column.Spans, column.Data
	for i, row := range rows {
		span := spans[row]
		start := span.Start + skip
		left := min(span.End-start, moreBytes)
		var word uint64
		if int(start)+8 <= len(data) {
			word = binary.BigEndian.Uint64(data[start:])
		} else {
			var padded [8]byte
			copy(padded[:], data[start:])
			word = binary.BigEndian.Uint64(padded[:])
		}
		codes[i] = (word&^(math.MaxUint64>>(8*min(left, wordBytes))) | uint64(left)) ^ flip
	}
}

// Cutoff turns away rows that cannot be among the first few of their group, judging by the start of
// their first key. The zero Cutoff admits every row.
type Cutoff struct {
	worst []uint64 // by group
	codes []uint64
	kept  []int32
}

// Set admits from now on to groups[i] only rows that may sort before rows[i] of key, or tie with it.
func (c *Cutoff) Set(key Key, rows, groups []int32) {
	if !key.Column.Type.IsPrimitive() {
		return
	}
	for i, code := range c.firstCodes(key, rows) {
		for len(c.worst) <= int(groups[i]) {
			c.worst = append(c.worst, math.MaxUint64)
		}
		c.worst[groups[i]] = code
	}
}

// Admit returns those of rows that may still be wanted. groups has the group of each, or is nil if all
// are in group 0. The list lasts until the next call.
func (c *Cutoff) Admit(key Key, rows, groups []int32) []int32 {
	if c.worst == nil || key.Column.Const {
		return rows
	}
	kept, codes, worst := c.kept[:0], c.firstCodes(key, rows), c.worst
	if groups == nil {
		for i, code := range codes {
			if code <= worst[0] {
				kept = append(kept, rows[i])
			}
		}
	}
	for i, group := range groups {
		if int(group) >= len(worst) || codes[i] <= worst[group] {
			kept = append(kept, rows[i])
		}
	}
	c.kept = kept
	return kept
}

func (c *Cutoff) firstCodes(key Key, rows []int32) []uint64 {
	if len(c.codes) < len(rows) {
		c.codes = make([]uint64, len(rows))
	}
	codes := c.codes[:len(rows)]
	key.load(codes, rows, 0)
	if nulls := key.Column.Nulls; len(nulls) > 0 {
		nullCode := uint64(0)
		if key.NullsLast {
			nullCode = math.MaxUint64
		}
		for i, row := range rows {
			if nulls[row] {
				codes[i] = nullCode
			}
		}
	}
	return codes
}
