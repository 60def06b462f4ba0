package serde

import (
	"context"

	"hivelab/engine/budget"
	"hivelab/engine/serde/text"
	"hivelab/engine/vector"
)

// Spool keeps printed rows in bins until their order is known. Lines are smaller than columns, and move in one copy each.
type Spool struct {
	writer  *Writer
	bins    []text.Buffer
	lengths [][]uint32
	lines   [][]byte
	memory  *budget.Account
}

// NewSpool returns nil for a format that has no lines. What the spool holds is charged to memory.
func (w *Writer) NewSpool(bins int, memory *budget.Account) *Spool {
	if w.encoder == nil {
		return nil
	}
	return &Spool{writer: w, bins: make([]text.Buffer, bins), lengths: make([][]uint32, bins), memory: memory}
}

// Add prints rows[k] of the columns into bin number bins[k].
func (s *Spool) Add(columns []*vector.Vector, rows, bins []int32) error {
	lengths := s.writer.encoder.Encode(columns, rows, s.bins, bins)
	for k, bin := range bins {
		s.lengths[bin] = append(s.lengths[bin], lengths[k])
	}
	return s.memory.Grow(total(lengths))
}

// Drain empties a bin, writing its row number rows[k] to file number files[k].
func (s *Spool) Drain(ctx context.Context, bin int, rows, files []int32) error {
	w := s.writer
	if err := w.memory.Grow(total(s.lengths[bin])); err != nil {
		return err
	}
	s.lines, s.lengths[bin] = s.bins[bin].Lines(s.lines[:0], s.lengths[bin]), nil
	for k, row := range rows {
		if k%vector.BatchSize == 0 {
			if err := budget.Tick(ctx); err != nil {
				return err
			}
		}
		w.rows[files[k]]++
		w.buffers[files[k]].Add(s.lines[row])
	}
	return nil
}

func total(lengths []uint32) (bytes int64) {
	for _, length := range lengths {
		bytes += int64(length)
	}
	return bytes
}
