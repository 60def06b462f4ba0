package exec

import (
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/plan"
	"hivelab/engine/plan/eval"
	"hivelab/engine/vector"
)

// noRow stands for a row of NULLs in a list of rows to gather.
const noRow = -1

// store holds copies of rows, and pays for them before it takes them.
type store struct {
	vector.Batch
	account *budget.Account
}

//go:noinline
func newStore(account *budget.Account, exprs []*plan.Expr) *store {
	s := &store{account: account}
	for _, e := range exprs {
		s.Columns = append(s.Columns, vector.New(e.Type))
	}
	return s
}

// add takes these rows of as many of the columns as the store has.
func (s *store) add(columns []*vector.Vector, rows []int32) error {
	// A vector grows by doubling. Even a row with no columns costs its number in a list.
	const slack, perRow = 2, 4
	bytes := int64(len(rows)) * perRow
	for _, column := range columns[:len(s.Columns)] {
		bytes += column.SizeOf(rows)
	}
	if err := s.account.Grow(slack * bytes); err != nil {
		return err
	}
	for i, column := range s.Columns {
		column.AppendRows(columns[i], rows)
	}
	s.Len += len(rows)
	return nil
}

// meter pays for something that reports its own size as it grows.
type meter struct {
	account *budget.Account
	paid    int64
}

//go:noinline
func (m *meter) raise(size int64) error {
	more := max(size-m.paid, 0)
	m.paid += more
	return m.account.Grow(more)
}

func sliced(columns []*vector.Vector, from, to int) []*vector.Vector {
	parts := make([]*vector.Vector, len(columns))
	for i, column := range columns {
		parts[i] = column.Slice(from, to)
	}
	return parts
}

//go:noinline
func sized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// gatherer picks rows of columns into vectors that it uses again.
type gatherer []*vector.Vector

func (g *gatherer) gather(columns []*vector.Vector, rows []int32) []*vector.Vector {
	for _, column := range columns[len(*g):] {
		*g = append(*g, vector.New(column.Type))
	}
	for i, column := range columns {
		(*g)[i].Gather(column, rows)
	}
	return *g
}

// pairing makes rows that take some columns from a row of one batch, and the rest from a row of another.
type pairing struct {
	// slots has the place of each column in the first batch or, past width, in the second.
	slots    []int
	width    int
	gathered []*vector.Vector
	out      vector.Batch
}

func newPairing(wanted, first, second []*plan.Column) *pairing {
	p := &pairing{slots: eval.LayoutOf(slices.Concat(first, second)).Slots(wanted), width: len(first)}
	for _, column := range wanted {
		p.gathered = append(p.gathered, vector.New(column.Type))
	}
	p.out.Columns = make([]*vector.Vector, len(wanted))
	return p
}

func (p *pairing) pair(first []*vector.Vector, firstRows []int32, second []*vector.Vector, secondRows []int32, task int) chunk {
	for i, slot := range p.slots {
		p.out.Columns[i] = p.gathered[i]
		if slot < p.width {
			p.gathered[i].Gather(first[slot], firstRows)
		} else {
			p.gathered[i].Gather(second[slot-p.width], secondRows)
		}
	}
	p.out.Len = len(firstRows)
	return chunk{&p.out, vector.All(p.out.Len), task}
}

// pairBeside is pair for when every row of the second batch goes with the row of the first that has its
// place in firstRows. The first batch's columns then need no copy.
func (p *pairing) pairBeside(first chunk, second []*vector.Vector, secondRows []int32) chunk {
	for i, slot := range p.slots {
		if slot < p.width {
			p.out.Columns[i] = first.Columns[slot]
		} else {
			p.out.Columns[i] = p.gathered[i]
			p.gathered[i].Gather(second[slot-p.width], secondRows)
		}
	}
	p.out.Len = first.Len
	return chunk{&p.out, first.rows, first.task}
}
