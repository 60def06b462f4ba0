// Package wire is what the engine and the module of heavy codecs say to each other. Both come from
// one build, so the encoding has no version and is trusted.
package wire

import (
	"encoding/binary"
	"math"
	"slices"

	"hivelab/engine/serde/columnar"
	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// Op is what a request asks for. Package server shows which fields each uses.
type Op int64

// The operations, and the replies to one that failed or is not yet done.
const (
	Pack Op = iota + 1
	Unpack
	ToUTF8
	FromUTF8
	Compose
	Unzip
	DescribeParquet
	ReadParquet
	WriteParquet
	FinishParquet
	Failed
	Paused
)

// The operations of package offload. Resume goes on with the one that was answered Paused.
const (
	Resume Op = iota + 100
	EndJob
	StartFile
	ContinueFile
	AddFile
	PlanImport
	ListFiles
	ReadFile
	ZipStored
	ZipDeflated
	ZipMore
	ZipEnd
)

// The names of the codecs.
const (
	Zstandard = "Zstandard"
	LZ4       = "LZ4"
	Brotli    = "Brotli"
	Bzip2     = "bzip2"
	Gzip      = "gzip"
	Snappy    = "Snappy"
)

// Damaged is the error for bytes that a codec cannot unpack.
func Damaged(codec string) error {
	return columnar.Corrupt("its %s data is damaged or cut short.", codec)
}

// Message is a request or a reply.
type Message struct {
	Op      Op
	Name    string
	Type    types.Type
	Numbers []int64
	Blobs   [][]byte
	Vectors []*vector.Vector // flat
}

// Marshal encodes the message, over spare if that is large enough.
func (m *Message) Marshal(spare []byte) []byte {
	size := 1024
	for _, blob := range m.Blobs {
		size += len(blob) + 8
	}
	for _, v := range m.Vectors {
		size += len(v.Data) + 17*v.Len() + 64
	}
	e := encoder(slices.Grow(spare[:0], size))
	e.int(int64(m.Op))
	e.bytes([]byte(m.Name))
	e.dataType(m.Type)
	e.bytes(columnar.BytesOf(m.Numbers))
	e.int(int64(len(m.Blobs)))
	for _, blob := range m.Blobs {
		e.bytes(blob)
	}
	e.int(int64(len(m.Vectors)))
	for _, v := range m.Vectors {
		e.vector(v)
	}
	return e
}

// Unmarshal decodes a message, which may share memory with data.
func Unmarshal(data []byte) *Message {
	d := decoder(data)
	m := &Message{Op: Op(d.int()), Name: string(d.bytes()), Type: d.dataType(), Numbers: numbers[int64](&d, 8)}
	for range d.int() {
		m.Blobs = append(m.Blobs, d.bytes())
	}
	for range d.int() {
		m.Vectors = append(m.Vectors, d.vector())
	}
	return m
}

type (
	encoder []byte
	decoder []byte
)

func (e *encoder) int(n int64) { *e = binary.AppendVarint(*e, n) }

func (d *decoder) int() int64 {
	n, size := binary.Varint(*d)
	*d = (*d)[size:]
	return n
}

func (e *encoder) bytes(data []byte) {
	e.int(int64(len(data)))
	*e = append(*e, data...)
}

func (d *decoder) bytes() (data []byte) {
	size := d.int()
	data, *d = (*d)[:size:size], (*d)[size:]
	return data
}

func numbers[T int64 | float64 | bool | types.Wide | vector.Span](d *decoder, size int) []T {
	data := d.bytes()
	values := make([]T, len(data)/size)
	copy(columnar.BytesOf(values), data)
	return values
}

func (e *encoder) dataType(t types.Type) {
	e.int(int64(t.Kind))
	parts := columnar.Parts(t)
	e.int(int64(len(parts)))
	for i, part := range parts {
		if e.dataType(part); t.Kind == types.KindStruct {
			e.bytes([]byte(t.Fields()[i].Name))
		}
	}
	if t.IsPrimitive() && t != (types.Type{Kind: t.Kind}) {
		e.bytes([]byte(t.String()))
	} else {
		e.bytes(nil)
	}
}

func (d *decoder) dataType() types.Type {
	t := types.Type{Kind: types.Kind(d.int())}
	parts := make([]types.Field, d.int())
	for i := range parts {
		if parts[i].Type = d.dataType(); t.Kind == types.KindStruct {
			parts[i].Name = string(d.bytes())
		}
	}
	switch name := d.bytes(); {
	case t.Kind == types.KindStruct:
		return types.Struct(parts...)
	case t.Kind == types.KindArray:
		return types.Array(parts[0].Type)
	case t.Kind == types.KindMap:
		return types.Map(parts[0].Type, parts[1].Type)
	case len(name) > 0:
		t, _ = types.Parse(string(name)) // a type always reads its own name
	}
	return t
}

func (e *encoder) vector(v *vector.Vector) {
	e.dataType(v.Type)
	for _, part := range [][]byte{
		columnar.BytesOf(v.Nulls), columnar.BytesOf(v.Ints), columnar.BytesOf(v.Floats), columnar.BytesOf(v.Wides), columnar.BytesOf(v.Spans), v.Data,
	} {
		e.bytes(part)
	}
	e.int(int64(len(v.Nested)))
	for row := range v.Nested {
		e.value(v.Value(int32(row)))
	}
}

func (d *decoder) vector() *vector.Vector {
	v := &vector.Vector{
		Type: d.dataType(), Nulls: numbers[bool](d, 1), Ints: numbers[int64](d, 8), Floats: numbers[float64](d, 8),
		Wides: numbers[types.Wide](d, 16), Spans: numbers[vector.Span](d, 8), Data: slices.Clone(d.bytes()),
	}
	v.Nested = make([]types.Value, d.int())
	for row := range v.Nested {
		v.Nested[row] = d.value(v.Type)
	}
	return v
}

// value writes 0 for NULL, or else one more than its number of items, and then what it holds.
func (e *encoder) value(v types.Value) {
	if v.IsNull() {
		e.int(0)
		return
	}
	e.int(int64(1 + len(v.Items())))
	switch v.Type.Class() {
	case types.Ints:
		e.int(v.Int())
	case types.Floats:
		e.int(int64(math.Float64bits(v.Float())))
	case types.Wides:
		e.int(v.Wide().Hi)
		e.int(int64(v.Wide().Lo))
	case types.Bytes:
		e.bytes([]byte(v.Text()))
	default:
		for _, item := range v.Items() {
			e.value(item)
		}
	}
}

func (d *decoder) value(t types.Type) types.Value {
	count := d.int() - 1
	if count < 0 {
		return types.Null(t)
	}
	switch t.Class() {
	case types.Ints:
		return types.IntValue(t, d.int())
	case types.Floats:
		return types.FloatValue(t, math.Float64frombits(uint64(d.int())))
	case types.Wides:
		return types.WideValue(t, types.Wide{Hi: d.int(), Lo: uint64(d.int())})
	case types.Bytes:
		return types.TextValue(t, string(d.bytes()))
	}
	items := make([]types.Value, count)
	for i := range items {
		items[i] = d.value(t.Item(i))
	}
	return types.NestedValue(t, items)
}
