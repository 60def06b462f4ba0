package columnar

import (
	"context"
	"encoding/binary"
	"math"
	"math/bits"
	"slices"
	"strings"
	"unsafe"

	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
	"hivelab/vfs"
)

// Writer writes one file.
type Writer interface {
	// WriteStripe encodes flat columns of equal length, which it does not keep, and returns the bytes that the file has gained.
	WriteStripe(ctx context.Context, columns []*vector.Vector) (int, error)
	Finish(ctx context.Context) (*vfs.Content, error)
}

// NonNull returns a vector of v's values alone, which is v itself if none is NULL.
func NonNull(v *vector.Vector) *vector.Vector {
	if !v.HasNulls() {
		return v
	}
	rows := make([]int32, 0, len(v.Nulls))
	for row, null := range v.Nulls {
		if !null {
			rows = append(rows, int32(row))
		}
	}
	values := vector.New(v.Type)
	values.Gather(v, rows)
	return values
}

// Spread undoes NonNull: it moves v's values apart, to the rows that nulls does not flag.
func Spread(v *vector.Vector, nulls []bool) {
	if v.Len() == len(nulls) {
		return
	}
	var own []bool
	if v.HasNulls() {
		own = spread(v.Nulls, nulls)
	}
	switch v.Type.Class() {
	case types.Ints:
		v.Ints = spread(v.Ints, nulls)
	case types.Floats:
		v.Floats = spread(v.Floats, nulls)
	case types.Wides:
		v.Wides = spread(v.Wides, nulls)
	case types.Bytes:
		v.Spans = spread(v.Spans, nulls)
	default:
		v.Nested = spread(v.Nested, nulls)
	}
	for row, null := range own {
		nulls[row] = nulls[row] || null
	}
	v.Nulls = nulls
}

func spread[T any](values []T, nulls []bool) []T {
	out, next := make([]T, len(nulls)), 0
	for row, null := range nulls {
		if !null {
			out[row], next = values[next], next+1
		}
	}
	return out
}

// Dictionary numbers the distinct strings of a vector with no NULLs, in order of appearance.
// firsts holds the row at which each appears. It gives up, with nil, when most values differ.
// Package distinct would copy the keys, which costs more than a small stripe gains.
func Dictionary(v *vector.Vector) (ids []int64, firsts []int32) {
	const trialRows = 10_000
	n := v.Len()
	if seldomRepeats(v) {
		return nil, nil
	}
	hashes, slots := make([]uint64, 0, min(n, 1024)), make([]int32, 4<<bits.Len(uint(min(n, 1023))))
	ids = make([]int64, n)
	for row := range int32(n) {
		stack.PollAt(int(row))
		text := v.Data[v.Spans[row].Start:v.Spans[row].End]
		hash := hashOf(text)
		at := hash & uint64(len(slots)-1)
		for ; slots[at] != 0; at = (at + 1) & uint64(len(slots)-1) {
			if id := slots[at] - 1; hashes[id] == hash && (len(text) < 8 && sameLength(v, firsts[id], row) ||
				string(v.Bytes(firsts[id])) == string(text)) {
				break
			}
		}
		if slots[at] != 0 {
			ids[row] = int64(slots[at] - 1)
			continue
		}
		ids[row], firsts, hashes = int64(len(firsts)), append(firsts, row), append(hashes, hash)
		slots[at] = int32(len(firsts))
		if len(firsts)*5 > 4*min(n, max(trialRows, int(row))) {
			return nil, nil
		}
		if 3*len(firsts) > len(slots) {
			slots = rehash(hashes, 4*len(slots))
		}
	}
	return ids, firsts
}

// seldomRepeats tells from a sample that four fifths of many strings differ. Among m drawn from k values about m²/2k
// repeat, and n such strings are so varied when k is over 2.2n.
func seldomRepeats(v *vector.Vector) bool {
	const sampled, slotCount = 1024, 4096
	n := uint64(v.Len())
	if n < 4*sampled || n > sampled*sampled/32 {
		return false
	}
	var slots [slotCount]uint64
	var repeats uint64
	for i := range uint64(sampled) {
		// One row of each stretch, at no fixed place in it, and its neighbour: so neither cycles nor runs hide.
		row := int32(i*n/sampled + (i*i*0x9e3779b97f4a7c15>>40)%(n/sampled-1))
		hash := hashOf(v.Bytes(row)) | 1
		if slot := &slots[hash>>1%slotCount]; *slot == hash || v.Text(row) == v.Text(row+1) {
			repeats++
		} else {
			*slot = hash
		}
	}
	return 6*n*repeats < sampled*sampled
}

func sameLength(v *vector.Vector, a, b int32) bool {
	return v.Spans[a].End-v.Spans[a].Start == v.Spans[b].End-v.Spans[b].Start
}

// hashOf never collides for two texts of the same length below 8, so they need no comparing.
func hashOf(text []byte) uint64 {
	const odd = 0x9e3779b97f4a7c15
	hash := uint64(len(text))
	for ; len(text) >= 8; text = text[8:] {
		hash = bits.RotateLeft64((hash^binary.LittleEndian.Uint64(text))*odd, 29)
	}
	var last uint64
	if cap(text) >= 8 {
		last = binary.LittleEndian.Uint64(text[:8]) & (1<<(8*len(text)) - 1)
	} else {
		for i, c := range text {
			last |= uint64(c) << (8 * i)
		}
	}
	hash = (hash ^ last<<3) * odd
	hash = (hash ^ hash>>32) * odd
	return hash ^ hash>>32
}

func rehash(hashes []uint64, size int) []int32 {
	slots := make([]int32, size)
	for id, hash := range hashes {
		at := hash & uint64(size-1)
		for slots[at] != 0 {
			at = (at + 1) & uint64(size-1)
		}
		slots[at] = int32(id + 1)
	}
	return slots
}

// Bounds returns the least and greatest value of a primitive vector with no NULLs. Both are NULL
// if it is empty or holds NaN.
func Bounds(v *vector.Vector) (low, high types.Value) {
	if v.Len() == 0 {
		return low, high
	}
	switch v.Type.Class() {
	case types.Ints:
		return types.IntValue(v.Type, slices.Min(v.Ints)), types.IntValue(v.Type, slices.Max(v.Ints))
	case types.Floats:
		least, greatest := v.Floats[0], v.Floats[0]
		for _, f := range v.Floats {
			switch {
			case f < least:
				least = f
			case f > greatest:
				greatest = f
			case math.IsNaN(f):
				return low, high
			}
		}
		return types.FloatValue(v.Type, least), types.FloatValue(v.Type, greatest)
	case types.Wides:
		least, greatest := v.Wides[0], v.Wides[0]
		for _, w := range v.Wides {
			if w.Less(least) {
				least = w
			} else if greatest.Less(w) {
				greatest = w
			}
		}
		return types.WideValue(v.Type, least), types.WideValue(v.Type, greatest)
	}
	least, greatest := v.Text(0), v.Text(0)
	above, below := uint64(math.MaxUint64), uint64(0) // the first words that need no closer look lie between these
	for _, span := range v.Spans {
		word := firstWord(v.Data[span.Start:span.End])
		if above < word && word < below {
			continue
		}
		above, below = min(above, word), max(below, word)
		text := types.View(v.Data[span.Start:span.End])
		least, greatest = min(least, text), max(greatest, text)
	}
	return types.TextValue(v.Type, strings.Clone(least)), types.TextValue(v.Type, strings.Clone(greatest))
}

// firstWord is a text's first eight bytes, filled with zeros, as a number that sorts as they do.
func firstWord(text []byte) uint64 {
	if cap(text) < 8 {
		text = append(make([]byte, 0, 8), text...)
	}
	return binary.BigEndian.Uint64(text[:8]) &^ (math.MaxUint64 >> (8 * min(len(text), 8)))
}

// Parts returns the types within an array, a map or a struct.
func Parts(t types.Type) (parts []types.Type) {
	switch t.Kind {
	case types.KindArray:
		return []types.Type{t.Elem()}
	case types.KindMap:
		return []types.Type{t.Key(), t.Elem()}
	case types.KindStruct:
		for _, field := range t.Fields() {
			parts = append(parts, field.Type)
		}
	}
	return parts
}

// BytesOf returns the memory of numbers, which is little-endian wherever hivelab runs.
func BytesOf[T int32 | int64 | float64 | bool | types.Wide | vector.Span](values []T) []byte {
	var zero T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), len(values)*int(unsafe.Sizeof(zero)))
}

// TrimPadding drops the spaces that fill out values of type char.
func TrimPadding(data []byte, spans []vector.Span) {
	for i := range spans {
		for span := &spans[i]; span.End > span.Start && data[span.End-1] == ' '; {
			span.End--
		}
	}
}
