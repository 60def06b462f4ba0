package exec

import (
	"math"
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/order"
	"hivelab/parser/stack"
)

// windower computes functions over sorted rows. A position is an index into Rows.
type windower struct {
	*shuffler
	order.Sorted
	step *plan.Window
	// partitions lists the position at which each starts, and then the end of the last.
	partitions []int32
}

// bytesPerWindowValue covers a result, and the bounds of the frame behind it.
const bytesPerWindowValue = 32

func (j *Job) window(n *plan.Node, step *plan.Window, emit consumer) error {
	made := map[*plan.Column]bool{}
	for _, call := range step.Calls {
		made[call.Column] = true
	}
	passed := slices.DeleteFunc(slices.Clone(n.Columns), func(column *plan.Column) bool { return made[column] })
	w := &windower{shuffler: j.newShuffler(step, passed), step: step}
	defer w.account.Close()
	argSlots := make([][]int, len(step.Calls))
	for i, call := range step.Calls {
		for _, arg := range call.Args {
			argSlots[i] = append(argSlots[i], w.slotOf(arg))
		}
	}
	err := w.fill(n.Inputs[0], w.keeping(step.Top, step.Partitions))
	if err != nil {
		return err
	}
	if w.Sorted, err = w.sorted(step.Top, step.Partitions); err != nil || len(w.Rows) == 0 {
		return err
	}
	if err := w.account.Grow(int64(len(w.Rows)*len(step.Calls)) * bytesPerWindowValue); err != nil {
		return err
	}
	w.partitions = w.runs(step.Partitions)
	offered, results := slices.Clone(passed), make([]*vector.Vector, len(step.Calls))
	for i, call := range step.Calls {
		var args []*vector.Vector
		for _, slot := range argSlots[i] {
			args = append(args, w.held.Columns[slot])
		}
		if results[i], err = w.call(call, new(gatherer).gather(args, w.Rows)); err != nil {
			return err
		}
		if err := budget.Tick(j.ctx); err != nil {
			return err
		}
		offered = append(offered, call.Column)
	}
	var out gatherer
	emit = picking(offered, n.Columns, emit)
	return w.eachRun(w.Rows, func(from, to, task int) error {
		return emit(dense(slices.Concat(out.gather(w.held.Columns[:len(passed)], w.Rows[from:to]), sliced(results, from, to)), to-from,
			task))
	})
}

// runs lists the positions at which one of the first keys changes, and then the end.
func (w *windower) runs(keys int) []int32 {
	starts := []int32{0}
	for at, agree := range w.Agree[1:] {
		stack.PollAt(at)
		if int(agree) <= keys { // the reducer is one more key
			starts = append(starts, int32(at+1))
		}
	}
	return append(starts, int32(len(w.Rows)))
}

// tied reports whether the row at a position equals the one before it on every key.
func (w *windower) tied(at int32) bool { return int(w.Agree[at]) > len(w.Keys) }

// eachPartition calls visit with the positions at which each partition starts and ends.
//
//go:noinline
func (w *windower) eachPartition(visit func(start, end int32)) {
	for i, end := range w.partitions[1:] {
		stack.Poll()
		visit(w.partitions[i], end)
	}
}

// call computes a function at every position. The arguments are in the order of the positions.
func (w *windower) call(call plan.WindowCall, args []*vector.Vector) (*vector.Vector, error) {
	out := vector.New(call.Column.Type)
	switch call.Name {
	case "row_number", "rank", "dense_rank", "percent_rank", "cume_dist":
		out.Resize(len(w.Rows))
		w.eachPartition(func(start, end int32) { w.rank(call.Name, out, start, end) })
	case "ntile":
		out.Resize(len(w.Rows))
		w.eachPartition(func(start, end int32) { tile(out.Ints[start:end], call.Args[0].Value.Int()) })
	case "lag", "lead":
		w.shift(call, args, out)
	case "first_value", "last_value":
		out.Gather(args[0], w.frames(call.Frame).edges(args[0], call.Name == "last_value", call.IgnoreNulls))
	default:
		return w.aggregateOver(call, w.frames(call.Frame), args)
	}
	return out, nil
}

func (w *windower) rank(name string, out *vector.Vector, start, end int32) {
	if name == "row_number" {
		for at := start; at < end; at++ {
			out.Ints[at] = int64(at - start + 1)
		}
		return
	}
	for first, distinct := start, int64(1); first < end; distinct++ {
		next := w.endOfTies(first, end)
		switch name {
		case "rank":
			fill(out.Ints[first:next], int64(first-start+1))
		case "dense_rank":
			fill(out.Ints[first:next], distinct)
		case "percent_rank":
			fill(out.Floats[first:next], float64(first-start)/float64(max(end-start-1, 1)))
		default:
			fill(out.Floats[first:next], float64(next-start)/float64(end-start))
		}
		first = next
	}
}

func (w *windower) endOfTies(at, end int32) int32 {
	for at++; at < end && w.tied(at); {
		at++
	}
	return at
}

func fill[T any](s []T, value T) {
	for i := range s {
		s[i] = value
	}
}

// tile cuts a partition into nearly equal tiles, the larger first.
func tile(out []int64, tiles int64) {
	size, larger := int64(len(out))/tiles, int64(len(out))%tiles
	for number := int64(1); len(out) > 0; number++ {
		rows := size
		if number <= larger {
			rows++
		}
		fill(out[:rows], number)
		out = out[rows:]
	}
}

// shift is lag and lead.
func (w *windower) shift(call plan.WindowCall, args []*vector.Vector, out *vector.Vector) {
	by := int64(1)
	if len(args) > 1 {
		by = call.Args[1].Value.Int()
	}
	if call.Name == "lag" {
		by = -by
	}
	sources := make([]int32, len(w.Rows))
	w.eachPartition(func(start, end int32) {
		for at := start; at < end; at++ {
			if source := int64(at) + by; source >= int64(start) && source < int64(end) {
				sources[at] = int32(source)
			} else {
				sources[at] = noRow
			}
		}
	})
	if len(args) < 3 {
		out.Gather(args[0], sources)
		return
	}
	both := vector.New(out.Type)
	both.AppendRows(args[0], vector.All(len(sources)))
	var outside []int32
	for at, source := range sources {
		if source == noRow {
			sources[at], outside = int32(len(sources)+len(outside)), append(outside, int32(at))
		}
	}
	both.AppendRows(args[2], outside)
	out.Gather(both, sources)
}

// distance returns how far the row at position `to` lies after that at `from`, along a key that has no NULL there.
func distance(key *vector.Vector, from, to int32) float64 {
	switch t := key.Type; {
	case t.Class() == types.Ints && key.Ints[from] < 0 == (key.Ints[to] < 0):
		return float64(key.Ints[to] - key.Ints[from])
	case t.Class() == types.Ints:
		return float64(key.Ints[to]) - float64(key.Ints[from])
	case t.Class() == types.Floats && key.Floats[to] == key.Floats[from]:
		return 0
	case t.Class() == types.Floats:
		return key.Floats[to] - key.Floats[from]
	case t.Kind == types.KindDecimal: // Hive drops the fraction
		return math.Trunc(types.DecimalToFloat(key.Wides[to].Add(key.Wides[from].Neg()), t.Scale()))
	case t.Class() == types.Wides:
		return float64(key.Wides[to].Hi - key.Wides[from].Hi) // whole seconds
	}
	return float64(vector.Compare(key, to, key, from)) * math.MaxFloat64 // text is equal or out of reach
}
