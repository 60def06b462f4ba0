package serde

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"hivelab/engine/budget"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/setting"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

const (
	// maxStripeRows keeps each step short enough to cancel, and the rows held back few.
	maxStripeRows = 250_000
	// maxStripeBytes is ORC's default stripe size, here before compression.
	maxStripeBytes = 64 << 20
	// stagedRows and stagedBytes bound what waits to be sorted into files.
	stagedRows, stagedBytes = 1 << 17, 16 << 20
	// runRows for each file is enough to stage, and keeps the stage in the processor's cache while files are few.
	runRows = 80
	// shortRunRows for each file make a batch cheaper to spread as it is than to stage.
	shortRunRows = 24
)

// stripeOptions is how a format wants its stripes.
type stripeOptions struct {
	newWriter func() columnar.Writer
	// A stripe ends at maxRows, or at the first multiple of checkRows that reaches maxBytes.
	maxRows, maxBytes, checkRows int
}

// stripeWriter gathers each file's rows until they fill a stripe. Rows for many files are staged
// first, so that they reach their files in long runs.
type stripeWriter struct {
	stripeOptions
	types  []types.Type
	memory *budget.Account

	files       []stripedOutput
	staged      *vector.Batch
	stagedFiles []int32
	sorted      []int32 // scratch for spread
	held, peak  int64   // bytes of rows that are not yet encoded
}

type stripedOutput struct {
	writer columnar.Writer
	rows   *vector.Batch
}

func (w *Writer) newStripeWriter() (*stripeWriter, error) {
	options, err := w.format.File.newStripes(w)
	if diag.As(err) != nil {
		return nil, err
	} else if err != nil {
		return nil, diag.Errorf(KindBadProperty, diag.Span{}, "%s", err)
	}
	s := &stripeWriter{stripeOptions: options, memory: &w.memory}
	for _, column := range w.format.Columns {
		s.types = append(s.types, column.Type)
	}
	s.staged = vector.NewBatch(s.types...)
	return s, nil
}

// option returns the table property that is named like the first setting, or else the first setting that is set.
func (w *Writer) option(fallback string, names ...setting.Name) string {
	return cmp.Or(w.format.properties[names[0].String()], w.setting(fallback, names...))
}

// number reads an option that must be positive, or sets failure. limit is both its default and the most that it may be.
func (w *Writer) number(failure *error, limit int, name setting.Name) int {
	value := w.option(strconv.Itoa(limit), name)
	n, _ := strconv.Atoi(value)
	if n <= 0 {
		*failure = fmt.Errorf("`%s` must be a positive whole number, not `%s`.", name, value)
	}
	return min(n, limit)
}

func (s *stripeWriter) newFile() { s.files = append(s.files, stripedOutput{}) }

func (s *stripeWriter) write(ctx context.Context, columns []*vector.Vector, rows, files []int32) error {
	source := &vector.Batch{Columns: columns}
	if s.staged.Len == 0 && !slices.ContainsFunc(files, func(file int32) bool { return file != files[0] }) {
		return s.add(ctx, files[0], source, rows)
	}
	if s.staged.Len == 0 && len(rows) >= shortRunRows*len(s.files) {
		return s.spread(ctx, source, rows, files)
	}
	s.staged.AppendRows(source, rows)
	s.stagedFiles = append(s.stagedFiles, files...)
	if s.staged.Len >= min(stagedRows, runRows*len(s.files)) || weight(s.staged) >= stagedBytes {
		return s.distribute(ctx)
	}
	return nil
}

func (s *stripeWriter) distribute(ctx context.Context) error {
	err := s.spread(ctx, s.staged, vector.All(s.staged.Len), s.stagedFiles)
	s.staged.Reset()
	s.stagedFiles = s.stagedFiles[:0]
	return err
}

// spread adds rows[k] of the source to file number files[k].
func (s *stripeWriter) spread(ctx context.Context, source *vector.Batch, rows, files []int32) error {
	ends := make([]int32, len(s.files)+1)
	for _, file := range files {
		ends[file+1]++
	}
	for file := range s.files {
		ends[file+1] += ends[file]
	}
	s.sorted = slices.Grow(s.sorted[:0], len(rows))[:len(rows)]
	sorted := s.sorted
	for k, file := range files {
		sorted[ends[file]] = rows[k]
		ends[file]++
	}
	var start int32
	for file, end := range ends[:len(s.files)] {
		if end > start {
			if err := s.add(ctx, int32(file), source, sorted[start:end]); err != nil {
				return err
			}
		}
		start = end
	}
	return budget.Tick(ctx)
}

// weight estimates the bytes of a batch's values, in constant time.
func weight(batch *vector.Batch) (size int) {
	for _, v := range batch.Columns {
		size += 8*batch.Len + len(v.Data)
		if len(v.Nested) > 0 {
			size += int(v.Nested[0].Size()+v.Nested[batch.Len/2].Size()+v.Nested[batch.Len-1].Size()) / 3 * batch.Len
		}
	}
	return size
}

func (s *stripeWriter) add(ctx context.Context, file int32, source *vector.Batch, rows []int32) error {
	out := &s.files[file]
	if out.rows == nil {
		out.writer, out.rows = s.newWriter(), vector.NewBatch(s.types...)
	}
	// Only a table that asks for small stripes needs checking so often.
	step := 5000
	if s.maxBytes < maxStripeBytes {
		step = s.checkRows
	}
	for len(rows) > 0 {
		n, before := min(len(rows), step-out.rows.Len%step, s.maxRows-out.rows.Len), weight(out.rows)
		out.rows.AppendRows(source, rows[:n])
		size := weight(out.rows)
		rows, s.held = rows[n:], s.held+int64(size-before)
		if s.held > s.peak {
			if err := s.memory.Grow(2 * (s.held - s.peak)); err != nil {
				return err
			}
			s.peak = s.held
		}
		if out.rows.Len == s.maxRows || size >= s.maxBytes && out.rows.Len%step == 0 || size >= maxStripeBytes {
			if err := s.flush(ctx, out); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *stripeWriter) flush(ctx context.Context, out *stripedOutput) error {
	size := int64(weight(out.rows))
	encoded, err := out.writer.WriteStripe(ctx, out.rows.Columns)
	if err != nil {
		return err
	}
	out.rows.Reset()
	s.held -= size
	// However well the rows pack, half of them is charged: encoding leaves garbage, and a write of endless repeats must end.
	return s.memory.Grow(max(int64(encoded), size/2))
}

func (s *stripeWriter) finish(ctx context.Context, file int32) (*vfs.Content, error) {
	if s.staged.Len > 0 {
		if err := s.distribute(ctx); err != nil {
			return nil, err
		}
	}
	out := s.files[file]
	s.files[file] = (stripedOutput{})
	if out.rows == nil {
		out.writer = s.newWriter()
	} else if out.rows.Len > 0 {
		if err := s.flush(ctx, &out); err != nil {
			return nil, err
		}
	}
	return out.writer.Finish(ctx)
}
