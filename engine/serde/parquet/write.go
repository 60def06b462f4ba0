//go:build !firstmodule

package parquet

import (
	"bytes"
	"context"
	"encoding/binary"
	"math"
	"math/bits"

	"github.com/parquet-go/parquet-go/encoding/rle"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"hivelab/engine/serde/columnar"
	"hivelab/engine/serde/compress"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// writeGroup encodes a row group that will start at offset. It returns its bytes, and its entry
// for joinFooter.
func writeGroup(
	ctx context.Context, columns []types.Field, vectors []*vector.Vector, codec compress.Codec, offset int64,
) (data, entry []byte, err error) {
	elements, err := hiveSchema(columns)
	if err != nil {
		return nil, nil, err
	}
	s, err := parseSchema(elements)
	if err != nil {
		return nil, nil, err
	}
	w := groupWriter{ctx: ctx, offset: offset}
	for id, name := range codecNames {
		if name == codec {
			w.codec = id
		}
	}
	group := format.RowGroup{NumRows: int64(vectors[0].Len()), FileOffset: offset}
	leaves := make([]leafData, len(s.leaves))
	for i, column := range s.columns {
		if v := vectors[i]; column.t.IsPrimitive() {
			leaves[column.firstLeaf] = leafData{values: columnar.NonNull(v), defined: bytes.Repeat([]byte{1}, v.Len())}
			for row, null := range v.Nulls {
				if null {
					leaves[column.firstLeaf].defined[row] = 0
				}
			}
		} else {
			for at := column.firstLeaf; at < column.lastLeaf; at++ {
				leaves[at].values = vector.New(s.leaves[at].t)
			}
			for row := range int32(v.Len()) {
				shred(column, v.Value(row), 0, leaves)
			}
		}
		for at := column.firstLeaf; at < column.lastLeaf && w.err == nil; at++ {
			chunk := w.chunk(&s.leaves[at], leaves[at])
			group.Columns, group.TotalByteSize = append(group.Columns, chunk), group.TotalByteSize+chunk.MetaData.TotalUncompressedSize
			leaves[at] = leafData{}
		}
	}
	if w.err != nil {
		return nil, nil, w.err
	}
	data = bytes.Join(w.pieces, nil)
	group.TotalCompressedSize = int64(len(data))
	entry, err = thrift.Marshal(protocol, &group)
	return data, entry, err
}

// shred is the reverse of assemble.
func shred(n *node, value types.Value, repeat uint8, leaves []leafData) {
	stack.Poll()
	mark := func(defined uint8) {
		for i := n.firstLeaf; i < n.lastLeaf; i++ {
			leaves[i].defined, leaves[i].repeat = append(leaves[i].defined, defined), append(leaves[i].repeat, repeat)
		}
	}
	if value.IsNull() {
		mark(n.defined - 1)
		return
	}
	if n.t.IsPrimitive() {
		mark(n.defined)
		leaves[n.firstLeaf].values.Append(value)
		return
	}
	empty := true
	for items := value.Items(); len(items) > 0; items = items[len(n.children):] {
		if n.t.Kind == types.KindMap && items[0].IsNull() {
			continue // Parquet has no NULL keys
		}
		for i, child := range n.children {
			shred(child, items[i], repeat, leaves)
		}
		empty, repeat = false, n.itemRepeat
	}
	if empty {
		mark(n.defined)
	}
}

// groupWriter writes each chunk as one page, after a dictionary if that helps.
type groupWriter struct {
	ctx    context.Context
	codec  format.CompressionCodec
	offset int64
	pieces [][]byte
	err    error
}

func (w *groupWriter) keep(data []byte, err error) []byte {
	if w.err == nil {
		w.err = err
	}
	return data
}

func (w *groupWriter) chunk(l *leaf, d leafData) format.ColumnChunk {
	start := w.offset
	meta := format.ColumnMetaData{
		Type: l.physical, Encoding: []format.Encoding{format.RLE, format.Plain}, PathInSchema: l.path, Codec: w.codec,
		NumValues: int64(len(d.defined)),
	}
	page := make([]byte, 0, 9*d.values.Len()+len(d.values.Data)+64)
	for i, levels := range [][]byte{d.repeat, d.defined} {
		if maxLevel := []uint8{l.maxRepeat, l.maxDefined}[i]; maxLevel > 0 {
			encoded := w.keep((&rle.Encoding{BitWidth: bits.Len8(maxLevel)}).EncodeLevels(nil, levels))
			page = append(binary.LittleEndian.AppendUint32(page, uint32(len(encoded))), encoded...)
		}
	}
	distinct := d.values
	var ids []int64
	var firsts []int32
	if l.physical == format.ByteArray {
		ids, firsts = columnar.Dictionary(d.values)
	}
	if len(ids) > 0 {
		distinct, meta.Encoding[1], meta.DictionaryPageOffset = vector.New(l.t), plainDictionary, w.offset
		distinct.Gather(d.values, firsts)
		w.page(&meta, appendPlain(nil, l, distinct), format.PageHeader{
			Type:                 format.DictionaryPage,
			DictionaryPageHeader: thrift.New(format.DictionaryPageHeader{NumValues: int32(len(firsts)), Encoding: plainDictionary}),
		})
		narrow := make([]int32, len(ids))
		for i, id := range ids {
			narrow[i] = int32(id)
		}
		page = append(page, w.keep(new(rle.DictionaryEncoding).EncodeInt32(nil, narrow))...)
	} else {
		page = appendPlain(page, l, d.values)
	}
	meta.DataPageOffset, meta.Statistics = w.offset, statisticsOf(l, distinct)
	meta.Statistics.NullCount = int64(len(d.defined) - d.values.Len())
	w.page(&meta, page, format.PageHeader{Type: format.DataPage, DataPageHeader: thrift.New(format.DataPageHeader{
		NumValues: int32(len(d.defined)), Encoding: meta.Encoding[1], DefinitionLevelEncoding: format.RLE,
		RepetitionLevelEncoding: format.RLE,
		Statistics:              format.Statistics{NullCount: meta.Statistics.NullCount},
	})})
	meta.TotalCompressedSize = w.offset - start
	return format.ColumnChunk{FileOffset: start, MetaData: meta}
}

func (w *groupWriter) page(meta *format.ColumnMetaData, data []byte, header format.PageHeader) {
	header.UncompressedPageSize = int32(len(data))
	if w.codec != format.Uncompressed {
		data = w.keep(codecNames[w.codec].Pack(w.ctx, data))
	}
	header.CompressedPageSize = int32(len(data))
	encoded := w.keep(thrift.Marshal(protocol, &header))
	w.pieces, w.offset = append(w.pieces, encoded, data), w.offset+int64(len(encoded)+len(data))
	meta.TotalUncompressedSize += int64(len(encoded)) + int64(header.UncompressedPageSize)
}

// maxBoundBytes keeps long strings out of the footer.
const maxBoundBytes = 1024

func statisticsOf(l *leaf, values *vector.Vector) (stats format.Statistics) {
	if l.physical == format.Int96 { // which has no defined order
		return stats
	}
	low, high := columnar.Bounds(values)
	if low.IsNull() {
		return stats
	}
	if l.physical == format.ByteArray {
		if low.Text() != "" && len(low.Text())+len(high.Text()) <= 2*maxBoundBytes {
			stats.MinValue, stats.MaxValue = []byte(low.Text()), []byte(high.Text())
		}
		return stats
	}
	if l.t.Class() == types.Floats {
		// The specification wants a zero bound to cover both zeros.
		if low.Float() == 0 {
			low = types.FloatValue(l.t, math.Copysign(0, -1))
		}
		if high.Float() == 0 {
			high = types.FloatValue(l.t, 0)
		}
	}
	stats.MinValue, stats.MaxValue = appendPlain(nil, l, vector.Of(l.t, low)), appendPlain(nil, l, vector.Of(l.t, high))
	return stats
}
