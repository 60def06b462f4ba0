package serde

import (
	"cmp"
	"context"
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/serde/text"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
	"hivelab/vfs"
)

// ScanOptions says what a Scanner reads.
type ScanOptions struct {
	// Columns are indexes into Format.Columns. With none, batches only count rows.
	Columns []int
	// Offsets adds a last, bigint column: where in the file the row's line, or its stripe, starts.
	Offsets bool
	// Predicates let stripes be skipped. The rows returned may still fail them.
	Predicates []columnar.Predicate
	// BatchSize is the most rows in a batch; 0 means vector.BatchSize.
	BatchSize int
	// Copies says that the rows are for an insert, which codes no column, and whose text is not cached past mostKeptBytes.
	Copies bool
}

// mostKeptBytes is how much a copying scan decodes into new memory, which in wasm costs more than the decoding.
const mostKeptBytes = 64 << 20

// ScanStats is how much of one file a scan reads.
type ScanStats struct {
	BytesRead            int64
	Stripes, StripesRead int // 0 for text
}

// Scanner reads files of one format, one after another.
type Scanner struct {
	format  *Format
	options ScanOptions
	id      *scanID

	name    string
	file    *file
	pending []int // the parts yet to be read
	whole   []*vector.Vector
	before  int64 // the rows of a binary file that come before whole
	rows    int   // in whole
	done    int   // of rows
	batch   vector.Batch
	piece   piece

	keptBytes int64
	reused    []*vector.Vector

	coder  distinct.Coder
	varied []int // the columns that coding has failed on
}

// Scan returns a scanner with no file open.
func (f *Format) Scan(options ScanOptions) *Scanner {
	options.BatchSize = cmp.Or(options.BatchSize, vector.BatchSize)
	width := len(options.Columns)
	if options.Offsets {
		width++
	}
	s := &Scanner{format: f, options: options, id: new(scanID), whole: make([]*vector.Vector, width)}
	s.batch.Columns = make([]*vector.Vector, width)
	return s
}

// Open moves to the start of a file, and tells how much of it will be read. name is for messages,
// and its ending says whether text is compressed.
func (s *Scanner) Open(ctx context.Context, name string, content *vfs.Content) (stats ScanStats, err error) {
	s.name, s.pending, s.rows, s.done = name, nil, 0, 0
	s.piece = piece{}
	if content.Len() == 0 {
		return stats, nil
	}
	if s.file, err = s.format.open(ctx, name, content, s.id); err != nil {
		return stats, err
	}
	if striped := s.file.striped; striped != nil {
		s.pending, stats = striped.plan(s.format, s.options)
		return stats, nil
	}
	s.pending = make([]int, len(s.file.parts))
	for i := range s.pending {
		s.pending[i] = i
	}
	return ScanStats{BytesRead: content.Len()}, nil
}

// Next returns the next rows of the open file, or nil at its end. The batch is the scanner's and
// is valid until the next call; its vectors are read-only.
func (s *Scanner) Next(ctx context.Context) (*vector.Batch, error) {
	for s.done == s.rows {
		if len(s.pending) == 0 {
			return nil, nil
		}
		if err := s.readPart(ctx, s.pending[0]); err != nil {
			return nil, inFile(s.name, err)
		}
		s.pending = s.pending[1:]
	}
	from := s.done
	s.done = min(from+s.options.BatchSize, s.rows)
	s.batch.Len, s.batch.Selected, s.batch.Columns = s.done-from, nil, append(s.batch.Columns[:0], s.whole...)
	if s.batch.Len < s.rows {
		for i, column := range s.whole {
			s.batch.Columns[i] = column.Slice(from, s.done)
		}
	}
	return &s.batch, nil
}

// Line is the number, from 0, that the last batch's first row has in a binary file.
func (s *Scanner) Line() int64 { return s.before + int64(s.done-s.batch.Len) }

func (s *Scanner) readPart(ctx context.Context, index int) error {
	if err := budget.Tick(ctx); err != nil {
		return err
	}
	columns, vectors := s.options.Columns, s.whole
	if len(columns) == 0 && len(s.format.Columns) > 0 && s.format.serDe.checksEveryLine {
		columns, vectors = []int{0}, make([]*vector.Vector, 1)
	}
	code := s.code
	if s.options.Copies {
		code = nil
	}
	if delimited, is := s.format.lines.(*text.Delimited); is && s.file.striped == nil && s.keptBytes > mostKeptBytes {
		s.reused = s.file.readPassing(delimited, index, columns, s.reused)
		copy(vectors, s.reused)
	} else if err := s.file.read(ctx, index, columns, vectors, code); err != nil {
		return err
	}
	s.rows, s.done = s.file.rows(index), 0
	if s.options.Copies {
		s.keptBytes += int64(8 * s.rows * len(columns))
	}
	s.trimToPiece(index)
	if striped := s.file.striped; striped != nil {
		s.before = striped.rowsBefore[index]
	}
	if s.options.Offsets {
		s.whole[len(s.whole)-1] = s.file.offsets(index)
	}
	return nil
}

// code works on a copy, as others may be reading the column.
func (s *Scanner) code(column int, plain *vector.Vector) *vector.Vector {
	const fewestRows, rowsPerValue = 32, 4
	if plain.Len() < fewestRows || len(plain.Spans)+len(plain.Wides) == 0 || slices.Contains(s.varied, column) {
		return nil
	}
	v := plain.Slice(0, plain.Len())
	if v.AddNarrow() || len(v.Spans) > 0 && s.coder.Encode(v, v.Len()/rowsPerValue) {
		return v
	}
	s.varied = append(s.varied, column)
	return nil
}

func (f *file) offsets(index int) *vector.Vector {
	if f.striped != nil {
		var offset int64
		for _, stripe := range f.striped.layout.Stripes[:index] {
			offset += stripe.Bytes
		}
		return vector.Constant(types.IntValue(types.BigInt, offset))
	}
	offsets, block := vector.New(types.BigInt), f.blocks[index]
	for _, line := range text.Lines(block.Data) {
		offsets.AppendInt(block.Offset + int64(line.Start))
	}
	return offsets
}
