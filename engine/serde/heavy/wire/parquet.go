package wire

import (
	"encoding/binary"

	"hivelab/engine/serde/columnar"
	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// ParquetFooter is what the engine needs to know of a Parquet file to ask for pieces of it.
type ParquetFooter struct {
	columnar.Layout
	// Groups holds, for each row group, the metadata to send back with its bytes.
	Groups [][]byte
	// Starts holds the offset of each column in each row group. Chunk.Bytes is its length.
	Starts [][]int64
}

const noNulls, onlyNulls = 1, 2

// Message returns the footer as a reply.
func (f *ParquetFooter) Message() *Message {
	m := &Message{Name: f.Compression, Type: types.Struct(f.Columns...), Blobs: f.Groups}
	for _, column := range f.Columns {
		m.Vectors = append(m.Vectors, vector.New(column.Type))
	}
	for i, stripe := range f.Stripes {
		m.Numbers = append(m.Numbers, stripe.Rows, stripe.Bytes)
		for j, chunk := range stripe.Columns {
			var flags int64
			if chunk.NoNulls {
				flags = noNulls
			} else if chunk.OnlyNulls {
				flags = onlyNulls
			}
			m.Numbers = append(m.Numbers, f.Starts[i][j], chunk.Bytes, flags)
			m.Vectors[j].Append(chunk.Min)
			m.Vectors[j].Append(chunk.Max)
		}
	}
	return m
}

// ParquetFooter undoes ParquetFooter.Message.
func (m *Message) ParquetFooter() *ParquetFooter {
	f := &ParquetFooter{Layout: columnar.Layout{Columns: m.Type.Fields(), Compression: m.Name}, Groups: m.Blobs}
	for row, n := int32(0), m.Numbers; len(n) > 0; row += 2 {
		stripe := columnar.Stripe{Rows: n[0], Bytes: n[1]}
		var starts []int64
		n = n[2:]
		for _, bounds := range m.Vectors {
			stripe.Columns = append(stripe.Columns, columnar.Chunk{
				Bytes: n[1], NoNulls: n[2] == noNulls, OnlyNulls: n[2] == onlyNulls, Min: bounds.Value(row), Max: bounds.Value(row + 1),
			})
			starts, n = append(starts, n[0]), n[3:]
		}
		f.Stripes, f.Starts = append(f.Stripes, stripe), append(f.Starts, starts)
	}
	return f
}

// Unframe reads Hadoop's framing of a block codec: each block is its unpacked length, then pieces,
// each after its own length.
func Unframe(codec string, data []byte, unpack func(piece []byte, limit int) (unpacked int, err error)) error {
	for owed := 0; owed > 0 || len(data) > 0; {
		if len(data) < 4 {
			return Damaged(codec)
		}
		length := int(binary.BigEndian.Uint32(data))
		if data = data[4:]; owed == 0 {
			owed = length
			continue
		} else if length > len(data) {
			return Damaged(codec)
		}
		const maxPiece = 64 << 20
		unpacked, err := unpack(data[:length], min(owed, maxPiece))
		if err != nil {
			return err
		}
		data, owed = data[length:], owed-unpacked
	}
	return nil
}
