// Package order sorts rows of columns.
//
// It never compares two rows. Each key is read as a sequence of 64-bit codes that sort as the values
// do; rows are radix-sorted on one code, and only those still tied go on to the next. That also finds
// where each key changes, which windows need, and lets a limit leave most rows unsorted.
package order

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// Key is a column to sort on.
type Key struct {
	Column     *vector.Vector
	Descending bool
	NullsLast  bool
}

// Job says what to sort.
type Job struct {
	Keys []Key
	Rows int
	// ReverseTies puts rows with equal keys in the opposite of their given order.
	ReverseTies bool
	// Limit, if not 0, asks only for that many rows, and those tied with them, of each run of rows
	// that agree on the first Within keys. A few more may come.
	Limit, Within int
}

// Sorted is the outcome of a Job.
type Sorted struct {
	Rows []int32
	// Agree[i] is the number of leading keys on which Rows[i] equals the row before it.
	Agree []int32
}

const (
	fewRows     = 24 // as many as insertion sorts faster
	fewKeys     = 8  // as many as no stack is too small for
	digitBits   = 11
	tickEvery   = 1 << 17
	bytesPerRow = 28
	dropped     = -1
)

type sorter struct {
	Job
	ctx               context.Context
	err               error
	work              int
	rows, spareRows   []int32
	codes, spareCodes []uint64
	agree             []int32
	counts            []int32 // a stack, one frame for each radix pass under way
}

// place is how far rows are known to be tied: on all keys before key, and on its first words.
type place struct{ key, word int }

// Sort orders rows 0 to job.Rows-1. It is stable.
func Sort(ctx context.Context, job Job) (Sorted, error) {
	var scratch budget.Account
	defer scratch.Close()
	n := job.Rows
	if err := scratch.Grow(int64(n) * bytesPerRow); err != nil || n == 0 {
		return Sorted{}, err
	}
	s := &sorter{
		Job: job, ctx: ctx, rows: slices.Clone(vector.All(n)), spareRows: make([]int32, n),
		codes: make([]uint64, n), spareCodes: make([]uint64, n), agree: make([]int32, n),
	}
	stack.PollIfLong(n)
	s.Keys = slices.Clone(job.Keys)
	for i := range s.Keys {
		s.Keys[i].Column = flattenNested(s.Keys[i].Column)
	}
	s.byKey(0, n, 0, math.MaxInt)
	if job.Limit > 0 {
		s.removeDropped()
	}
	return Sorted{s.rows, s.agree}, s.err
}

// byKey sorts rows lo to hi, which agree on all earlier keys. Rows from stop on are not wanted.
func (s *sorter) byKey(lo, hi, key, stop int) {
	if key > fewKeys {
		stack.Guard()
	}
	if key == s.Within && s.Limit > 0 {
		stop = lo + s.Limit
	}
	if key == len(s.Keys) {
		for i := lo + 1; i < hi; i++ {
			stack.PollAt(i)
			s.agree[i] = int32(key)
		}
		if s.ReverseTies {
			slices.Reverse(s.rows[lo:hi])
		}
		return
	}
	column := s.Keys[key].Column
	if column.Const {
		s.byKey(lo, hi, key+1, stop)
		return
	}
	if !column.HasNulls() {
		s.byWord(lo, hi, place{key, 0}, stop)
		return
	}
	nullsFirst := !s.Keys[key].NullsLast
	middle := s.splitNulls(lo, hi, column.Nulls, nullsFirst)
	for part, bounds := range [2][2]int{{lo, middle}, {middle, hi}} {
		from, to := bounds[0], bounds[1]
		switch {
		case from == to || !s.begin(lo, from, to, key, stop):
		case (part == 0) == nullsFirst:
			s.byKey(from, to, key+1, stop)
		default:
			s.byWord(from, to, place{key, 0}, stop)
		}
	}
}

func (s *sorter) splitNulls(lo, hi int, nulls []bool, nullsFirst bool) (middle int) {
	front, back := s.rows[lo:lo], s.spareRows[lo:lo]
	for _, row := range s.rows[lo:hi] {
		if nulls[row] == nullsFirst {
			front = append(front, row)
		} else {
			back = append(back, row)
		}
	}
	middle = lo + len(front)
	copy(s.rows[middle:], back)
	return middle
}

// begin records that a run starts at from, inside one that starts at lo, and reports whether it
// needs sorting further.
func (s *sorter) begin(lo, from, to, key, stop int) bool {
	if from > lo {
		s.agree[from] = int32(key)
	}
	if from >= stop {
		for i := from; i < to; i++ {
			s.rows[i] = dropped
		}
		return false
	}
	return to-from > 1
}

func (s *sorter) byWord(lo, hi int, at place, stop int) {
	key, codes := s.Keys[at.key], s.codes[lo:hi]
	// A loop, so that a long common prefix does not deepen the stack.
	for s.proceed(hi - lo) {
		stack.InPieces(len(codes), func(from, to int) { key.load(codes[from:], s.rows[lo+from:lo+to], at.word) })
		if !key.continues(codes[0], at.word) || slices.ContainsFunc(codes, func(code uint64) bool { return code != codes[0] }) {
			s.byCode(lo, hi, at, stop)
			return
		}
		at.word++
	}
}

func (s *sorter) proceed(rows int) bool {
	s.work += rows
	if s.work >= tickEvery && s.err == nil {
		stack.PollIfLong(s.work) // for a caller that has no context
		s.work, s.err = 0, budget.Tick(s.ctx)
	}
	return s.err == nil
}

// tied goes on with rows whose codes at this place are equal.
func (s *sorter) tied(lo, hi int, at place, stop int) {
	if s.Keys[at.key].continues(s.codes[lo], at.word) {
		s.byWord(lo, hi, place{at.key, at.word + 1}, stop)
	} else {
		s.byKey(lo, hi, at.key+1, stop)
	}
}

func (s *sorter) byCode(lo, hi int, at place, stop int) {
	stack.PollIfLong(hi - lo)
	if hi-lo <= fewRows || slices.IsSorted(s.codes[lo:hi]) {
		s.byInsertion(lo, hi, at, stop)
		return
	}
	if !s.proceed(hi - lo) {
		return
	}
	least, most := bounds(s.codes[lo:hi])
	shift := max(bits.Len64(most-least)-min(digitBits, bits.Len(uint(hi-lo))), 0)
	frame, digits := len(s.counts), int((most-least)>>shift)+1
	s.counts = append(s.counts, make([]int32, digits)...)
	ends := s.counts[frame:]
	s.scatter(lo, hi, least, uint(shift), ends)
	from := lo
	for _, end := range ends {
		to := lo + int(end)
		switch {
		case to == from:
		case to == from+1 && from < stop:
			if from > lo {
				s.agree[from] = int32(at.key)
			}
		case !s.begin(lo, from, to, at.key, stop):
		case shift == 0:
			s.tied(from, to, at, stop)
		default:
			s.byCode(from, to, at, stop)
		}
		from = to
	}
	s.counts = s.counts[:frame]
}

func bounds(codes []uint64) (least, most uint64) {
	least = math.MaxUint64
	for _, code := range codes {
		least, most = min(least, code), max(most, code)
	}
	return least, most
}

// scatter groups the rows by one digit of their codes, and leaves in ends where each group ends.
func (s *sorter) scatter(lo, hi int, least uint64, shift uint, ends []int32) {
	codes, rows, toCodes, toRows := s.codes[lo:hi], s.rows[lo:hi], s.spareCodes[lo:hi], s.spareRows[lo:hi]
	stack.InPieces(len(codes), func(from, to int) { countDigits(ends, codes[from:to], least, shift) })
	start := int32(0)
	for digit, count := range ends {
		ends[digit] = start
		start += count
	}
	stack.InPieces(len(codes), func(from, to int) {
		ends, rows, toCodes, toRows, least, shift := ends, rows[from:to], toCodes, toRows, least, shift&63
		for i, code := range codes[from:to] {
			digit := (code - least) >> shift
			place := ends[digit]
			ends[digit] = place + 1
			toCodes[place], toRows[place] = code, rows[i]
		}
	})
	copy(codes, toCodes)
	copy(rows, toRows)
}

func countDigits(counts []int32, codes []uint64, least uint64, shift uint) {
	shift &= 63
	for _, code := range codes {
		counts[(code-least)>>shift]++
	}
}

func (s *sorter) byInsertion(lo, hi int, at place, stop int) {
	codes, rows := s.codes[lo:hi], s.rows[lo:hi]
	for i := 1; i < len(codes); i++ {
		stack.PollAt(i)
		code, row, j := codes[i], rows[i], i
		for ; j > 0 && codes[j-1] > code; j-- {
			codes[j], rows[j] = codes[j-1], rows[j-1]
		}
		codes[j], rows[j] = code, row
	}
	for from, to := 0, 1; from < len(codes); from, to = to, to+1 {
		for to < len(codes) && codes[to] == codes[from] {
			to++
			stack.PollAt(to)
		}
		if s.begin(lo, lo+from, lo+to, at.key, stop) {
			s.tied(lo+from, lo+to, at, stop)
		}
	}
}

func (s *sorter) removeDropped() {
	kept := 0
	for i, row := range s.rows {
		if row != dropped {
			s.rows[kept], s.agree[kept] = row, s.agree[i]
			kept++
		}
	}
	s.rows, s.agree = s.rows[:kept], s.agree[:kept]
}
