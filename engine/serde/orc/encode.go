//go:build !firstmodule

package orc

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"slices"
	"sync"

	"hivelab/engine/budget"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// encoder writes one stripe. After its first error it writes nothing more.
type encoder struct {
	ctx     context.Context
	framing framing
	err     error

	streams    []byte
	footer     encoded
	encodings  []encoded
	statistics []statistics
	events     *eventSummary
	scratch    []byte
	lengths    []int64
}

var encoders = sync.Pool{New: func() any { return new(encoder) }}

// stream writes data, which was appended to the empty scratch space unless it is a vector's own.
func (e *encoder) stream(c *column, kind uint64, data []byte) {
	if e.err != nil {
		return
	}
	before := len(e.streams)
	if e.streams, e.err = e.framing.pack(e.ctx, e.streams, data); e.err == nil {
		e.err = budget.Tick(e.ctx)
	}
	e.listStream(c.ID, kind, uint64(len(e.streams)-before))
}

func (e *encoder) listStream(id int, kind, length uint64) {
	e.footer = e.footer.bytes(stripeStreams, empty.uint(streamKind, kind).uint(streamColumn, uint64(id)).uint(streamLength, length))
}

func (e *encoder) ints(c *column, kind uint64, values []int64, signed bool) {
	e.scratch = appendInts(e.scratch[:0], values, signed)
	e.stream(c, kind, e.scratch)
}

func (e *encoder) column(c *column, all *vector.Vector) {
	v := columnar.NonNull(all)
	stats := statistics{Known: true, Values: uint64(v.Len()), HasNull: v.Len() < all.Len()}
	if stats.HasNull {
		e.stream(c, presentStream, appendBits(nil, all.Nulls, true))
	}
	if c.Type.IsPrimitive() && c.Type.Class() != types.Bytes {
		stats.Min, stats.Max = columnar.Bounds(v)
	}
	how := empty.uint(encodingKind, directV2)
	switch kind := c.Type.Kind; {
	case kind == types.KindBoolean:
		e.stream(c, dataStream, appendBits(nil, v.Ints, 0))
		for _, n := range v.Ints {
			stats.Trues += uint64(n)
		}
	case kind == types.KindTinyInt:
		narrow := make([]byte, len(v.Ints))
		for i, n := range v.Ints {
			narrow[i] = byte(n)
		}
		e.stream(c, dataStream, appendBytes(nil, narrow))
	case c.Type.Class() == types.Ints:
		e.ints(c, dataStream, v.Ints, true)
	case kind == types.KindDouble:
		e.stream(c, dataStream, columnar.BytesOf(v.Floats))
	case kind == types.KindFloat:
		data := make([]byte, 4*len(v.Floats))
		for i, f := range v.Floats {
			binary.LittleEndian.PutUint32(data[4*i:], math.Float32bits(float32(f)))
		}
		e.stream(c, dataStream, data)
	case c.Type.Class() == types.Bytes:
		how = e.strings(c, v, &stats)
	case kind == types.KindDecimal:
		e.decimals(c, v)
	case kind == types.KindTimestamp:
		e.timestamps(c, v)
	default:
		e.nested(c, v)
	}
	kind := c.Type.Kind
	if kind == types.KindBoolean || kind == types.KindTinyInt || kind == types.KindStruct || c.Type.Class() == types.Floats {
		how = empty.uint(encodingKind, direct)
	}
	e.encodings[c.ID], e.statistics[c.ID] = how, stats
}

// maxBoundBytes keeps long strings out of the footer.
const maxBoundBytes = 1024

func (e *encoder) strings(c *column, v *vector.Vector, stats *statistics) (how encoded) {
	if c.Type.Kind == types.KindChar {
		padded := vector.New(types.String)
		for row := range int32(v.Len()) {
			e.scratch = types.AppendChar(e.scratch[:0], v.Text(row), c.Type.Length())
			padded.AppendBytes(e.scratch)
		}
		v = padded
	}
	var ids []int64
	var firsts []int32
	if c.Type != types.Binary {
		ids, firsts = columnar.Dictionary(v)
	}
	kind := uint64(dataStream)
	how = empty.uint(encodingKind, directV2)
	if len(ids) > 0 {
		sorted := slices.Clone(firsts)
		slices.SortFunc(sorted, func(a, b int32) int {
			stack.Poll()
			return bytes.Compare(v.Bytes(a), v.Bytes(b))
		})
		places := make([]int64, len(sorted))
		for place, row := range sorted {
			places[ids[row]] = int64(place)
		}
		for row, id := range ids {
			ids[row] = places[id]
		}
		e.ints(c, dataStream, ids, false)
		entries := vector.New(v.Type)
		entries.Gather(v, sorted)
		v, kind, how = entries, dictionaryStream, empty.uint(encodingKind, dictionaryV2).uint(encodingDictionarySize, uint64(len(sorted)))
	}
	e.lengths = slices.Grow(e.lengths[:0], v.Len())[:v.Len()]
	lengths := e.lengths
	var end, gaps uint32
	for row, span := range v.Spans {
		lengths[row], gaps, end = int64(span.End-span.Start), gaps|(span.Start^end), span.End
	}
	data := v.Data[:end]
	if gaps != 0 {
		data = e.scratch[:0]
		for _, span := range v.Spans {
			data = append(data, v.Data[span.Start:span.End]...)
		}
		e.scratch = data
	}
	e.stream(c, kind, data)
	e.ints(c, lengthStream, lengths, false)
	if low, high := columnar.Bounds(v); c.Type != types.Binary && len(low.Text())+len(high.Text()) <= 2*maxBoundBytes {
		stats.Min, stats.Max = low, high
	}
	return how
}

func (e *encoder) decimals(c *column, v *vector.Vector) {
	data, scales := e.scratch[:0], make([]int64, len(v.Wides))
	for _, w := range v.Wides {
		sign := uint64(w.Hi >> 63)
		high, low := (uint64(w.Hi)<<1|w.Lo>>63)^sign, w.Lo<<1^sign
		for ; high != 0 || low >= 0x80; high, low = high>>7, low>>7|high<<57 {
			data = append(data, byte(low)|0x80)
		}
		data = append(data, byte(low))
	}
	e.scratch = data
	e.stream(c, dataStream, data)
	fill(scales, int64(c.Type.Scale()), 0)
	e.ints(c, secondaryStream, scales, true)
}

func (e *encoder) timestamps(c *column, v *vector.Vector) {
	seconds, nanos := make([]int64, len(v.Wides)), make([]int64, len(v.Wides))
	for i, w := range v.Wides {
		seconds[i] = w.Hi - baseSecond
		if w.Hi < 0 && w.Lo >= nanosPerMilli {
			seconds[i]++ // readers expect rounding towards 1970
		}
		nanos[i] = int64(w.Lo << 3)
		if w.Lo != 0 && w.Lo%100 == 0 {
			digits, zeros := w.Lo/100, uint64(1)
			for ; digits%10 == 0 && zeros < 7; zeros++ {
				digits /= 10
			}
			nanos[i] = int64(digits<<3 | zeros)
		}
	}
	e.ints(c, dataStream, seconds, true)
	e.ints(c, secondaryStream, nanos, false)
}

func (e *encoder) nested(c *column, v *vector.Vector) {
	width := len(c.Children)
	if c.Type.Kind != types.KindStruct {
		lengths := make([]int64, len(v.Nested))
		for row, value := range v.Nested {
			lengths[row] = int64(len(value.Items()) / width)
		}
		e.ints(c, lengthStream, lengths, false)
	}
	for i, child := range c.Children {
		items := vector.New(child.Type)
		for _, value := range v.Nested {
			for at := i; at < len(value.Items()); at += width {
				items.Append(value.Items()[at])
			}
		}
		e.column(child, items)
	}
}
