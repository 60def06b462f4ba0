package eval

import (
	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// Test returns those of rows for which a condition is true. The list lasts until the next call.
type Test func(b *vector.Batch, rows []int32) ([]int32, error)

// CompileTest returns the test that all these conditions hold. It tries them in order.
func (l Layout) CompileTest(conditions ...*plan.Expr) Test {
	var tests []Test
	for i := 0; i < len(conditions); i++ {
		column, within, isRange := rangeOf(conditions[i])
		if !isRange {
			tests = append(tests, l.oncePerValue(conditions[i], l.test(conditions[i])))
			continue
		}
		first := i
		for ; i+1 < len(conditions); i++ {
			other, also, isRange := rangeOf(conditions[i+1])
			if !isRange || other != column || !within.narrow(also) {
				break
			}
		}
		tests = append(tests, l.sifted(column, within.sieve, plan.Logical(plan.OpAnd, conditions[first:i+1]...)))
	}
	return func(b *vector.Batch, rows []int32) (_ []int32, err error) {
		for i := 0; i < len(tests) && len(rows) > 0 && err == nil; i++ {
			rows, err = tests[i](b, rows)
		}
		return rows, err
	}
}

func (l Layout) test(e *plan.Expr) Test {
	switch e.Op {
	case plan.OpAnd:
		return l.CompileTest(e.Args...)
	case plan.OpOr:
		return l.anyOf(e.Args)
	}
	if e.Op == plan.OpIn && e.Args[0].Op == plan.OpColumn {
		return l.sifted(e.Args[0].Column, memberSieve(e.Args[1:]), e)
	}
	if test := l.comparingColumns(e); test != nil {
		return test
	}
	operand, op, constant, ok := e.Comparison()
	if ok && operand.Op == plan.OpColumn {
		if sift := sieveFor(op, constant); sift != nil {
			return l.sifted(operand.Column, sift, e)
		}
	}
	return l.computed(e)
}

// oncePerValue runs the test of a condition on one column of strings only for the different values, where those are coded.
//
//go:noinline
func (l Layout) oncePerValue(e *plan.Expr, test Test) Test {
	first := e.Find(func(part *plan.Expr) bool { return part.Op == plan.OpColumn })
	if first == nil || first.Type.Class() != types.Bytes ||
		e.Contains(func(part *plan.Expr) bool {
			return part.Op == plan.OpColumn && part.Column != first.Column || part.IsRandom()
		}) {
		return test
	}
	slot := l.slot(first.Column)
	var firsts, kept []int32
	return func(b *vector.Batch, rows []int32) ([]int32, error) {
		values := b.Columns[slot]
		if !values.Coded() {
			return test(b, rows)
		}
		firsts = values.Firsts(firsts, rows)
		passed, err := test(b, firsts)
		if err != nil || len(passed) == 0 {
			return nil, err
		}
		if len(passed) == len(firsts) {
			return rows, nil
		}
		kept = sized(kept, len(rows))
		return kept[:siftCodes(values.Spans, passed, rows, kept)], nil
	}
}

// comparingColumns is the test for an order between two columns of class Ints whose difference cannot overflow, or nil.
func (l Layout) comparingColumns(e *plan.Expr) Test {
	within, compares := rangeFor(e.Name, 0)
	if e.Op != plan.OpCall || !compares || !e.Args[0].Type.IsInteger() && e.Args[0].Type != types.Date {
		return nil
	}
	left, right := stored(e.Args[0]), stored(e.Args[1])
	if left.Op != plan.OpColumn || right.Op != plan.OpColumn || left.Type == types.BigInt || right.Type == types.BigInt {
		return nil
	}
	general, leftSlot, rightSlot := l.computed(e), l.slot(left.Column), l.slot(right.Column)
	var kept []int32
	return func(b *vector.Batch, rows []int32) ([]int32, error) {
		left, right := b.Columns[leftSlot], b.Columns[rightSlot]
		if left.Const || right.Const || left.HasNulls() || right.HasNulls() {
			return general(b, rows)
		}
		kept = sized(kept, len(rows))
		return kept[:within.siftDifferences(left.Ints, right.Ints, rows, kept)], nil
	}
}

// sifted tests a column with a sieve, and computes e where that will not do.
func (l Layout) sifted(column *plan.Column, sift sieve, e *plan.Expr) Test {
	general, slot := l.computed(e), l.slot(column)
	var kept []int32
	return func(b *vector.Batch, rows []int32) ([]int32, error) {
		values := b.Columns[slot]
		if values.Const {
			return general(b, rows)
		}
		kept = sized(kept, len(rows))
		count := sift(values, rows, kept)
		if count < 0 {
			return general(b, rows)
		}
		kept = kept[:count]
		if values.HasNulls() {
			kept = NotNull(kept[:0], values, kept)
		}
		return kept, nil
	}
}

// NotNull returns, in the memory of dst, the rows in which values, which has NULLs, is not NULL. dst may be rows.
func NotNull(dst []int32, values *vector.Vector, rows []int32) []int32 {
	kept, count, nulls, mask := sized(dst, len(rows)), int64(0), values.Nulls, values.Mask()
	for _, row := range rows {
		kept[count] = row
		count += 1 - truth(nulls[row&mask])
	}
	return kept[:count]
}

func (l Layout) computed(e *plan.Expr) Test {
	compute := l.Compile(e)
	var kept []int32
	return func(b *vector.Batch, rows []int32) ([]int32, error) {
		answers, err := compute(b, rows)
		if err != nil || answers.Const && (answers.IsNull(0) || answers.Int(0) == 0) {
			return nil, err
		}
		if answers.Const {
			return rows, nil
		}
		kept = sized(kept, len(rows))
		out, truths, nulls, n := kept, answers.Ints[:len(rows)], answers.Nulls, 0
		for k, row := range rows {
			out[n] = row
			if len(nulls) == 0 || !nulls[k] {
				n += int(truths[k] & 1)
			}
		}
		return out[:n], nil
	}
}

func (l Layout) anyOf(conditions []*plan.Expr) Test {
	tests := make([]Test, len(conditions))
	for i, condition := range conditions {
		tests[i] = l.CompileTest(condition)
	}
	var failing, kept []int32
	var marks rowMarks
	return func(b *vector.Batch, rows []int32) ([]int32, error) {
		failing = append(failing[:0], rows...)
		for i := 0; i < len(tests) && len(failing) > 0; i++ {
			stack.Poll()
			passed, err := tests[i](b, failing)
			if err != nil {
				return nil, err
			}
			failing = marks.without(failing, failing, passed)
		}
		kept = marks.without(kept, rows, failing)
		return kept, nil
	}
}
