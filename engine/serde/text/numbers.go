package text

import (
	"encoding/binary"
	"slices"

	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// printShortNumbers prints the usual integers and doubles, each into a cell of fixed width, so that its loops make no call.
// It reports whether NULLs or other rows are left to print. Those others have empty spans.
func printShortNumbers(memory []byte, spans []vector.Span, v *vector.Vector, rows []int32) (out []byte, left bool) {
	clear(spans)
	switch {
	case v.Const:
	case v.Type.IsInteger():
		out = slices.Grow(memory[:0], 8*len(rows)+vector.OverCopy)[:8*len(rows)]
		return out, printInts(out, spans, v.Ints, rows) || v.HasNulls()
	case v.Type == types.Double:
		out = slices.Grow(memory[:0], 16*len(rows)+vector.OverCopy)[:16*len(rows)]
		return out, printDoubles(out, spans, v.Floats, rows) || v.HasNulls()
	}
	return memory[:0], true
}

func printInts(out []byte, spans []vector.Span, ints []int64, rows []int32) (left bool) {
	spans = spans[:len(rows)]
	for k, row := range rows {
		n := uint64(ints[row])
		if n >= 1e8 {
			left = true
			continue
		}
		text, zeros := types.DigitsOf(n).Whole()
		binary.LittleEndian.PutUint64(out[8*k:8*k+8], text)
		spans[k] = vector.Span{Start: uint32(8*k + zeros), End: uint32(8*k + 8)}
	}
	return left
}

func printDoubles(out []byte, spans []vector.Span, floats []float64, rows []int32) (left bool) {
	spans = spans[:len(rows)]
	for k, row := range rows {
		n, ok := types.Millionths(floats[row])
		if !ok {
			left = true
			continue
		}
		units, cell := uint64(int64(floats[row])), (*[16]byte)(out[16*k:])
		whole, before := types.DigitsOf(units).Whole()
		fraction, after := types.DigitsOf(n - units*1e6).Fraction()
		binary.LittleEndian.PutUint64(cell[:8], whole)
		binary.LittleEndian.PutUint64(cell[8:], fraction)
		spans[k] = vector.Span{Start: uint32(16*k + before), End: uint32(16*k + 16 - after)}
	}
	return left
}
