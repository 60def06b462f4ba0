// Package vector holds columns of values and the batches in which they travel.
//
// A Vector keeps its values in the one slice that its type's class names (see package types).
// Strings are spans of one byte slice, often a file's own bytes, so a column of them holds a single
// pointer. A list of row numbers, always a []int32, says which rows to work on; the other rows of a
// computed vector hold no meaning.
//
// A vector that you were handed is read-only, and valid until its producer is next called. To keep
// rows, copy them with AppendRows.
package vector

import (
	"slices"

	"hivelab/engine/types"
)

// Span is the place of one string in Vector.Data.
type Span struct{ Start, End uint32 }

// Vector is a column of values of one type. It is flat, with one entry a row, or constant, with
// one entry for all rows. The entry of a NULL holds no meaning.
type Vector struct {
	Type  types.Type
	Const bool

	// Nulls is empty when no entry is NULL. Otherwise it has one flag an entry.
	Nulls []bool

	Ints   []int64
	Floats []float64
	Wides  []types.Wide
	Spans  []Span
	Data   []byte // what Spans point into; set it with Borrow
	Nested []types.Value
	// Narrow, if not nil, has Wides again in a quarter of the memory, which is what a loop over a large column waits for.
	Narrow []int32

	borrowed, coded bool
	stamp           Stamp
}

// New returns an empty flat vector, to fill with the Append methods or with Resize and Set.
func New(t types.Type) *Vector { return &Vector{Type: t} }

// Constant returns a vector that has this value in every row.
func Constant(value types.Value) *Vector {
	v := Of(value.Type, value)
	v.Seal()
	return v
}

// Of returns a flat vector of values, which must have type t or be NULL.
func Of(t types.Type, values ...types.Value) *Vector {
	v := New(t)
	for _, value := range values {
		v.Append(value)
	}
	return v
}

// Len is the number of entries: 1 for a constant.
func (v *Vector) Len() int {
	return len(v.Ints) + len(v.Floats) + len(v.Wides) + len(v.Spans) + len(v.Nested)
}

// Mask turns a row number into an entry's index, for flat and constant vectors alike: v.Ints[row&mask].
func (v *Vector) Mask() int32 {
	if v.Const {
		return 0
	}
	return -1
}

// HasNulls reports whether any entry may be NULL.
func (v *Vector) HasNulls() bool { return len(v.Nulls) > 0 }

// IsNull reports whether a row is NULL.
func (v *Vector) IsNull(row int32) bool { return len(v.Nulls) > 0 && v.Nulls[row&v.Mask()] }

// Int returns a row of class Ints.
func (v *Vector) Int(row int32) int64 { return v.Ints[row&v.Mask()] }

// Float returns a row of class Floats.
func (v *Vector) Float(row int32) float64 { return v.Floats[row&v.Mask()] }

// Wide returns a row of class Wides.
func (v *Vector) Wide(row int32) types.Wide { return v.Wides[row&v.Mask()] }

// Bytes returns a row of class Bytes without copying it.
func (v *Vector) Bytes(row int32) []byte {
	span := v.Spans[row&v.Mask()]
	return v.Data[span.Start:span.End]
}

// Text is Bytes as a string. It is no copy either, so it lasts only as long as the vector's rows.
func (v *Vector) Text(row int32) string { return types.View(v.Bytes(row)) }

// Value returns a copy of a row, which outlives the vector.
func (v *Vector) Value(row int32) types.Value {
	if v.Type.Class() == types.Bytes && !v.IsNull(row) {
		return types.TextValue(v.Type, string(v.Bytes(row)))
	}
	return v.Peek(row)
}

// Peek is Value without the copy, so a string lasts only as long as the vector's rows.
func (v *Vector) Peek(row int32) types.Value {
	if v.IsNull(row) {
		return types.Null(v.Type)
	}
	switch v.Type.Class() {
	case types.Ints:
		return types.IntValue(v.Type, v.Int(row))
	case types.Floats:
		return types.FloatValue(v.Type, v.Float(row))
	case types.Wides:
		return types.WideValue(v.Type, v.Wide(row))
	case types.Bytes:
		return types.TextValue(v.Type, v.Text(row))
	default:
		return v.Nested[row&v.Mask()]
	}
}

// Reset makes v empty and flat, keeping its memory.
//
//go:noinline
func (v *Vector) Reset() { v.Resize(0) }

// Resize makes v flat with n entries, none NULL, whose values are yet to be set. It keeps v's memory.
func (v *Vector) Resize(n int) {
	v.Const, v.Nulls, v.Narrow, v.stamp, v.coded = false, v.Nulls[:0], nil, 0, false
	switch v.Type.Class() {
	case types.Ints:
		v.Ints = resized(v.Ints, n)
	case types.Floats:
		v.Floats = resized(v.Floats, n)
	case types.Wides:
		v.Wides = resized(v.Wides, n)
	case types.Bytes:
		v.Spans = resized(v.Spans, n)
		clear(v.Spans) // so that the span of a NULL is safe to slice with
		if v.borrowed {
			v.Data, v.borrowed = nil, false
		}
		v.Data = v.Data[:0]
	default:
		v.Nested = resized(v.Nested, n)
	}
}

//go:noinline
func resized[T any](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n)
	}
	return s[:n]
}

// Borrow makes Spans point into data, which v never writes to. Call it after Resize. Setting or
// appending a string afterwards is safe, but copies all of data first.
func (v *Vector) Borrow(data []byte) { v.Data, v.borrowed = slices.Clip(data), true }

// SetNull makes an entry NULL.
func (v *Vector) SetNull(i int32) { v.NullFlags()[i] = true }

// NullFlags returns Nulls at full length, for a loop that sets many of them.
func (v *Vector) NullFlags() []bool {
	v.coded = false
	if len(v.Nulls) == 0 {
		v.Nulls = resized(v.Nulls, v.Len())
		clear(v.Nulls)
	}
	return v.Nulls
}

// SetBytes copies b into an entry of class Bytes.
func (v *Vector) SetBytes(i int32, b []byte) { v.SetText(i, types.View(b)) }

// SetText copies s into an entry of class Bytes.
func (v *Vector) SetText(i int32, s string) {
	start := len(v.Data)
	v.Data = append(roomFor(v.Data, len(s)), s...)
	v.Spans[i], v.coded = Span{uint32(start), uint32(len(v.Data))}, false
}

// Set stores a value of v's type, or a NULL, in an entry.
func (v *Vector) Set(i int32, value types.Value) {
	if value.IsNull() {
		v.SetNull(i)
		return
	}
	if v.HasNulls() {
		v.Nulls[i] = false
	}
	switch v.Type.Class() {
	case types.Ints:
		v.Ints[i] = value.Int()
	case types.Floats:
		v.Floats[i] = value.Float()
	case types.Wides:
		v.Wides[i] = value.Wide()
	case types.Bytes:
		v.SetText(i, value.Text())
	default:
		v.Nested[i] = value
	}
}

// WithMaps is Value.WithMaps for every entry. It returns v itself if its type has no map.
func (v *Vector) WithMaps(order func(pairs []types.Value) []types.Value) *Vector {
	if !v.Type.HoldsMap() {
		return v
	}
	out := New(v.Type)
	for i := range int32(v.Len()) {
		out.Append(v.Peek(i).WithMaps(order))
	}
	out.Const = v.Const
	return out
}

// Size estimates the bytes of memory that v holds, leaving out borrowed data.
//
//go:noinline
func (v *Vector) Size() int64 {
	size := cap(v.Nulls) + 4*cap(v.Narrow) + 8*(cap(v.Ints)+cap(v.Floats)+cap(v.Spans)) + 16*cap(v.Wides)
	if !v.borrowed {
		size += cap(v.Data)
	}
	total := int64(size)
	for _, value := range v.Nested {
		total += value.Size()
	}
	return total
}
