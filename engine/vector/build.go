package vector

import (
	"slices"
	"unsafe"

	"hivelab/engine/budget"
	"hivelab/engine/types"
	"hivelab/parser/stack"
)

// roomFor makes room for n more elements by doubling, where append would grow a large slice by a
// quarter and leave four times the garbage.
func roomFor[T any](s []T, n int) []T {
	if len(s)+n <= cap(s) {
		return s
	}
	room := max(2*len(s), len(s)+n, 8)
	budget.MustFit(int64(room) * int64(unsafe.Sizeof(s[0])))
	stack.PollIfLong(len(s))
	return append(make([]T, 0, room), s...)
}

//go:noinline
func extended[T any](s []T, n int) []T { return roomFor(s, n)[:len(s)+n] }

// Extend adds n entries, none NULL, whose values are yet to be set, and returns the index of the first.
func (v *Vector) Extend(n int) int32 {
	first := v.Len()
	switch v.Type.Class() {
	case types.Ints:
		v.Ints = extended(v.Ints, n)
	case types.Floats:
		v.Floats = extended(v.Floats, n)
	case types.Wides:
		v.Wides = extended(v.Wides, n)
	case types.Bytes:
		v.Spans = extended(v.Spans, n)
		clear(v.Spans[first:])
		v.coded = false
	default:
		v.Nested = extended(v.Nested, n)
	}
	if v.HasNulls() {
		v.Nulls = extended(v.Nulls, n)
		clear(v.Nulls[first:])
	}
	return int32(first)
}

// Append adds a value of v's type, or a NULL.
func (v *Vector) Append(value types.Value) { v.Set(v.Extend(1), value) }

// AppendNull adds a NULL.
func (v *Vector) AppendNull() { v.SetNull(v.Extend(1)) }

// AppendInt adds a value of class Ints.
func (v *Vector) AppendInt(n int64) { i := v.Extend(1); v.Ints[i] = n }

// AppendFloat adds a value of class Floats.
func (v *Vector) AppendFloat(f float64) { i := v.Extend(1); v.Floats[i] = f }

// AppendBytes adds a copy of b, as a value of class Bytes.
func (v *Vector) AppendBytes(b []byte) { v.SetBytes(v.Extend(1), b) }

// AppendRows adds copies of these rows of src, which must be of v's class. Rows may come in any
// order and repeat, and a negative row adds a NULL, as an outer join needs.
func (v *Vector) AppendRows(src *Vector, rows []int32) {
	first := v.Extend(len(rows))
	v.pick(first, src, rows)
	if v.Type.Class() == types.Bytes {
		v.ownStrings(first, src)
	}
}

// Gather makes v hold these rows of src, as Reset and AppendRows would, but it borrows src's
// strings, so v lasts only as long as they do.
func (v *Vector) Gather(src *Vector, rows []int32) {
	v.Resize(len(rows))
	v.pick(0, src, rows)
	if v.Type.Class() == types.Bytes {
		v.Borrow(src.Data)
		v.coded = src.coded
	}
}

// pick copies rows of src to the entries from first on. Spans still point into src.Data.
func (v *Vector) pick(first int32, src *Vector, rows []int32) {
	mask := src.Mask()
	var missing bool
	switch v.Type.Class() {
	case types.Ints:
		missing = pick(v.Ints[first:], src.Ints, rows, mask)
	case types.Floats:
		missing = pick(v.Floats[first:], src.Floats, rows, mask)
	case types.Wides:
		if src.Narrow == nil || !widen(v.Wides[first:], src.Narrow, rows) {
			missing = pick(v.Wides[first:], src.Wides, rows, mask)
		}
	case types.Bytes:
		missing = pick(v.Spans[first:], src.Spans, rows, mask)
	default:
		missing = pick(v.Nested[first:], src.Nested, rows, mask)
	}
	if !missing && !src.HasNulls() {
		return
	}
	had := v.HasNulls()
	nulls, from := v.NullFlags()[first:][:len(rows)], src.Nulls
	if missing || mask == 0 {
		for k, row := range rows {
			nulls[k] = row < 0 || src.IsNull(row)
		}
	} else {
		for k, row := range rows {
			nulls[k] = from[row]
		}
	}
	anyNull := slices.Contains(nulls, true)
	if !had && !anyNull {
		v.Nulls = v.Nulls[:0]
	}
	for k := 0; anyNull && len(v.Spans) > 0 && k < len(nulls); k++ {
		if nulls[k] {
			v.Spans[int(first)+k] = Span{}
		}
	}
}

// widen reports false at a missing row.
func widen(dst []types.Wide, src, rows []int32) bool {
	dst = dst[:len(rows)]
	for k, row := range rows {
		if uint(row) >= uint(len(src)) {
			return false
		}
		dst[k] = types.WideOf(int64(src[row]))
	}
	return true
}

// AddNarrow sets Narrow for a column of decimals that all fit. v must not change afterwards.
func (v *Vector) AddNarrow() (added bool) {
	if v.Const || v.Type.Kind != types.KindDecimal {
		return false
	}
	narrow := make([]int32, len(v.Wides))
	for row, w := range v.Wides {
		narrow[row] = int32(w.Lo)
		if w != types.WideOf(int64(int32(w.Lo))) {
			return false
		}
	}
	v.Narrow = narrow
	return true
}

func pick[T any](dst, src []T, rows []int32, mask int32) (missing bool) {
	dst = dst[:len(rows)]
	if mask != 0 {
		for k, row := range rows {
			if uint(row) < uint(len(src)) { // one test, for a missing row and for the bounds
				dst[k] = src[row]
			} else {
				missing = true
			}
		}
		return missing
	}
	for k, row := range rows {
		dst[k], missing = src[0], missing || row < 0
	}
	return missing
}

// OverCopy is how many bytes of a short text are copied at a time, whatever its length, to spare a call of memmove.
const OverCopy = 16

// CopyOver copies OverCopy bytes.
func CopyOver(to, from []byte) {
	target, source := (*[2]uint64)(unsafe.Pointer((*[OverCopy]byte)(to))), (*[2]uint64)(unsafe.Pointer((*[OverCopy]byte)(from)))
	target[0], target[1] = source[0], source[1]
}

// ownStrings copies into v.Data the strings that the entries from first on have in src.Data.
func (v *Vector) ownStrings(first int32, src *Vector) {
	spans, from, total := v.Spans[first:], src.Data, 0
	for _, span := range spans {
		total += int(span.End - span.Start)
	}
	end := uint32(len(v.Data))
	data := extended(v.Data, total+OverCopy)
	for k, span := range spans {
		start, length := end, span.End-span.Start
		if length <= OverCopy && int(span.Start)+OverCopy <= len(from) {
			CopyOver(data[start:], from[span.Start:])
		} else {
			copy(data[start:], from[span.Start:span.End])
		}
		end += length
		spans[k] = Span{start, end}
	}
	v.Data = data[:end]
}

// Slice returns rows from up to to of v, sharing its memory.
func (v *Vector) Slice(from, to int) *Vector {
	if v.Const {
		return v
	}
	part := &Vector{
		Type: v.Type, Nulls: cut(v.Nulls, from, to), Ints: cut(v.Ints, from, to), Floats: cut(v.Floats, from, to),
		Wides: cut(v.Wides, from, to), Spans: cut(v.Spans, from, to), Nested: cut(v.Nested, from, to), Narrow: cut(v.Narrow, from, to),
		coded: v.coded,
	}
	part.Borrow(v.Data)
	return part
}

func cut[T any](s []T, from, to int) []T {
	if len(s) == 0 {
		return nil
	}
	return s[from:to:to]
}
