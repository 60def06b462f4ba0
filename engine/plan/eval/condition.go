package eval

import (
	"encoding/binary"
	"math"
	"slices"

	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// Test returns those of rows for which a condition is true. The list lasts until the next call.
type Test func(b *vector.Batch, rows []int32) ([]int32, error)

// CompileTest returns the test that all these conditions hold. It tries them in order.
func (l Layout) CompileTest(conditions ...*plan.Expr) Test {
	tests := make([]Test, len(conditions))
	for i, condition := range conditions {
		tests[i] = l.test(condition)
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
	general := l.computed(e)
	operand, op, constant, ok := e.Comparison()
	if !ok || operand.Op != plan.OpColumn {
		return general
	}
	sift := sieveFor(op, constant)
	if sift == nil {
		return general
	}
	slot := l.slot(operand.Column)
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
		if kept = kept[:count]; values.HasNulls() {
			kept = NotNull(kept[:0], values, kept)
		}
		return kept, nil
	}
}

// NotNull appends to dst the rows in which values is not NULL. dst may be rows[:0].
func NotNull(dst []int32, values *vector.Vector, rows []int32) []int32 {
	for _, row := range rows {
		if !values.IsNull(row) {
			dst = append(dst, row)
		}
	}
	return dst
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
		tests[i] = l.test(condition)
	}
	var failing, kept []int32
	return func(b *vector.Batch, rows []int32) ([]int32, error) {
		failing = append(failing[:0], rows...)
		for i := 0; i < len(tests) && len(failing) > 0; i++ {
			passed, err := tests[i](b, failing)
			if err != nil {
				return nil, err
			}
			failing = without(failing[:0], failing, passed)
		}
		kept = without(kept[:0], rows, failing)
		return kept, nil
	}
}

// A sieve compares a flat column with a constant, NULLs and all. It puts the rows that pass in kept
// and returns how many, or -1 to give up. The loops write every row and then count it or not,
// which needs no branch.
type sieve func(values *vector.Vector, rows, kept []int32) int

func sieveFor(op string, constant types.Value) sieve {
	switch class := constant.Type.Class(); {
	case class == types.Ints:
		return intSieve(op, constant.Int())
	case class == types.Floats && op != "<>" && op != "=":
		return floatSieve(op, constant.Float())
	case class == types.Bytes && op == "=":
		return textSieve(constant.Text())
	}
	return nil
}

// intSieve takes every comparison as a range from least that may wrap round.
func intSieve(op string, n int64) sieve {
	least, most := n, n
	switch {
	case op == "<>":
		least, most = n+1, n-1
	case op == "<=":
		least = math.MinInt64
	case op == ">=":
		most = math.MaxInt64
	case op == "<" && n > math.MinInt64:
		least, most = math.MinInt64, n-1
	case op == ">" && n < math.MaxInt64:
		least, most = n+1, math.MaxInt64
	case op != "=":
		return nil
	}
	return func(values *vector.Vector, rows, kept []int32) (count int) {
		ints, least, width := values.Ints, least, uint64(most-least)
		for _, row := range rows {
			kept[count] = row
			count += int(truth(uint64(ints[row]-least) <= width))
		}
		return count
	}
}

// floatSieve takes every comparison as x*sign >= least. It leaves NaN, on which versions differ, to the kernel.
func floatSieve(op string, f float64) sieve {
	if math.IsNaN(f) || math.IsInf(f, 0) {
		return nil
	}
	sign := 1.0
	if op[0] == '<' {
		sign = -1
	}
	least := f * sign
	if len(op) == 1 {
		least = math.Nextafter(least, math.Inf(1))
	}
	return func(values *vector.Vector, rows, kept []int32) (count int) {
		floats, sign, least := values.Floats, sign, least
		for _, row := range rows {
			x := floats[row]
			if math.IsNaN(x) {
				return -1
			}
			kept[count] = row
			count += int(truth(x*sign >= least))
		}
		return count
	}
}

// textSieve compares the length and the first eight bytes as one word, and the rest only where those match.
func textSieve(text string) sieve {
	const wordBytes = 8
	var padded [wordBytes]byte
	used := copy(padded[:], text)
	wanted, mask, length := binary.LittleEndian.Uint64(padded[:]), uint64(1)<<(8*used)-1, uint32(len(text))
	return func(values *vector.Vector, rows, kept []int32) (count int) {
		spans, data, wanted, mask, length := values.Spans, values.Data, wanted, mask, length
		for _, row := range rows {
			span := spans[row]
			kept[count] = row
			if int(span.Start)+wordBytes <= len(data) {
				word := binary.LittleEndian.Uint64(data[span.Start : span.Start+wordBytes])
				count += int(truth((word&mask^wanted)|uint64((span.End-span.Start)^length) == 0))
			} else if values.Text(row) == text {
				count++
			}
		}
		if length <= wordBytes {
			return count
		}
		return len(slices.DeleteFunc(kept[:count], func(row int32) bool { return values.Text(row) != text }))
	}
}
