// Package parquet maps Hive's types and batches onto Parquet. parquet-go supplies the metadata, its Thrift coding and
// every encoding of values; its row API is left out, since that would treble the download and box each value.
//
// Reader and Writer send pieces of a file to the second module, where the files marked !firstmodule do the work.
package parquet

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/serde/compress"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/vfs"
)

// A Parquet file is the magic, row groups, a footer, the footer's length, and the magic again.
const magic = "PAR1"

// Reader is a columnar.Reader of Parquet.
type Reader struct {
	content *vfs.Content
	footer  *description
}

// Open reads a file's footer.
func Open(ctx context.Context, content *vfs.Content) (*Reader, error) {
	end := content.Len() - 8
	tail := content.Slice(max(end, 0), content.Len())
	switch head := string(content.Slice(0, 4)); {
	case head == "PARE":
		return nil, columnar.Corrupt("it is encrypted Parquet, which hivelab does not support.")
	case head != magic:
		return nil, columnar.Corrupt("it is not a Parquet file.")
	case end < 4 || string(tail[4:]) != magic || int64(binary.LittleEndian.Uint32(tail)) > end-4:
		return nil, columnar.Corrupt("it starts like Parquet but has no Parquet footer, so it was probably cut short.")
	}
	start := end - int64(binary.LittleEndian.Uint32(tail))
	footer, err := describeService.Call(ctx, describeRequest{Footer: content.Slice(start, end), Offset: start})
	if err != nil {
		return nil, err
	}
	return &Reader{content, footer}, nil
}

// Layout implements columnar.Reader.
func (r *Reader) Layout() *columnar.Layout { return &r.footer.Layout }

// Read implements columnar.Reader.
func (r *Reader) Read(ctx context.Context, stripe int, columns []int) (vectors []*vector.Vector, err error) {
	group := r.footer.Stripes[stripe]
	var memory budget.Account
	defer memory.Close()
	const bytesPerRow, bytesPerCall = 24, 1 << 20
	request := readRequest{Group: r.footer.Groups[stripe]}
	var size int64
	for i, column := range columns {
		start, length := r.footer.Starts[stripe][column], group.Columns[column].Bytes
		if err := memory.Grow(group.Rows*bytesPerRow + length); err != nil {
			return nil, err
		}
		request.Columns = append(request.Columns, int64(column))
		request.Chunks = append(request.Chunks, r.content.Slice(start, start+length))
		// A call cannot be cancelled, so large columns go one at a time.
		size += length + group.Rows
		if size < bytesPerCall && i < len(columns)-1 {
			continue
		}
		read, err := readService.Call(ctx, request)
		if err == nil {
			err = budget.Tick(ctx)
		}
		if err != nil {
			return nil, err
		}
		vectors, size = append(vectors, read...), 0
		request.Columns, request.Chunks = nil, nil
	}
	return vectors, nil
}

// Writer is a columnar.Writer of Parquet.
type Writer struct {
	columns []types.Field
	codec   compress.Codec
	size    int64
	chunks  [][]byte
	groups  [][]byte
}

// NewWriter returns an empty file, which may be copied to make more. compression is a value
// of the property parquet.compression.
func NewWriter(columns []types.Field, compression string) (Writer, error) {
	codec, ok := map[string]compress.Codec{
		"UNCOMPRESSED": compress.None, "SNAPPY": compress.Snappy, "GZIP": compress.Gzip, "ZSTD": compress.Zstandard,
		"LZ4_RAW": compress.LZ4,
	}[strings.ToUpper(compression)]
	if !ok {
		return Writer{}, fmt.Errorf("`parquet.compression` must be UNCOMPRESSED, SNAPPY, GZIP, ZSTD or LZ4_RAW, not `%s`.", compression)
	}
	return Writer{columns: columns, codec: codec, size: int64(len(magic))}, nil
}

// WriteStripe implements columnar.Writer.
func (w *Writer) WriteStripe(ctx context.Context, columns []*vector.Vector) (int, error) {
	group, err := writeService.Call(ctx, writeRequest{Columns: w.columns, Vectors: columns, Codec: w.codec, Offset: w.size})
	if err != nil {
		return 0, err
	}
	w.chunks, w.groups = append(w.chunks, group.Data), append(w.groups, group.Metadata)
	w.size += int64(len(group.Data))
	return len(group.Data), nil
}

// Finish implements columnar.Writer.
func (w *Writer) Finish(ctx context.Context) (*vfs.Content, error) {
	footer, err := finishService.Call(ctx, finishRequest{Columns: w.columns, Groups: w.groups})
	if err != nil {
		return nil, err
	}
	tail := append(binary.LittleEndian.AppendUint32(footer, uint32(len(footer))), magic...)
	return vfs.NewContent(slices.Concat([][]byte{[]byte(magic)}, w.chunks, [][]byte{tail})...), nil
}
