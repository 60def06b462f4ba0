package function

import (
	"hivelab/engine/budget"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// row is the cursor through which most functions read one row's arguments and set its result. Its
// methods are kept out of line: inlined at every use they would add much to the download.
type row struct {
	*Call
	in  []*vector.Vector
	out *vector.Vector
	at  int32
	err error
	// scratch is a buffer to build text in.
	scratch []byte
	// elements counts those of the arrays and maps made for this batch.
	elements int
	// nestedBytes is their size, and paid the size of output that needs no more from the budget.
	nestedBytes, paid int64
	// steps is the work that the pacer has yet to hear of: about the bytes read and written.
	steps int
}

// stepsPerValue is the work of handling one value, and stepsPerSpend how much is gathered before the pacer is told.
const stepsPerValue, stepsPerSpend = 16, 4096

// spend reports whether the row may go on after this much more work.
func (r *row) spend(steps int) bool {
	r.steps += steps
	if r.steps >= stepsPerSpend && r.err == nil {
		r.err, r.steps = r.env.Pacer.Spend(r.steps), 0
	}
	return r.err == nil
}

const (
	// maxBatchBytes bounds the strings that one function makes for one batch.
	maxBatchBytes = 4 * budget.MaxValueBytes
	// freeBytes of output are part of the cost of any expression.
	freeBytes = 64 << 10
)

// LargeBatchError is a refusal that fewer rows at a time may avoid.
type LargeBatchError struct{ error }

// Unwrap returns the refusal.
func (e LargeBatchError) Unwrap() error { return e.error }

// eachRow makes c run compute on every row.
//
//go:noinline
func (c *Call) eachRow(compute func(r *row)) {
	c.fill = func(out *vector.Vector, args []*vector.Vector, n int) error {
		if !c.builtin.seesNulls {
			inheritNulls(out, args)
		}
		if c.builtin.cuts {
			out.Borrow(args[0].Data)
		}
		r := &row{Call: c, in: args, out: out, paid: max(freeBytes, c.paid[out])}
		for skip := out.Nulls; int(r.at) < n && r.spend(stepsPerValue); r.at++ {
			if len(skip) == 0 || !skip[r.at] {
				compute(r)
			}
		}
		return r.err
	}
}

// PassesNulls reports whether a NULL in any argument makes the result NULL.
func (c *Call) PassesNulls() bool { return !c.builtin.seesNulls }

// inheritNulls makes a row of out NULL when any argument is.
func inheritNulls(out *vector.Vector, args []*vector.Vector) {
	for _, arg := range args {
		if !arg.HasNulls() || arg.Const && !arg.Nulls[0] {
			continue
		}
		from, mask, nulls := arg.Nulls, arg.Mask(), out.NullFlags()
		for i := range nulls {
			if from[int32(i)&mask] {
				nulls[i] = true
			}
		}
	}
}

func (r *row) has(i int) bool { return i < len(r.in) }

//go:noinline
func (r *row) isNull(i int) bool { return r.in[i].IsNull(r.at) }

//go:noinline
func (r *row) int(i int) int64 { return r.in[i].Int(r.at) }

//go:noinline
func (r *row) float(i int) float64 { return r.in[i].Float(r.at) }

//go:noinline
func (r *row) wide(i int) types.Wide { return r.in[i].Wide(r.at) }

// text returns a string that lasts only as long as the batch.
//
//go:noinline
func (r *row) text(i int) string { return types.View(r.bytes(i)) }

func (r *row) bytes(i int) []byte {
	bytes := r.in[i].Bytes(r.at)
	r.count(len(bytes))
	return bytes
}

// count is spend for a whole pass over a value, after which a cancel may end the function.
func (r *row) count(steps int) {
	r.steps += steps
	if steps >= stepsPerSpend {
		stack.PollIfLong(steps)
	}
}

//go:noinline
func (r *row) value(i int) types.Value {
	value := r.in[i].Value(r.at)
	r.count(len(value.Text()) + stepsPerValue*len(value.Items()))
	return value
}

//go:noinline
func (r *row) items(i int) []types.Value {
	items := r.in[i].Peek(r.at).Items()
	r.count(stepsPerValue * len(items))
	return items
}

// values returns all the arguments.
//
//go:noinline
func (r *row) values() []types.Value {
	values := make([]types.Value, len(r.in))
	for i := range values {
		values[i] = r.value(i)
	}
	return values
}

//go:noinline
func (r *row) intOr(i int, usual int64) int64 {
	if r.has(i) {
		return r.int(i)
	}
	return usual
}

//go:noinline
func (r *row) textOr(i int, usual string) string {
	if r.has(i) {
		return r.text(i)
	}
	return usual
}

//go:noinline
func (r *row) setNull() { r.out.SetNull(r.at) }

//go:noinline
func (r *row) setInt(n int64) { r.out.Ints[r.at] = n }

// setIntIf sets the result to n, or to NULL unless ok.
//
//go:noinline
func (r *row) setIntIf(n int64, ok bool) {
	r.out.Ints[r.at] = n
	if !ok {
		r.setNull()
	}
}

//go:noinline
func (r *row) setCount(n int) { r.setInt(int64(n)) }

//go:noinline
func (r *row) setBool(b bool) { r.out.Ints[r.at] = bit(b) }

//go:noinline
func (r *row) setFloat(f float64) { r.out.Floats[r.at] = f }

// setWide sets the result to w, or to NULL unless ok.
//
//go:noinline
func (r *row) setWide(w types.Wide, ok bool) {
	r.out.Wides[r.at] = w
	if !ok {
		r.setNull()
	}
}

func (r *row) setText(s string) {
	if r.roomFor(int64(len(s))) {
		r.count(len(s))
		r.out.SetText(r.at, s)
	}
}

// setCut sets the result of a function that cuts to the bytes from start to end of its first argument.
func (r *row) setCut(start, end int) {
	base := r.in[0].Spans[r.at&r.in[0].Mask()].Start
	r.out.Spans[r.at] = vector.Span{Start: base + uint32(start), End: base + uint32(end)}
}

// setTextIf sets the result to s, or to NULL unless ok.
func (r *row) setTextIf(s string, ok bool) {
	if ok {
		r.setText(s)
	} else {
		r.setNull()
	}
}

// buffer returns an empty buffer whose contents go to setBuffer.
func (r *row) buffer() []byte { return r.scratch[:0] }

//go:noinline
func (r *row) setBuffer(b []byte) {
	r.scratch = b
	r.setText(types.View(b))
}

//go:noinline
func (r *row) set(v types.Value) {
	if r.roomFor(int64(len(v.Text()))) {
		r.out.Set(r.at, v)
	}
}

func (r *row) setItems(items []types.Value) {
	value := types.NestedValue(r.Result, items)
	r.out.Set(r.at, value)
	r.elements += len(items)
	r.nestedBytes += types.ValueBytes * int64(len(items)) // what the items hold is mostly shared with the arguments
	switch {
	case r.err != nil:
	case value.Size() > budget.MaxNestedBytes:
		r.err = budget.Exceeded("bytes in a value that `"+r.Name+"` makes", budget.MaxNestedBytes)
	case r.elements > budget.MaxElements:
		r.err = LargeBatchError{checkElements(r.Name, r.elements)}
	default:
		r.pay(r.nestedBytes)
	}
}

// roomFor reports whether a result of this many bytes is within the limits, and fails the row if not.
func (r *row) roomFor(bytes int64) bool {
	inBatch := bytes + int64(len(r.out.Data))
	if inBatch > min(r.paid/bufferCopies, budget.MaxValueBytes) && r.err == nil {
		r.err = r.checkBytes(bytes, inBatch)
		r.pay(bufferCopies * inBatch)
	}
	return r.err == nil
}

// bufferCopies allows for a buffer that doubles, and for the scratch from which it is filled.
const bufferCopies = 3

// pay charges the budget for output of this size. A kernel keeps its buffers, so each byte is paid for once.
func (r *row) pay(bytes int64) {
	if bytes <= r.paid || r.err != nil || r.env.Memory == nil {
		return
	}
	bytes += bytes / 8
	if err := r.env.Memory.Grow(bytes - r.paid); err != nil {
		r.err = LargeBatchError{err}
		return
	}
	if r.Call.paid == nil {
		r.Call.paid = map[*vector.Vector]int64{}
	}
	r.paid, r.Call.paid[r.out] = bytes, bytes
}

func (c *Call) checkBytes(inValue, inBatch int64) error {
	switch {
	case inValue > budget.MaxValueBytes:
		return budget.Exceeded("bytes in a value that `"+c.Name+"` makes", budget.MaxValueBytes)
	case inBatch > maxBatchBytes:
		return LargeBatchError{budget.Exceeded("bytes that `"+c.Name+"` makes for one batch of rows", maxBatchBytes)}
	}
	return nil
}

// checkElements refuses a function's array, map or rows if there are too many.
func checkElements(function string, count int) error {
	if count > budget.MaxElements {
		return budget.Exceeded("elements in a value that `"+function+"` makes", budget.MaxElements)
	}
	return nil
}

//go:noinline
func (r *row) fail(format string, args ...any) { r.err = failure(format, args...) }

func bit(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

// isShortPattern fails the row if a text is too long to be a pattern.
func (r *row) isShortPattern(text string) bool {
	if len(text) > budget.MaxPatternBytes {
		r.err = budget.Exceeded("bytes in a pattern of `"+r.Name+"`", budget.MaxPatternBytes)
	}
	return len(text) <= budget.MaxPatternBytes
}

// lastUsed remembers what was made from the last text, such as a compiled pattern, which is nearly
// always the same from row to row.
type lastUsed[T any] struct {
	text string
	made T
	set  bool
}

// get fails the row, with no error of build's, for a text that is too long to be a pattern.
func (l *lastUsed[T]) get(r *row, text string, build func(string) (T, error)) (made T, err error) {
	if !r.isShortPattern(text) {
		return made, nil
	}
	if !l.set || l.text != text {
		l.text = string([]byte(text))
		l.made, err = build(l.text)
		l.set = err == nil
	}
	return l.made, err
}

// appendText is append that fails the row instead of passing the limit on a value's size.
//
//go:noinline
func (r *row) appendText(dst []byte, s string) []byte {
	if !r.roomFor(int64(len(dst) + len(s))) {
		return dst
	}
	return append(dst, s...)
}
