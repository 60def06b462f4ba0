package exec

import (
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/ast"
)

// frames has, for each position, the positions from starts up to ends that a function looks at.
// Neither list ever falls, and no frame ends before it starts.
type frames struct{ starts, ends []int32 }

func (w *windower) frames(frame ast.Frame) frames {
	f := frames{w.bounds(frame, frame.Start, 0), w.bounds(frame, frame.End, 1)}
	for at, start := range f.starts {
		f.ends[at] = max(f.ends[at], start)
	}
	return f
}

// bounds places one side of every frame. past is 0 for the start, and 1 for the end.
func (w *windower) bounds(frame ast.Frame, bound ast.Bound, past int64) []int32 {
	out, offset := make([]int32, len(w.Rows)), bound.Offset
	if bound.Kind == ast.Preceding {
		offset = -offset
	}
	var key *vector.Vector
	if frame.Range && offset != 0 {
		key = vector.New(w.Keys[w.step.Partitions].Expr.Type)
		key.Gather(w.held.Columns[w.keySlots[w.step.Partitions]], w.Rows)
	}
	w.eachPartition(func(start, end int32) {
		switch {
		case bound.Kind == ast.UnboundedPreceding:
			fill(out[start:end], start)
		case bound.Kind == ast.UnboundedFollowing:
			fill(out[start:end], end)
		case !frame.Range:
			for at := start; at < end; at++ {
				out[at] = int32(min(max(int64(at)+offset+past, int64(start)), int64(end)))
			}
		default:
			w.rangeBounds(out, key, start, end, float64(offset), past == 1)
		}
	})
	return out
}

// rangeBounds places a bound that lies at a distance along the key, which is nil for CURRENT ROW.
// A row whose key is NULL reaches just the others like it. As in Hive, a row at exactly that distance is
// left out of a frame that ends before the current row, or starts after it.
func (w *windower) rangeBounds(out []int32, key *vector.Vector, start, end int32, offset float64, isEnd bool) {
	reach, direction := start, 1.0
	if key != nil && w.Keys[w.step.Partitions].Descending {
		direction = -1
	}
	for first := start; first < end; {
		next := w.endOfTies(first, end)
		switch {
		case key != nil && !key.IsNull(first):
			for ; reach < end && !key.IsNull(reach); reach++ {
				if gap := direction * distance(key, first, reach); gap > offset || gap == offset && offset < 0 {
					break
				}
			}
			fill(out[first:next], reach)
		case isEnd:
			fill(out[first:next], next)
			reach = next
		default:
			fill(out[first:next], first)
			reach = next
		}
		first = next
	}
}

// edges returns the first or last position of each frame, passing over NULLs if asked to.
func (f frames) edges(values *vector.Vector, last, skipNulls bool) []int32 {
	edges, usable := make([]int32, len(f.starts)), func(at int32) bool { return !skipNulls || !values.IsNull(at) }
	edge, next := int32(noRow), int32(0)
	for at, start := range f.starts {
		end := f.ends[at]
		if last {
			for ; next < end; next++ {
				if usable(next) {
					edge = next
				}
			}
		} else {
			for edge = max(edge, start); edge < end && !usable(edge); {
				edge++
			}
		}
		edges[at] = edge
		if edge < start || edge >= end {
			edges[at] = noRow
		}
	}
	return edges
}

// extremes returns the position of the least value in each frame, or with sign -1 the greatest.
func (f frames) extremes(values *vector.Vector, sign int) []int32 {
	best, next := make([]int32, len(f.starts)), int32(0)
	var contenders []int32 // each later and worse than the one before
	for at, start := range f.starts {
		for ; next < f.ends[at]; next++ {
			if values.IsNull(next) {
				continue
			}
			for len(contenders) > 0 && sign*vector.Compare(values, contenders[len(contenders)-1], values, next) >= 0 {
				contenders = contenders[:len(contenders)-1]
			}
			contenders = append(contenders, next)
		}
		for len(contenders) > 0 && contenders[0] < start {
			contenders = contenders[1:]
		}
		best[at] = noRow
		if len(contenders) > 0 {
			best[at] = contenders[0]
		}
	}
	return best
}

func (w *windower) aggregateOver(call plan.WindowCall, f frames, args []*vector.Vector) (*vector.Vector, error) {
	whole, growing := true, true
	w.eachPartition(func(start, end int32) {
		growing = growing && f.starts[end-1] == start
		whole = whole && growing && f.ends[start] == end
	})
	out := vector.New(call.Column.Type)
	switch name := call.Call.Name; {
	case whole:
		return w.overPartitions(call, args)
	case name == "min":
		out.Gather(args[0], f.extremes(args[0], 1))
	case name == "max":
		out.Gather(args[0], f.extremes(args[0], -1))
	case !call.Distinct && w.byRunningTotals(name, f, args, out):
	case growing:
		return w.overGrowingFrames(call, f, args)
	default:
		return w.overEachFrame(call, f, args)
	}
	return out, nil
}

// byRunningTotals computes count, sum and avg as the difference of two running totals, as Hive does.
// It reports false for what it cannot compute.
func (w *windower) byRunningTotals(name string, f frames, args []*vector.Vector, out *vector.Vector) bool {
	adds := (name == "sum" || name == "avg") && (args[0].Type.Class() == types.Ints || args[0].Type.Class() == types.Floats)
	if !adds && (name != "count" || len(args) > 1) {
		return false
	}
	counts, nulls := make([]int64, len(f.starts)), []bool(nil)
	if len(args) > 0 {
		nulls = args[0].Nulls
	}
	if len(nulls) > 0 {
		totals(w, f, slices.Repeat([]int64{1}, len(counts)), nulls, counts)
	} else {
		for at, start := range f.starts {
			counts[at] = int64(f.ends[at] - start)
		}
	}
	if !adds {
		out.Ints = counts
		return true
	}
	switch out.Resize(len(counts)); {
	case out.Type.Class() == types.Ints:
		totals(w, f, args[0].Ints, nulls, out.Ints)
	case args[0].Type.Class() == types.Ints:
		totals(w, f, args[0].Ints, nulls, out.Floats)
	default:
		totals(w, f, args[0].Floats, nulls, out.Floats)
	}
	for at, count := range counts {
		if count == 0 {
			out.SetNull(int32(at))
		} else if name == "avg" {
			out.Floats[at] /= float64(count)
		}
	}
	return true
}

//go:noinline
func totals[In, Out int64 | float64](w *windower, f frames, values []In, nulls []bool, out []Out) {
	var running []Out
	w.eachPartition(func(start, end int32) {
		running = sized(running, int(end-start)+1)
		var sum Out
		for at := start; at < end; at++ {
			if len(nulls) == 0 || !nulls[at] {
				sum += Out(values[at])
			}
			running[at-start+1] = sum
		}
		for at := start; at < end; at++ {
			out[at] = running[f.ends[at]-start] - running[f.starts[at]-start]
		}
	})
}

func (w *windower) overPartitions(call plan.WindowCall, args []*vector.Vector) (*vector.Vector, error) {
	groups, count := make([]int32, len(w.Rows)), 0
	w.eachPartition(func(start, end int32) {
		fill(groups[start:end], int32(count))
		count++
	})
	t, memory := newTally(call.Aggregation), meter{account: &w.account}
	for from := 0; from < len(groups); from += w.BatchSize {
		to := min(from+w.BatchSize, len(groups))
		if err := w.feed(t, &memory, groups[from:to], count, sliced(args, from, to), to-from); err != nil {
			return nil, err
		}
	}
	result, err := t.Result(count)
	if err != nil {
		return nil, err
	}
	return new(gatherer).gather([]*vector.Vector{result}, groups)[0], nil
}

func (w *windower) feed(t *tally, memory *meter, groups []int32, groupCount int, args []*vector.Vector, n int) error {
	if err := t.add(groups, groupCount, args, n); err != nil {
		return err
	}
	if err := memory.raise(t.size()); err != nil {
		return err
	}
	return budget.Tick(w.ctx)
}

// overGrowingFrames is for frames that all start with their partition, so that each adds to the last.
func (w *windower) overGrowingFrames(call plan.WindowCall, f frames, args []*vector.Vector) (*vector.Vector, error) {
	t, out := newTally(call.Aggregation), newStore(&w.account, []*plan.Expr{plan.Ref(call.Column)})
	var some gatherer
	var added int32
	positions, results, first := vector.All(len(f.ends)), make([]*vector.Vector, 1), []int32{0}
	for at, end := range f.ends {
		if start := f.starts[at]; int(start) == at {
			t.reset()
			added = start
		}
		var err error
		if end > added {
			err, added = t.add(nil, 1, some.gather(args, positions[added:end]), int(end-added)), end
		}
		if err == nil {
			results[0], err = t.Result(1)
		}
		if err == nil {
			err = out.add(results, first)
		}
		if err == nil && at%64 == 0 {
			err = budget.Tick(w.ctx)
		}
		if err != nil {
			return nil, err
		}
	}
	return out.Columns[0], nil
}

// overEachFrame makes a group of each frame, and so reads a row once for every frame that it is in.
func (w *windower) overEachFrame(call plan.WindowCall, f frames, args []*vector.Vector) (*vector.Vector, error) {
	var work int64
	for at, start := range f.starts {
		work += int64(f.ends[at] - start)
	}
	if work > budget.MaxJoinPairs {
		return nil, budget.Exceeded("rows in all the frames of one window function", budget.MaxJoinPairs)
	}
	t, memory := newTally(call.Aggregation), meter{account: &w.account}
	var some gatherer
	var groups, members []int32
	for at, start := range f.starts {
		for member := start; member < f.ends[at]; member++ {
			groups, members = append(groups, int32(at)), append(members, member)
		}
		if len(members) == 0 || len(members) < w.BatchSize && at < len(f.starts)-1 {
			continue
		}
		if err := w.feed(t, &memory, groups, at+1, some.gather(args, members), len(members)); err != nil {
			return nil, err
		}
		groups, members = groups[:0], members[:0]
	}
	return t.Result(len(f.starts))
}
