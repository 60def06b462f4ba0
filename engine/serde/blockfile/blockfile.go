// Package blockfile reads and writes the formats whose files are a header and then blocks of rows: Avro, SequenceFile
// and RCFile. It only sends pieces of files to the second module, where each format serves them; see Format.
package blockfile

import (
	"context"

	"hivelab/engine/budget"
	"hivelab/engine/ondemand"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/serde/compress"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/vfs"
)

// Table is what a format is told about the rows.
type Table struct {
	// Columns is nil for a file that no table describes.
	Columns []types.Field
	// Raw leaves the SerDe's work to the caller: each value is the bytes that the file holds, as a string.
	Raw bool
	// Schema is an Avro table's own, if it has one.
	Schema string
	// ComparesNamespaces counts the namespace of an Avro enum or fixed type as part of its name.
	ComparesNamespaces bool
}

// Compression is how to compress a new file.
type Compression struct {
	Codec compress.Codec
	// ByRecord compresses each row of a SequenceFile alone.
	ByRecord bool
}

// Outline is what a file holds. A stripe is a run of whole blocks.
type Outline struct {
	columnar.Layout
	// Starts has the offset of each stripe.
	Starts []int64
	// HeaderBytes is where the first block starts.
	HeaderBytes int64
}

// stripeBytes and stripeRows end a stripe at the next block.
const stripeBytes, stripeRows = 1 << 20, 1 << 16

// AddBlock counts a block that ends at an offset. sizes has each column's bytes, or is nil if they lie mixed.
func (o *Outline) AddBlock(end, rows int64, sizes []int64) {
	last, start := len(o.Stripes)-1, o.HeaderBytes
	if last >= 0 {
		start = o.Starts[last] + o.Stripes[last].Bytes
	}
	if last < 0 || o.Stripes[last].Bytes >= stripeBytes || o.Stripes[last].Rows >= stripeRows {
		o.Starts = append(o.Starts, start)
		o.Stripes = append(o.Stripes, columnar.Stripe{Columns: make([]columnar.Chunk, len(o.Columns))})
		last++
	}
	stripe := &o.Stripes[last]
	stripe.Rows += rows
	stripe.Bytes += end - start
	for i, size := range sizes[:min(len(sizes), len(stripe.Columns))] {
		stripe.Columns[i].Bytes += size
	}
}

// The requests.
type (
	OutlineRequest struct {
		Table Table
		File  []byte
	}
	ReadRequest struct {
		Table          Table
		Header, Blocks []byte
		Columns        []int
		// Rows is how many the outline counted in the blocks.
		Rows int64
	}
	// WriteRequest asks for the header if Rows is nil, and otherwise for blocks.
	WriteRequest struct {
		Table       Table
		Compression Compression
		Rows        []*vector.Vector
		// Before starts the reply, so that a file of one stripe lies in one piece and is read without joining.
		Before []byte
	}
)

// Format names a format's services.
type Format string

// The formats.
const Avro, SequenceFile, RCFile Format = "avro", "sequencefile", "rcfile"

// OldRCMagic starts the RCFiles of Hive before 0.9, which have a SequenceFile's header.
const OldRCMagic = "SEQ\x06\x2dorg.apache.hadoop.hive.ql.io.RCFile$KeyBuffer"

// Outliner is the service that finds a file's blocks.
func (f Format) Outliner() ondemand.Service[OutlineRequest, *Outline] {
	return ondemand.Service[OutlineRequest, *Outline](f + ".outline")
}

// Decoder is the service that reads blocks. Strings that come back without Data lie in the request's Blocks.
func (f Format) Decoder() ondemand.Service[ReadRequest, []*vector.Vector] {
	return ondemand.Service[ReadRequest, []*vector.Vector](f + ".read")
}

// Encoder is the service that writes them.
func (f Format) Encoder() ondemand.Service[WriteRequest, []byte] {
	return ondemand.Service[WriteRequest, []byte](f + ".write")
}

// Column is a column of an Avro schema.
type Column struct {
	types.Field
	Comment string
}

// Joined is RCFiles made one, and the indexes of those that could not join it.
type Joined struct {
	File []byte
	Left []int
}

// The services that only one format has.
const (
	AvroColumns ondemand.Service[Table, []Column]  = "avro.columns"
	JoinRCFiles ondemand.Service[[][]byte, Joined] = "rcfile.join"
)

// Reader is a columnar.Reader of such a file.
type Reader struct {
	format  Format
	table   Table
	content *vfs.Content
	outline *Outline
}

// Open finds a file's blocks.
func (f Format) Open(ctx context.Context, table Table, content *vfs.Content) (*Reader, error) {
	var memory budget.Account
	defer memory.Close()
	if err := memory.Grow(2 * content.Len()); err != nil {
		return nil, err
	}
	outline, err := f.Outliner().Call(ctx, OutlineRequest{table, content.Bytes()})
	return &Reader{f, table, content, outline}, err
}

// Layout implements columnar.Reader.
func (r *Reader) Layout() *columnar.Layout { return &r.outline.Layout }

// Read implements columnar.Reader.
func (r *Reader) Read(ctx context.Context, index int, columns []int) ([]*vector.Vector, error) {
	start, stripe := r.outline.Starts[index], r.outline.Stripes[index]
	var memory budget.Account
	defer memory.Close()
	const bytesPerValue = 24
	if err := memory.Grow(stripe.Rows*int64(max(len(columns), 1))*bytesPerValue + 2*stripe.Bytes); err != nil {
		return nil, err
	}
	header, blocks := r.content.Slice(0, r.outline.HeaderBytes), r.content.Slice(start, start+stripe.Bytes)
	vectors, err := r.format.Decoder().Call(ctx, ReadRequest{r.table, header, blocks, columns, stripe.Rows})
	if err != nil {
		return nil, err
	}
	for _, v := range vectors {
		if len(v.Spans) > 0 && len(v.Data) == 0 {
			v.Borrow(blocks)
		}
	}
	return vectors, nil
}

// Writer is a columnar.Writer of such a file. An empty one may be copied to make more.
type Writer struct {
	Format      Format
	Table       Table
	Compression Compression

	chunks [][]byte
}

// WriteStripe implements columnar.Writer.
func (w *Writer) WriteStripe(ctx context.Context, columns []*vector.Vector) (_ int, err error) {
	request := WriteRequest{Table: w.Table, Compression: w.Compression}
	if len(w.chunks) == 0 && columns != nil {
		if request.Before, err = w.Format.Encoder().Call(ctx, request); err != nil {
			return 0, err
		}
	}
	request.Rows = columns
	blocks, err := w.Format.Encoder().Call(ctx, request)
	w.chunks = append(w.chunks, blocks)
	return len(blocks), err
}

// Finish implements columnar.Writer.
func (w *Writer) Finish(ctx context.Context) (_ *vfs.Content, err error) {
	if len(w.chunks) == 0 {
		_, err = w.WriteStripe(ctx, nil)
	}
	return vfs.NewContent(w.chunks...), err
}
