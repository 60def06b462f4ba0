package vector

import (
	"sync/atomic"

	"hivelab/engine/types"
	"hivelab/parser/stack"
)

// BatchSize is the usual number of rows in a batch. Nothing depends on it.
const BatchSize = 4096

// Batch is some rows of a table, as columns.
type Batch struct {
	Columns []*Vector
	// Len is the number of entries in each flat column.
	Len int
	// Selected lists, in rising order, the rows that a filter kept. Nil means all of them.
	Selected []int32
}

// NewBatch returns an empty batch with flat columns of these types.
func NewBatch(columns ...types.Type) *Batch {
	b := &Batch{Columns: make([]*Vector, len(columns))}
	for i, t := range columns {
		b.Columns[i] = New(t)
	}
	return b
}

// Rows lists the batch's live rows. The caller must not change the list.
func (b *Batch) Rows() []int32 {
	if b.Selected != nil {
		return b.Selected
	}
	return All(b.Len)
}

// Count is the number of live rows.
func (b *Batch) Count() int {
	if b.Selected != nil {
		return len(b.Selected)
	}
	return b.Len
}

// Reset empties the batch, keeping its memory.
func (b *Batch) Reset() {
	b.Len, b.Selected = 0, nil
	for _, column := range b.Columns {
		column.Reset()
	}
}

// AppendRows adds copies of these rows of src.
func (b *Batch) AppendRows(src *Batch, rows []int32) {
	stack.Poll()
	for i, column := range b.Columns {
		column.AppendRows(src.Columns[i], rows)
	}
	b.Len += len(rows)
}

// AppendValues adds one row.
func (b *Batch) AppendValues(row ...types.Value) {
	stack.Poll()
	for i, column := range b.Columns {
		column.Append(row[i])
	}
	b.Len++
}

// Clone returns a flat copy of the live rows, which the caller owns.
func (b *Batch) Clone() *Batch {
	clone := &Batch{Columns: make([]*Vector, len(b.Columns))}
	for i, column := range b.Columns {
		clone.Columns[i] = New(column.Type)
	}
	clone.AppendRows(b, b.Rows())
	return clone
}

// Size estimates the bytes of memory that the batch holds, leaving out borrowed data.
//
//go:noinline
func (b *Batch) Size() (size int64) {
	for _, column := range b.Columns {
		size += column.Size()
	}
	return size
}

var counting atomic.Pointer[[]int32]

// All returns the row numbers 0 to n-1. The list is shared, so the caller must not change it.
func All(n int) []int32 {
	if rows := counting.Load(); rows != nil && len(*rows) >= n {
		return (*rows)[:n:n]
	}
	rows := make([]int32, max(n+n/4, BatchSize))
	for i := range rows {
		rows[i] = int32(i)
	}
	counting.Store(&rows)
	return rows[:n:n]
}
