//go:build !firstmodule

package hadoop

import (
	"context"
	"encoding/binary"

	"hivelab/engine/budget"
	"hivelab/engine/serde/blockfile"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/serde/compress"
	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// A SequenceFile is a header and then records, each a key and a value. Hive passes over the key, and a row is what the
// SerDe makes of the value. Values may be compressed one by one, or keys and values in blocks.

const (
	sequenceMagic            = "SEQ\x06"
	textClass, bytesClass    = "org.apache.hadoop.io.Text", "org.apache.hadoop.io.BytesWritable"
	emptyKey                 = "\x00\x00\x00\x00"
	syncBytes, seqBlockBytes = 100 << 10, 1 << 20
	// longestShortText has a length of one byte.
	longestShortText = 127
)

func init() {
	blockfile.SequenceFile.Outliner().Serve(outlineSequence)
	blockfile.SequenceFile.Decoder().Serve(readSequence)
	blockfile.SequenceFile.Encoder().Serve(writeSequence)
}

type sequenceHeader struct {
	header
	holdsText, inBlocks bool
}

func (c *cursor) sequenceHeader() (h sequenceHeader, err error) {
	if string(c.Take(4)) != sequenceMagic {
		return h, columnar.Corrupt("it is not a SequenceFile of version 6, which Hadoop has written since 2007.")
	}
	c.text()
	class, compressed := string(c.text()), c.Byte() != 0
	h.holdsText, h.inBlocks = class == textClass, c.Byte() != 0
	if !h.holdsText && class != bytesClass && !c.Failed {
		return h, columnar.Corrupt("its values are of the Java class %.80q, and a table reads only text or bytes.", class)
	}
	if h.header, err = c.endOfHeader(compressed); err != nil {
		return h, err
	}
	return h, c.Err("SequenceFile")
}

// nextValues returns the values of a record or a block, still compressed.
func (c *cursor) nextValues(h *sequenceHeader) (count int64, values []byte) {
	c.skipSync(h.sync)
	if c.Left() == 0 {
		return 0, nil
	}
	if !h.inBlocks {
		length, keyLength := c.int32(), c.int32()
		c.Take(keyLength)
		return 1, c.Take(length - keyLength)
	}
	count = c.vint()
	if count < 0 || count > blockfile.MaxBlockBytes {
		c.Fail()
	}
	c.text() // the keys' lengths
	c.text() // the keys
	c.text() // the values' lengths, which each value repeats
	return count, c.text()
}

// shortRecords passes the uncompressed records of short text that come next, and adds where each text lies. Most files
// hold little else, and this loop makes no call.
func (c *cursor) shortRecords(h *sequenceHeader, spans []vector.Span) []vector.Span {
	const lengthBytes = 8
	data, at := c.Data, c.At
	for h.holdsText && h.codec == compress.None && !h.inBlocks && len(spans) < cap(spans) && at+lengthBytes <= len(data) {
		lengths := binary.BigEndian.Uint64(data[at:])
		value, end := at+lengthBytes+int(uint32(lengths)), at+lengthBytes+int(lengths>>32)
		if value >= end || end > len(data) || data[value] > longestShortText || value+1+int(data[value]) != end {
			break
		}
		spans = spans[:len(spans)+1]
		spans[len(spans)-1], at = vector.Span{Start: uint32(value + 1), End: uint32(end)}, end
	}
	c.At = at
	return spans
}

func outlineSequence(_ context.Context, r blockfile.OutlineRequest) (*blockfile.Outline, error) {
	c := over(r.File)
	h, err := c.sequenceHeader()
	if err != nil {
		return nil, err
	}
	outline := &blockfile.Outline{HeaderBytes: int64(c.At)}
	outline.Columns, outline.Compression = r.Table.Columns, string(h.codec)
	if len(outline.Columns) == 0 {
		outline.Columns = []types.Field{{Name: "value", Type: types.String}}
	}
	for spans := make([]vector.Span, 0, 256); c.Left() > 0; {
		count := int64(len(c.shortRecords(&h, spans)))
		if count == 0 {
			count, _ = c.nextValues(&h)
		}
		outline.AddBlock(int64(c.At), count, nil)
	}
	return outline, c.Err("SequenceFile")
}

func readSequence(ctx context.Context, r blockfile.ReadRequest) ([]*vector.Vector, error) {
	h, err := over(r.Header).sequenceHeader()
	if err != nil {
		return nil, err
	}
	var memory budget.Account
	defer memory.Close()
	records, data, c := vector.New(types.String), r.Blocks, over(r.Blocks)
	records.Spans = make([]vector.Span, 0, r.Rows)
	compressed := h.codec != compress.None
	if compressed {
		data = nil
	}
	for c.Left() > 0 {
		records.Spans = c.shortRecords(&h, records.Spans)
		count, packed := c.nextValues(&h)
		values := cursor{blockfile.Cursor{Data: r.Blocks[:c.At], At: c.At - len(packed)}}
		if compressed {
			plain, err := unpack(ctx, h.codec, packed)
			if err == nil {
				err = memory.Grow(2 * int64(len(plain)))
			}
			if err != nil {
				return nil, err
			}
			values.At, data = len(data), append(data, plain...)
			values.Data = data
		}
		for ; count > 0 && !values.Failed; count-- {
			var length int64
			if h.holdsText {
				length = values.vint()
			} else {
				length = values.int32()
			}
			start := values.At
			values.Take(length)
			records.Spans = append(records.Spans, vector.Span{Start: uint32(start), End: uint32(values.At)})
		}
		if values.Failed {
			c.Fail()
		}
	}
	isRaw := r.Table.Raw || len(r.Table.Columns) == 0
	if compressed || !isRaw {
		records.Borrow(data)
	}
	if c.Failed || isRaw {
		return []*vector.Vector{records}, c.Err("SequenceFile")
	}
	return decodeRows(records, r)
}

func decodeRows(records *vector.Vector, r blockfile.ReadRequest) ([]*vector.Vector, error) {
	row, vectors := types.Struct(r.Table.Columns...), make([]*vector.Vector, len(r.Columns))
	for i, column := range r.Columns {
		vectors[i] = vector.New(r.Table.Columns[column].Type)
	}
	for record := range int32(records.Len()) {
		c := over(records.Bytes(record))
		fields := c.items(row)
		if c.Failed {
			return nil, c.Err("LazyBinary")
		}
		for i, column := range r.Columns {
			vectors[i].Append(fields[column])
		}
	}
	return vectors, nil
}

func writeSequence(ctx context.Context, r blockfile.WriteRequest) (out []byte, err error) {
	codec := r.Compression.Codec
	inBlocks := codec != compress.None && !r.Compression.ByRecord
	if len(r.Rows) == 0 {
		class := bytesClass
		if r.Table.Raw {
			class = textClass
		}
		out = appendText(appendText([]byte(sequenceMagic), bytesClass), class)
		return appendEndOfHeader(append(out, flag(codec != compress.None), flag(inBlocks)), codec), nil
	}
	var value, fields []byte
	var block [4][]byte // the keys' lengths, the keys, the values' lengths and the values
	row, rows, synced := make([]types.Value, len(r.Rows)), int32(r.Rows[0].Len()), len(r.Before)
	out = appendSync(append(make([]byte, 0, len(r.Before)+len(r.Rows[0].Data)+16*int(rows)), r.Before...))
	for k := range rows {
		if !inBlocks && len(out)-synced >= syncBytes {
			out, synced = appendSync(out), len(out)
		}
		if text := r.Rows[0]; r.Table.Raw && codec == compress.None && len(text.Bytes(k)) <= longestShortText {
			length := len(text.Bytes(k))
			out = append(appendInt32(appendInt32(out, len(emptyKey)+1+length), len(emptyKey)), 0, 0, 0, 0, byte(length))
			out = append(out, text.Bytes(k)...)
			continue
		}
		if r.Table.Raw {
			value = appendText(value[:0], r.Rows[0].Bytes(k))
		} else {
			for i, column := range r.Rows {
				row[i] = column.Peek(k)
			}
			fields = appendFields(fields[:0], row)
			value = append(appendInt32(value[:0], len(fields)), fields...)
		}
		if inBlocks {
			block[0], block[1] = append(block[0], byte(len(emptyKey))), append(block[1], emptyKey...)
			block[2], block[3] = appendVInt(block[2], int64(len(value))), append(block[3], value...)
			if len(block[3]) >= seqBlockBytes || k == rows-1 {
				out, err = appendBlock(ctx, out, codec, &block, k < rows-1)
			}
		} else {
			var packed []byte
			packed, err = pack(ctx, codec, value)
			out = append(append(appendInt32(appendInt32(out, len(emptyKey)+len(packed)), len(emptyKey)), emptyKey...), packed...)
		}
		if err != nil {
			return nil, err
		}
	}
	return out, nil
}

// appendBlock writes a block after its sync marker, and empties it.
func appendBlock(ctx context.Context, out []byte, codec compress.Codec, block *[4][]byte, more bool) ([]byte, error) {
	out = appendVInt(out, int64(len(block[0])))
	for i, plain := range block {
		packed, err := pack(ctx, codec, plain)
		if err != nil {
			return nil, err
		}
		out, block[i] = appendText(out, packed), plain[:0]
	}
	if more {
		out = appendSync(out)
	}
	return out, nil
}
