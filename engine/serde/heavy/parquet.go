package heavy

import (
	"context"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/serde/heavy/wire"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/vfs"
)

// A Parquet file is the magic, row groups, a footer, the footer's length, and the magic again.
const parquetMagic = "PAR1"

// ParquetReader is a columnar.Reader that sends the codecs only the bytes that they need.
type ParquetReader struct {
	content *vfs.Content
	footer  *wire.ParquetFooter
}

// OpenParquet reads a file's footer.
func OpenParquet(ctx context.Context, content *vfs.Content) (*ParquetReader, error) {
	end := content.Len() - 8
	tail := content.Slice(max(end, 0), content.Len())
	switch head := string(content.Slice(0, 4)); {
	case head == "PARE":
		return nil, columnar.Corrupt("it is encrypted Parquet, which hivelab does not support.")
	case head != parquetMagic:
		return nil, columnar.Corrupt("it is not a Parquet file.")
	case end < 4 || string(tail[4:]) != parquetMagic || int64(binary.LittleEndian.Uint32(tail)) > end-4:
		return nil, columnar.Corrupt("it starts like Parquet but has no Parquet footer, so it was probably cut short.")
	}
	start := end - int64(binary.LittleEndian.Uint32(tail))
	reply, err := Call(ctx, &wire.Message{Op: wire.DescribeParquet, Numbers: []int64{start}, Blobs: [][]byte{content.Slice(start, end)}})
	if err != nil {
		return nil, err
	}
	return &ParquetReader{content, reply.ParquetFooter()}, nil
}

// Layout implements columnar.Reader.
func (r *ParquetReader) Layout() *columnar.Layout { return &r.footer.Layout }

// Read implements columnar.Reader.
func (r *ParquetReader) Read(ctx context.Context, stripe int, columns []int) (vectors []*vector.Vector, err error) {
	group := r.footer.Stripes[stripe]
	var memory budget.Account
	defer memory.Close()
	const bytesPerRow, bytesPerCall = 24, 1 << 20
	request := &wire.Message{Op: wire.ReadParquet, Blobs: [][]byte{r.footer.Groups[stripe]}}
	var size int64
	for i, column := range columns {
		start, length := r.footer.Starts[stripe][column], group.Columns[column].Bytes
		if err := memory.Grow(group.Rows*bytesPerRow + length); err != nil {
			return nil, err
		}
		request.Numbers, request.Blobs = append(request.Numbers, int64(column)), append(request.Blobs, r.content.Slice(start, start+length))
		// A call cannot be cancelled, so large columns go one at a time.
		if size += length + group.Rows; size < bytesPerCall && i < len(columns)-1 {
			continue
		}
		reply, err := Call(ctx, request)
		if err == nil {
			err = budget.Tick(ctx)
		}
		if err != nil {
			return nil, err
		}
		vectors, size = append(vectors, reply.Vectors...), 0
		request.Numbers, request.Blobs = nil, request.Blobs[:1]
	}
	return vectors, nil
}

// ParquetWriter is a columnar.Writer of Parquet.
type ParquetWriter struct {
	schema types.Type
	codec  string
	size   int64
	chunks [][]byte
	groups [][]byte
}

// NewParquetWriter returns an empty file, which may be copied to make more. compression is a value
// of the property parquet.compression.
func NewParquetWriter(columns []types.Field, compression string) (ParquetWriter, error) {
	codec, ok := map[string]string{
		"UNCOMPRESSED": "", "SNAPPY": wire.Snappy, "GZIP": wire.Gzip, "ZSTD": wire.Zstandard, "LZ4_RAW": wire.LZ4,
	}[strings.ToUpper(compression)]
	if !ok {
		return ParquetWriter{}, fmt.Errorf("`parquet.compression` must be UNCOMPRESSED, SNAPPY, GZIP, ZSTD or LZ4_RAW, not `%s`.", compression)
	}
	return ParquetWriter{schema: types.Struct(columns...), codec: codec, size: int64(len(parquetMagic))}, nil
}

// WriteStripe implements columnar.Writer.
func (w *ParquetWriter) WriteStripe(ctx context.Context, columns []*vector.Vector) error {
	reply, err := Call(ctx, &wire.Message{Op: wire.WriteParquet, Name: w.codec, Type: w.schema, Numbers: []int64{w.size}, Vectors: columns})
	if err != nil {
		return err
	}
	w.chunks, w.groups, w.size = append(w.chunks, reply.Blobs[0]), append(w.groups, reply.Blobs[1]), w.size+int64(len(reply.Blobs[0]))
	return nil
}

// Finish implements columnar.Writer.
func (w *ParquetWriter) Finish(ctx context.Context) (*vfs.Content, error) {
	reply, err := Call(ctx, &wire.Message{Op: wire.FinishParquet, Type: w.schema, Blobs: w.groups})
	if err != nil {
		return nil, err
	}
	tail := append(binary.LittleEndian.AppendUint32(reply.Blobs[0], uint32(len(reply.Blobs[0]))), parquetMagic...)
	return vfs.NewContent(slices.Concat([][]byte{[]byte(parquetMagic)}, w.chunks, [][]byte{tail})...), nil
}
