package warehouse

import (
	"context"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/serde"
	"hivelab/engine/vector"
	"hivelab/engine/vector/order"
)

// fewRows is the most rows for which unsorted buckets get the order that Hive's shuffle leaves. No order is promised,
// but a learner sets a small table beside a tutorial's.
const fewRows = 1000

// sorter holds the rows of a bucketed insert until all have come. Files are dealt into bins that are sorted one
// at a time, so that sorting and writing jump about in a piece of memory that the processor's cache can hold.
type sorter struct {
	// columns and keys say what to sort on; the keys have no vectors yet.
	columns     []int
	keys        []order.Key
	reverseTies bool

	bins    [64]bin
	rows    int
	ordered []*vector.Vector
	memory  budget.Account
}

type bin struct {
	held  vector.Batch
	files []int32
	// arriving lists the rows of the present batch that belong here.
	arriving []int32
}

func newSorter(route Route, settings catalog.Settings) *sorter {
	s, sortedBy := &sorter{reverseTies: settings.Engine() == "mr"}, route.Buckets.SortedBy
	if len(sortedBy) == 0 && settings.Profile().SortsWithinBuckets {
		for _, name := range route.Buckets.Columns {
			sortedBy = append(sortedBy, catalog.SortColumn{Name: name})
		}
	}
	for _, column := range sortedBy {
		s.columns = append(s.columns, route.columnIndex(column.Name))
		s.keys = append(s.keys, order.Key{Descending: column.Descending, NullsLast: column.Descending})
	}
	return s
}

// add keeps rows[k] of the columns for files[k].
func (s *sorter) add(columns []*vector.Vector, rows, files []int32) error {
	for k, file := range files {
		bin := &s.bins[uint32(file)%uint32(len(s.bins))]
		bin.arriving, bin.files = append(bin.arriving, rows[k]), append(bin.files, file)
	}
	s.rows += len(rows)
	source, size := &vector.Batch{Columns: columns}, int64(0)
	for i := range s.bins {
		bin := &s.bins[i]
		if len(bin.arriving) > 0 {
			for _, column := range columns[len(bin.held.Columns):] {
				bin.held.Columns = append(bin.held.Columns, vector.New(column.Type))
			}
			bin.held.AppendRows(source, bin.arriving)
			bin.arriving = bin.arriving[:0]
		}
		size += bin.held.Size()
	}
	return s.memory.Grow(max(0, size-s.memory.Held()))
}

// drain writes out all that is held, sorted or as it came.
func (s *sorter) drain(ctx context.Context, writer *serde.Writer, sort bool) error {
	defer s.memory.Close()
	for i := range s.bins {
		bin := s.bins[i]
		if s.bins[i].held, s.bins[i].files = (vector.Batch{}), nil; len(bin.files) == 0 {
			continue
		}
		rows, files := bin.held.Rows(), bin.files
		if sort {
			for k, column := range s.columns {
				s.keys[k].Column = bin.held.Columns[column]
			}
			sorted, err := order.Sort(ctx, order.Job{Keys: s.keys, Rows: len(files), ReverseTies: s.reverseTies})
			if err != nil {
				return err
			}
			rows, files = sorted.Rows, sorted.Agree // no longer needed, and of the right length
			for k, row := range rows {
				files[k] = bin.files[row]
			}
		}
		if err := s.write(ctx, writer, &bin.held, rows, files); err != nil {
			return err
		}
	}
	return nil
}

// write copies rows into order before they are printed: a tight loop waits for many cache misses at once, and
// printing would wait for each in turn.
func (s *sorter) write(ctx context.Context, writer *serde.Writer, held *vector.Batch, rows, files []int32) error {
	for _, column := range held.Columns[len(s.ordered):] {
		s.ordered = append(s.ordered, vector.New(column.Type))
	}
	for len(rows) > 0 {
		n := min(len(rows), vector.BatchSize)
		for i, column := range s.ordered {
			column.Gather(held.Columns[i], rows[:n])
		}
		if err := writer.Write(ctx, s.ordered, vector.All(n), files[:n]); err != nil {
			return err
		}
		rows, files = rows[n:], files[n:]
	}
	return nil
}
