//go:build !firstmodule

package parquet

import (
	"encoding/binary"
	"time"

	"github.com/parquet-go/parquet-go/deprecated"
	"github.com/parquet-go/parquet-go/encoding"
	"github.com/parquet-go/parquet-go/encoding/bytestreamsplit"
	"github.com/parquet-go/parquet-go/encoding/delta"
	"github.com/parquet-go/parquet-go/encoding/plain"
	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/format"

	"hivelab/engine/serde/columnar"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

var encodings = map[format.Encoding]encoding.Encoding{
	format.Plain:                new(plain.Encoding),
	format.RLE:                  &rle.Encoding{BitWidth: 1},
	format.DeltaBinaryPacked:    new(delta.BinaryPackedEncoding),
	format.DeltaLengthByteArray: new(delta.LengthByteArrayEncoding),
	format.DeltaByteArray:       new(delta.ByteArrayEncoding),
	format.ByteStreamSplit:      new(bytestreamsplit.Encoding),
}

// julianDayOf1970 is where the days of an INT96 timestamp count from.
const julianDayOf1970 = 2440588

// decodeValues appends count values to v.
func (f *file) decodeValues(v *vector.Vector, l *leaf, how format.Encoding, data []byte, count int) error {
	e, known := encodings[how]
	if !known {
		return columnar.Corrupt("it uses the encoding %s, which hivelab does not support.", how)
	}
	if count < 0 || how == format.Plain && count > 8*len(data) {
		return errDamagedPage()
	}
	first := int(v.Extend(count))
	var decoded int
	var err error
	switch l.physical {
	case format.Boolean:
		data, err = e.DecodeBoolean(nil, data)
		for decoded = 0; decoded < min(count, 8*len(data)); decoded++ {
			v.Ints[first+decoded] = int64(data[decoded/8] >> (decoded & 7) & 1)
		}
	case format.Int32:
		var values []int32
		values, err = e.DecodeInt32(nil, data)
		decoded = setIntegers(v, first, l, values, 1<<32-1)
	case format.Int64:
		var values []int64
		values, err = e.DecodeInt64(nil, data)
		decoded = setIntegers(v, first, l, values, -1)
	case format.Int96:
		var values []deprecated.Int96
		values, err = e.DecodeInt96(nil, data)
		for decoded = 0; decoded < min(count, len(values)); decoded++ {
			v.Wides[first+decoded] = f.timestampOf(values[decoded])
		}
	case format.Float:
		var values []float32
		values, err = e.DecodeFloat(nil, data)
		for decoded = 0; decoded < min(count, len(values)); decoded++ {
			v.Floats[first+decoded] = float64(values[decoded])
		}
	case format.Double:
		var values []float64
		values, err = e.DecodeDouble(v.Floats[first:first], data)
		decoded = copy(v.Floats[first:], values)
	default:
		decoded, err = setArrays(v, first, l, e, data)
	}
	if err != nil || decoded < count {
		return errDamagedPage()
	}
	if f.julianDates && v.Type.IsTime() && l.physical != format.Int96 {
		columnar.RebaseJulian(v.Slice(first, v.Len()))
	}
	return nil
}

func setIntegers[T int32 | int64](v *vector.Vector, first int, l *leaf, values []T, unsignedMask int64) int {
	values, mask := values[:min(len(values), v.Len()-first)], int64(-1)
	if l.unsigned {
		mask = unsignedMask
	}
	switch {
	case v.Type.Class() == types.Ints:
		out := v.Ints[first:][:len(values)]
		for i, n := range values {
			out[i] = int64(n) & mask
		}
	case v.Type == types.Timestamp:
		perSecond := int64(time.Second / l.unit)
		for i, n := range values {
			second := columnar.FloorDiv(int64(n), perSecond)
			v.Wides[first+i] = types.Wide{Hi: second, Lo: uint64((int64(n) - second*perSecond) * int64(l.unit))}
		}
	default:
		for i, n := range values {
			v.Wides[first+i] = types.WideOf(int64(n))
			if l.unsigned {
				v.Wides[first+i].Hi = 0
			}
		}
	}
	return len(values)
}

func (f *file) timestampOf(stored deprecated.Int96) types.Wide {
	nanos, day := int64(stored[1])<<32|int64(stored[0]), int64(int32(stored[2]))-julianDayOf1970
	if f.julianInt96 {
		day = columnar.FromJulian(day)
	}
	seconds := columnar.FloorDiv(nanos, 1e9)
	w := types.Wide{Hi: day*columnar.SecondsPerDay + seconds, Lo: uint64(nanos - seconds*1e9)}
	if f.zone != time.UTC {
		_, offset := time.Unix(w.Hi, 0).In(f.zone).Zone()
		w.Hi += int64(offset)
	}
	return w
}

// setArrays stores strings, or the decimals that they spell.
func setArrays(v *vector.Vector, first int, l *leaf, e encoding.Encoding, data []byte) (count int, err error) {
	var spans []vector.Span
	count = v.Len() - first
	if v.Type.Class() == types.Bytes {
		spans = v.Spans[first:]
	} else {
		spans = make([]vector.Span, count)
	}
	base := uint32(len(v.Data))
	switch {
	case l.physical == format.FixedLenByteArray:
		data, err = e.DecodeFixedLenByteArray(nil, data, l.width)
		count = min(count, len(data)/l.width)
		for i := range count {
			spans[i] = vector.Span{Start: base + uint32(i*l.width), End: base + uint32((i+1)*l.width)}
		}
	case e.Encoding() == format.Plain:
		// The strings stay where they are, between their lengths.
		end := 0
		for i := range spans {
			start := end + 4
			if start > len(data) || int(binary.LittleEndian.Uint32(data[end:])) > len(data)-start {
				return i, nil
			}
			end = start + int(binary.LittleEndian.Uint32(data[end:]))
			spans[i] = vector.Span{Start: base + uint32(start), End: base + uint32(end)}
		}
	default:
		var offsets []uint32
		data, offsets, err = e.DecodeByteArray(nil, data, nil)
		count = max(min(count, len(offsets)-1), 0)
		for i := range count {
			spans[i] = vector.Span{Start: base + offsets[i], End: base + offsets[i+1]}
		}
	}
	if err != nil || v.Type.Class() == types.Bytes {
		v.Data = append(v.Data, data...)
		return count, err
	}
	for i, span := range spans[:count] {
		var w types.Wide
		if span.End > span.Start {
			w = types.WideOf(int64(int8(data[span.Start])) >> 8)
		}
		for _, b := range data[span.Start:span.End] {
			w = types.Wide{Hi: w.Hi<<8 | int64(w.Lo>>56), Lo: w.Lo<<8 | uint64(b)}
		}
		v.Wides[first+i] = w
	}
	return count, nil
}

// appendPlain writes values, none of them NULL, in the PLAIN encoding.
func appendPlain(out []byte, l *leaf, v *vector.Vector) []byte {
	le := binary.LittleEndian
	switch l.physical {
	case format.Boolean:
		packed := make([]byte, (len(v.Ints)+7)/8)
		for i, n := range v.Ints {
			packed[i/8] |= byte(n) << (i & 7)
		}
		return append(out, packed...)
	case format.Int32:
		narrow := make([]int32, len(v.Ints))
		for i, n := range v.Ints {
			narrow[i] = int32(n)
		}
		return append(out, columnar.BytesOf(narrow)...)
	case format.Int64:
		return append(out, columnar.BytesOf(v.Ints)...)
	case format.Double:
		return append(out, columnar.BytesOf(v.Floats)...)
	case format.Float:
		for _, f := range v.Floats {
			out = plain.AppendFloat(out, float32(f))
		}
	case format.Int96:
		for _, w := range v.Wides {
			day := columnar.FloorDiv(w.Hi, columnar.SecondsPerDay)
			out = le.AppendUint32(le.AppendUint64(out, uint64(w.Hi-day*columnar.SecondsPerDay)*1e9+w.Lo),
				uint32(columnar.ToJulian(day)+julianDayOf1970))
		}
	case format.FixedLenByteArray:
		var digits [16]byte
		for _, w := range v.Wides {
			binary.BigEndian.PutUint64(digits[:], uint64(w.Hi))
			binary.BigEndian.PutUint64(digits[8:], w.Lo)
			out = append(out, digits[16-l.width:]...)
		}
	default:
		for _, span := range v.Spans {
			stack.Poll()
			out = append(le.AppendUint32(out, span.End-span.Start), v.Data[span.Start:span.End]...)
		}
	}
	return out
}
