package eval

import (
	"slices"

	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// The expressions here evaluate an argument only for the rows that earlier ones left undecided,
// so that a guard such as `x <> 0 AND …` protects what follows it.

//go:noinline
func sized[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

// rowMarks has a byte for each row of a batch, all 0 between calls.
type rowMarks []uint8

// without returns, in the memory of dst, the rows that are not in some, which is a subset of them. dst may be rows.
func (m *rowMarks) without(dst, rows, some []int32) []int32 {
	if len(some) == len(rows) {
		return dst[:0]
	}
	*m = sized(*m, int(rows[len(rows)-1])+1)
	marks, kept, count := *m, sized(dst, len(rows)), 0
	for _, row := range some {
		marks[row] = 1
	}
	for _, row := range rows { // with no branch on the data, which would be guessed wrong
		kept[count] = row
		count, marks[row] = count+1-int(marks[row]), 0
	}
	return kept[:count]
}

// logical is AND or OR with SQL's three values.
func (l Layout) logical(e *plan.Expr) Func {
	const unknown = 2
	decisive := truth(e.Op == plan.OpOr)
	args := make([]Func, len(e.Args))
	for i, arg := range e.Args {
		args[i] = l.Compile(arg)
	}
	out := vector.New(types.Boolean)
	var open, positions []int32
	return func(b *vector.Batch, rows []int32) (*vector.Vector, error) {
		out.Resize(len(rows))
		for k := range out.Ints {
			out.Ints[k] = 1 - decisive
		}
		open, positions = append(open[:0], rows...), append(positions[:0], vector.All(len(rows))...)
		for i := 0; i < len(args) && len(open) > 0; i++ {
			values, err := args[i](b, open)
			if err != nil {
				return nil, err
			}
			still := 0
			for k, position := range positions {
				if values.IsNull(int32(k)) {
					out.Ints[position] = unknown
				} else if values.Int(int32(k)) == decisive {
					out.Ints[position] = decisive
					continue
				}
				open[still], positions[still] = open[k], position
				still++
			}
			open, positions = open[:still], positions[:still]
		}
		for _, position := range positions {
			if out.Ints[position] == unknown {
				out.Ints[position] = 0
				out.SetNull(position)
			}
		}
		return out, nil
	}
}

// patchwork assembles a result from pieces that were computed for different rows.
type patchwork struct {
	pieces, out *vector.Vector
	place       []int32 // place[row] is the row's entry in pieces
	open        []int32
	marks       rowMarks
}

func newPatchwork(t types.Type) *patchwork {
	return &patchwork{pieces: vector.New(t), out: vector.New(t)}
}

func (p *patchwork) start(b *vector.Batch, rows []int32) {
	p.pieces.Reset()
	p.place, p.open = sized(p.place, b.Len), append(p.open[:0], rows...)
}

func (p *patchwork) add(compute Func, b *vector.Batch, rows []int32) (*vector.Vector, error) {
	piece, err := compute(b, rows)
	if err != nil {
		return nil, err
	}
	first, mask := int32(p.pieces.Len()), piece.Mask()
	p.pieces.AppendRows(piece, vector.All(piece.Len()))
	for k, row := range rows {
		p.place[row] = first + int32(k)&mask
	}
	return piece, nil
}

func (p *patchwork) finish(rows []int32) *vector.Vector {
	order := p.place
	if len(rows) < len(order) {
		for k, row := range rows { // which rise, so no place is overwritten before it is read
			order[k] = order[row]
		}
	}
	p.out.Gather(p.pieces, order[:len(rows)])
	return p.out
}

func (l Layout) choice(e *plan.Expr) Func {
	var tests []Test
	var results []Func
	for i := 0; i < len(e.Args)-1; i += 2 {
		tests, results = append(tests, l.CompileTest(e.Args[i])), append(results, l.Compile(e.Args[i+1]))
	}
	tests, results = append(tests, l.CompileTest()), append(results, l.Compile(e.Args[len(e.Args)-1]))
	p := newPatchwork(e.Type)
	return func(b *vector.Batch, rows []int32) (*vector.Vector, error) {
		p.start(b, rows)
		for i := 0; len(p.open) > 0; i++ {
			chosen, err := tests[i](b, p.open)
			if err != nil {
				return nil, err
			}
			if len(chosen) == 0 {
				continue
			}
			if _, err := p.add(results[i], b, chosen); err != nil {
				return nil, err
			}
			p.open = p.marks.without(p.open, p.open, chosen)
		}
		return p.finish(rows), nil
	}
}

func (l Layout) coalesce(e *plan.Expr) Func {
	args := make([]Func, len(e.Args))
	for i, arg := range e.Args {
		args[i] = l.Compile(arg)
	}
	p := newPatchwork(e.Type)
	return func(b *vector.Batch, rows []int32) (*vector.Vector, error) {
		p.start(b, rows)
		for i := 0; i < len(args) && len(p.open) > 0; i++ {
			piece, err := p.add(args[i], b, p.open)
			if err != nil || i == 0 && !piece.HasNulls() {
				return piece, err
			}
			still := p.open[:0]
			for k, row := range p.open {
				if piece.IsNull(int32(k)) {
					still = append(still, row)
				}
			}
			p.open = still
		}
		return p.finish(rows), nil
	}
}
