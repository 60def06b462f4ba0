package serde

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hivelab/engine/serde/blockfile"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/serde/compress"
	"hivelab/engine/serde/text"
	"hivelab/engine/setting"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/diag"
	"hivelab/vfs"

	// These serve package blockfile, and are empty in the first module.
	_ "hivelab/engine/serde/avro"
	_ "hivelab/engine/serde/hadoop"
)

// The table properties that give an Avro table its schema, as JSON or as the path of a file.
const AvroSchemaLiteral, AvroSchemaURL = "avro.schema.literal", "avro.schema.url"

// blockBytes is Hive's size for a group of an RCFile, and keeps each call to the second module short.
const blockBytes = 4 << 20

// AvroColumns checks a schema, or without one the declared columns, and returns the columns that Hive reports.
func AvroColumns(ctx context.Context, schema string, declared []types.Field) ([]blockfile.Column, error) {
	columns, err := blockfile.AvroColumns.Call(ctx, blockfile.Table{Columns: declared, Schema: schema})
	if err != nil && diag.As(err) == nil && ctx.Err() == nil {
		return nil, diag.Errorf(KindBadProperty, diag.Span{}, "This is not a schema that an Avro table can have: %v.", err)
	}
	return columns, err
}

func (f *Format) blockTable() blockfile.Table {
	table := blockfile.Table{Columns: f.Columns, Raw: f.lines != nil, Schema: f.properties[AvroSchemaLiteral]}
	if f.discovered {
		table.Columns = nil
	} else {
		table.ComparesNamespaces = f.rules.ComparesAvroNamespaces
	}
	return table
}

func openBlocks(format blockfile.Format) func(context.Context, *Format, *vfs.Content) (columnar.Reader, error) {
	return func(ctx context.Context, f *Format, content *vfs.Content) (columnar.Reader, error) {
		reader, err := format.Open(ctx, f.blockTable(), content)
		if f.lines == nil || f.discovered {
			return reader, err
		}
		return textInBlocks{reader, f}, err
	}
}

// textInBlocks puts a text SerDe over the records of a SequenceFile, or the cells of an RCFile.
type textInBlocks struct {
	*blockfile.Reader
	format *Format
}

func (r textInBlocks) Read(ctx context.Context, stripe int, columns []int) ([]*vector.Vector, error) {
	raw, err := r.Reader.Read(ctx, stripe, columns)
	if err != nil {
		return nil, err
	}
	if !r.format.File.ByColumn {
		return text.DecodeRecords(ctx, r.format.lines, raw[0], columns)
	}
	for i, cells := range raw {
		raw[i] = r.format.lines.(*text.Delimited).DecodeCells(cells, r.format.Columns[columns[i]].Type)
	}
	return raw, nil
}

// textIntoBlocks is the reverse.
type textIntoBlocks struct {
	blockfile.Writer
	format  *Format
	encoder text.Encoder
}

func (w *textIntoBlocks) WriteStripe(ctx context.Context, columns []*vector.Vector) (int, error) {
	if !w.format.File.ByColumn {
		return w.Writer.WriteStripe(ctx, []*vector.Vector{text.EncodeRecords(w.encoder, columns)})
	}
	cells := make([]*vector.Vector, len(columns))
	for i, column := range columns {
		cells[i] = w.format.lines.(*text.Delimited).EncodeCells(column)
	}
	return w.Writer.WriteStripe(ctx, cells)
}

func blockStripes(format blockfile.Format) func(*Writer) (stripeOptions, error) {
	return func(w *Writer) (options stripeOptions, err error) {
		blank := blockfile.Writer{Format: format, Table: w.format.blockTable()}
		if blank.Compression, err = w.blockCompression(); err != nil {
			return options, err
		}
		options = stripeOptions{maxRows: maxStripeRows, maxBytes: blockBytes, checkRows: 1000}
		options.newWriter = func() columnar.Writer { return new(blank) }
		if w.format.lines == nil {
			return options, nil
		}
		encoder, err := w.format.newEncoder()
		options.newWriter = func() columnar.Writer { return &textIntoBlocks{blank, w.format, encoder} }
		return options, err
	}
}

func (w *Writer) blockCompression() (blockfile.Compression, error) {
	none := blockfile.Compression{Codec: compress.None}
	if w.format.File.Kind != Avro {
		codec, err := w.outputCodec()
		if codec == nil {
			return none, err
		}
		by := strings.ToUpper(w.setting("RECORD", setting.CompressionType, setting.OldCompressionType))
		if by == "NONE" && w.format.File.Kind == SequenceFile {
			return none, nil
		}
		return blockfile.Compression{Codec: codec.name, ByRecord: by != "BLOCK"}, nil
	}
	if !strings.EqualFold(w.setting("", setting.CompressOutput), "true") {
		return none, nil
	}
	name := w.option("deflate", setting.AvroCodec)
	at := slices.Index([]string{"null", "deflate", "snappy", "zstandard"}, name)
	if at < 0 {
		return none, fmt.Errorf("`%s` must be null, deflate, snappy or zstandard, not `%s`.", setting.AvroCodec, name)
	}
	return blockfile.Compression{Codec: []compress.Codec{compress.None, compress.Deflate, compress.Snappy, compress.Zstandard}[at]}, nil
}

func concatenateRC(ctx context.Context, _ *Format, _ []string, files []*vfs.Content) (*vfs.Content, []int, error) {
	if len(files) == 0 {
		return nil, nil, nil
	}
	contents := make([][]byte, len(files))
	for i, file := range files {
		contents[i] = file.Bytes()
	}
	joined, err := blockfile.JoinRCFiles.Call(ctx, contents)
	return vfs.NewContent(joined.File), joined.Left, err
}
