//go:build !firstmodule

package avro

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"hash/crc32"

	"github.com/twmb/avro"

	"hivelab/engine/serde/blockfile"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/serde/compress"
	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// A file is the magic, a map with its schema and codec, and a sync marker. Each block is its number of rows, their
// bytes, and the marker again.

const (
	magic     = "Obj\x01"
	blockRows = 4096
)

type avroField = avro.SchemaField

var nothing = &node{SchemaNode: &avro.SchemaNode{Type: "null"}}

var codecs = map[string]compress.Codec{
	"null": compress.None, "deflate": compress.Deflate, "snappy": compress.Snappy, "bzip2": compress.Bzip2, "zstandard": compress.Zstandard,
	"xz": compress.XZ,
}

func init() {
	blockfile.Avro.Outliner().Serve(outline)
	blockfile.Avro.Decoder().Serve(read)
	blockfile.Avro.Encoder().Serve(write)
	blockfile.AvroColumns.Serve(columnsOf)
}

type header struct {
	metadata map[string]string
	row      *node
	codec    compress.Codec
	sync     []byte
}

func (d *decoder) header() (h header, err error) {
	if string(d.Take(4)) != magic {
		return h, columnar.Corrupt("it is not an Avro file.")
	}
	h.metadata = map[string]string{}
	d.eachItem(func() {
		name := string(d.bytes())
		h.metadata[name] = string(d.bytes())
	})
	h.sync = d.Take(int64(len(blockfile.Sync)))
	if d.Failed {
		return h, d.Err("Avro")
	}
	codec := cmp.Or(h.metadata["avro.codec"], "null")
	h.codec = codecs[codec]
	if h.codec == "" {
		return h, columnar.Corrupt("it is compressed with %.40q, which hivelab does not support.", codec)
	}
	if h.row, err = parse(h.metadata["avro.schema"], true); err != nil {
		return h, columnar.Corrupt("its Avro schema cannot be used: %v.", err)
	}
	return h, nil
}

func (d *decoder) block(h header) (rows int64, packed []byte) {
	rows, packed = d.long(), d.bytes()
	if rows < 0 || rows > blockfile.MaxBlockBytes || !bytes.Equal(d.Take(int64(len(h.sync))), h.sync) {
		d.Fail()
		return 0, nil
	}
	return rows, packed
}

func outline(_ context.Context, r blockfile.OutlineRequest) (*blockfile.Outline, error) {
	d := decoder{Cursor: blockfile.Cursor{Data: r.File}}
	defer d.memory.Close()
	h, err := d.header()
	if err != nil {
		return nil, err
	}
	found := &blockfile.Outline{HeaderBytes: int64(d.At)}
	found.Columns, found.Compression, found.Schema = r.Table.Columns, string(h.codec), h.metadata["avro.schema"]
	if len(found.Columns) == 0 {
		found.Columns, found.Logical = h.row.hive.Fields(), h.row.logicalFields()
	}
	for d.Left() > 0 {
		rows, _ := d.block(h)
		found.AddBlock(int64(d.At), rows, nil)
	}
	return found, d.Err("Avro")
}

func read(ctx context.Context, r blockfile.ReadRequest) ([]*vector.Vector, error) {
	d := decoder{Cursor: blockfile.Cursor{Data: r.Header}, matches: map[[2]*node][]int{}, namespaces: r.Table.ComparesNamespaces}
	defer d.memory.Close()
	h, err := d.header()
	if err != nil {
		return nil, err
	}
	wanted := h.row
	if len(r.Table.Columns) > 0 {
		if wanted, err = rowOf(r.Table); err != nil {
			return nil, err
		}
	}
	if zone := h.metadata["writer.time.zone"]; zone != "" && zone != "UTC" && zone != "Etc/UTC" {
		if d.zone, err = types.LoadZone(zone); err != nil {
			return nil, columnar.Corrupt("its timestamps are in the unknown time zone %.40q.", zone)
		}
	}
	d.julian = h.metadata["writer.proleptic"] != "true"
	vectors := make([]*vector.Vector, len(r.Columns))
	for i, column := range r.Columns {
		vectors[i] = vector.New(wanted.parts[column].hive)
	}
	steps, defaults := d.planSteps(h.row, wanted, r.Columns, vectors)
	var first int32
	for blocks := (decoder{Cursor: blockfile.Cursor{Data: r.Blocks}}); blocks.Left() > 0 && !d.Failed; {
		rows, packed := blocks.block(h)
		if d.Data, err = unpack(ctx, h.codec, packed); err == nil {
			err = d.memory.Grow(int64(len(d.Data)))
		}
		if err != nil {
			return nil, err
		}
		for i, column := range r.Columns {
			vectors[i].Extend(int(rows))
			for row := first; defaults[column].Type != types.Void && row < first+int32(rows); row++ {
				vectors[i].Set(row, defaults[column])
			}
		}
		d.At = 0
		d.rows(steps, first, int32(rows))
		first += int32(rows)
		if d.Left() > 0 { // the block's count is too low, and rows would be lost
			d.Fail()
		}
	}
	return vectors, cmp.Or(d.err, d.Err("Avro"))
}

func unpack(ctx context.Context, codec compress.Codec, packed []byte) ([]byte, error) {
	if codec == compress.None {
		return packed, nil
	}
	if codec != compress.Snappy {
		return codec.Unpack(ctx, packed, blockfile.MaxBlockBytes)
	}
	plain, err := codec.Unpack(ctx, packed[:max(len(packed)-4, 0)], blockfile.MaxBlockBytes)
	if err == nil && binary.BigEndian.Uint32(packed[len(packed)-4:]) != crc32.ChecksumIEEE(plain) {
		err = codec.Damaged()
	}
	return plain, err
}

func write(ctx context.Context, r blockfile.WriteRequest) ([]byte, error) {
	schema, err := schemaOf(r.Table)
	if err != nil {
		return nil, err
	}
	codec, file := r.Compression.Codec, encoder{}
	if len(r.Rows) == 0 {
		file.out = []byte(magic)
		file.long(2)
		file.text("avro.schema")
		file.text(schema)
		file.text("avro.codec")
		for name, known := range codecs {
			if known == codec {
				file.text(name)
			}
		}
		file.long(0)
		return append(file.out, blockfile.Sync...), nil
	}
	row, err := parse(schema, false)
	if err != nil {
		return nil, err
	}
	var block encoder
	// A guess at the whole, which spares most of the growing.
	bytes := 0
	for _, column := range r.Rows {
		bytes += len(column.Data) + 4*column.Len()
	}
	file.out = append(make([]byte, 0, len(r.Before)+bytes), r.Before...)
	block.out = make([]byte, 0, bytes/max(r.Rows[0].Len()/blockRows, 1))
	for from, rows := int32(0), int32(r.Rows[0].Len()); from < rows; from += blockRows {
		to := min(from+blockRows, rows)
		block.out = block.out[:0]
		block.rows(row, r.Rows, from, to)
		packed := block.out
		if codec != compress.None {
			packed, err = codec.Pack(ctx, block.out)
		}
		if codec == compress.Snappy {
			packed = binary.BigEndian.AppendUint32(packed, crc32.ChecksumIEEE(block.out))
		}
		if err != nil || block.err != nil {
			return nil, cmp.Or(block.err, err)
		}
		file.long(int64(to - from))
		file.text(types.View(packed))
		file.out = append(file.out, blockfile.Sync...)
	}
	return file.out, nil
}
