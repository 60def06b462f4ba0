package orc

import (
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"hivelab/engine/serde/compress"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/vfs"
)

// Writer is a columnar.Writer of ORC. It writes no row index, which readers do without.
type Writer struct {
	file
	chunks   [][]byte
	ofEvents bool
}

// NewWriter returns an empty file, which may be copied to make more. compression is a value of
// the property orc.compress.
func NewWriter(columns []types.Field, compression string) (Writer, error) {
	codec, ok := map[string]compress.Codec{
		"NONE": compress.None, "ZLIB": compress.Deflate, "SNAPPY": compress.Snappy, "ZSTD": compress.Zstandard, "LZ4": compress.LZ4,
	}[strings.ToUpper(compression)]
	if !ok {
		return Writer{}, fmt.Errorf("`orc.compress` must be NONE, ZLIB, SNAPPY, ZSTD or LZ4, not `%s`.", compression)
	}
	root, err := newColumn(types.Struct(columns...), 0)
	blank := file{Root: root, Framing: framing{codec, ownBlockSize}, Calendar: prolepticCalendar, WriterVersion: ownWriterVersion}
	return Writer{file: blank}, err
}

// WriteStripe implements columnar.Writer.
func (w *Writer) WriteStripe(ctx context.Context, columns []*vector.Vector) (int, error) {
	written, err := writeService.Call(ctx, writeRequest{File: w.withoutStripes(), Vectors: columns, OfEvents: w.ofEvents})
	w.add(written)
	return len(written.Data), err
}

func (w *Writer) add(written writtenStripe) {
	written.Stripe.Offset = w.contentEnd()
	w.Stripes, w.chunks = append(w.Stripes, written.Stripe), append(w.chunks, written.Data)
}

// Finish implements columnar.Writer.
func (w *Writer) Finish(ctx context.Context) (*vfs.Content, error) {
	tail, err := finishService.Call(ctx, finishRequest{File: w.file, OfEvents: w.ofEvents})
	return vfs.NewContent(slices.Concat([][]byte{[]byte(magic)}, w.chunks, [][]byte{tail})...), err
}

// Concatenate joins files by copying their stripes. A file that differs from the first joinable
// one in columns or compression, or that has no statistics, stays out, and its index is in left.
// With nothing to join, merged is nil.
func Concatenate(ctx context.Context, files []*Reader) (merged *vfs.Content, left []int, err error) {
	var w *Writer
	for i, r := range files {
		joinable := !slices.ContainsFunc(r.Stripes, func(s stripe) bool { return s.Statistics == nil })
		r.Root.each(func(c *column) { joinable = joinable && c.Type != types.Void })
		if joinable && w == nil {
			w = &Writer{file: r.withoutStripes()}
		}
		if !joinable || r.Framing != w.Framing || r.Calendar != w.Calendar || !reflect.DeepEqual(r.Root, w.Root) {
			left = append(left, i)
			continue
		}
		w.WriterVersion = min(w.WriterVersion, r.WriterVersion)
		for _, s := range r.Stripes {
			w.add(writtenStripe{s, r.content.Slice(int64(s.Offset), int64(s.end()))})
		}
	}
	if w != nil {
		merged, err = w.Finish(ctx)
	}
	return merged, left, err
}
