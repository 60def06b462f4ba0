package tasks

import (
	"slices"
	"sort"

	"hivelab/engine/budget"
	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// EdgeKind is how rows get from one stage to another.
type EdgeKind string

// The kinds of edge.
const (
	// Shuffle sends each row to the one reducer that its key picks.
	Shuffle EdgeKind = "shuffle"
	// Broadcast copies every row to every task.
	Broadcast EdgeKind = "broadcast"
	// ByBucket sends each row to the tasks that read the bucket of its key.
	ByBucket EdgeKind = "by-bucket"
	// Pairing has each task read the matching buckets of another table itself.
	Pairing EdgeKind = "pairing"
	// ViaFiles leaves rows in files, for a later job to read.
	ViaFiles EdgeKind = "files"
)

// Edge is the rows that one stage takes from another.
type Edge struct {
	Kind EdgeKind `json:"kind"`
	// From names the stages that send, or the table whose buckets are paired.
	From []string `json:"from"`
	// Route says how a row's task is picked.
	Route string `json:"route"`
	// Rows and Bytes count each row once, however many tasks get it.
	Rows  int64 `json:"rows"`
	Bytes int64 `json:"bytes"`

	// Keys are what the sender must compute to count a row, if anything. Those of a correlated subquery are in terms of Domain.Outer.
	Keys   []*plan.Expr `json:"-"`
	Domain *plan.Domain `json:"-"`
	// NotNull are columns that a join lets no NULL through in, so that those rows are not sent.
	NotNull []*plan.Column `json:"-"`
	// keyPlaces, if set, picks the keys that are hashed from those of a group, in their order. -1 is the constant true.
	keyPlaces []int
	// Combines says that a task sends one row for each group, and Top, if not 0, that it sends no more rows than that.
	Combines bool `json:"-"`
	Top      int  `json:"-"`
	// Dealer picks a lane for each row. A task takes the lane that is its Bucket modulo the lanes.
	Dealer `json:"-"`

	Sources []*Task `json:"-"`
	Targets []*Task `json:"-"`
	// Flows are between the first tasks of bands, once the job is summed up.
	Flows []Flow `json:"-"`

	// pending is what the task that sent last has sent down each lane, and sent is all before that.
	sender  int
	pending []share
	used    []int32
	sent    []laneFlow
	topped  []int
	copied  int64
	byKey   []share
	widths  []int32
	tidyAt  int
	settled bool
}

// Flow is the rows that go from one band of tasks to another.
type Flow struct {
	From, To    *Task
	Rows, Bytes int64
}

type share struct{ rows, bytes int64 }

func (s *share) add(more share) {
	s.rows += more.rows
	s.bytes += more.bytes
}

type laneFlow struct {
	from, lane int32
	share
}

// Ends reports whether rows that cross the edge leave their task.
func (e *Edge) Ends() bool { return e.Kind == Shuffle || e.Kind == ViaFiles }

func (e *Edge) hashed(keys []*vector.Vector) []*vector.Vector {
	if e.keyPlaces == nil || len(keys) == 0 {
		return keys
	}
	picked := make([]*vector.Vector, len(e.keyPlaces))
	for i, place := range e.keyPlaces {
		if place < 0 {
			picked[i] = vector.Constant(types.BoolValue(true))
		} else {
			picked[i] = keys[place]
		}
	}
	return picked
}

// Send deals rows of a task by their keys, and counts them. Of rows that have no key it returns the lanes, unless there is only one.
func (e *Edge) Send(from int, keys, values []*vector.Vector, rows []int32) (lanes []int32) {
	if e.CountKnown(from, e.hashed(keys), values, rows) {
		return nil
	}
	if e.Kind != Pairing { // whose lane is that of the file
		lanes = e.Deal(from, e.hashed(keys), rows)
	}
	e.Count(from, keys, values, rows, lanes)
	return lanes
}

// Count counts rows of a task, whose lanes are known, at the size of their values.
func (e *Edge) Count(from int, keys, values []*vector.Vector, rows, lanes []int32) {
	from = min(from, len(e.Sources)-1)
	if e.Top > 0 {
		rows = e.withinTop(from, rows)
		lanes = lanes[:min(len(lanes), len(rows))]
	}
	tally := e.Targets[0].Stage.keys
	if e.Kind != Shuffle || len(keys) == 0 {
		tally = nil
	}
	if lanes == nil && tally == nil {
		lane := 0
		if e.Kind == Pairing {
			lane = e.Sources[from].Bucket % e.Lanes
		}
		e.add(from, lane, share{int64(len(rows)), weigh(values, rows)})
		return
	}
	e.widths = weighEach(values, rows, e.widths)
	if lanes == nil {
		lanes = make([]int32, len(rows))
	}
	e.turnTo(from)
	var counts laneRows
	pending, used := e.pending, slices.Grow(e.used, len(rows))
	for k, width := range e.widths {
		lane := lanes[k]
		if pending[lane].rows == 0 {
			used = used[:len(used)+1] // append would be a call, for which the loop gives up its registers
			used[len(used)-1] = lane
		}
		pending[lane].add(share{1, int64(width)})
		counts[uint8(lane+1)]++
	}
	e.used = used
	if tally.takes(&counts, e.Lanes, len(rows)) {
		tally.add(e, e.hashed(keys), rows, lanes)
	}
}

// CountAs gives the edge the counts of one that has carried the same rows.
func (e *Edge) CountAs(twin *Edge) {
	e.sender, e.pending, e.used, e.sent = twin.sender, slices.Clone(twin.pending), slices.Clone(twin.used), slices.Clone(twin.sent)
	if e.Kind == Shuffle {
		e.byKey, e.Targets[0].Stage.keys = twin.byKey, twin.Targets[0].Stage.keys
	}
}

func (e *Edge) withinTop(from int, rows []int32) []int32 {
	if e.topped == nil {
		e.topped = make([]int, len(e.Sources))
	}
	rows = rows[:min(len(rows), e.Top-e.topped[from])]
	e.topped[from] += len(rows)
	return rows
}

func (e *Edge) add(from, lane int, more share) {
	e.turnTo(from)
	if e.pending[lane].rows == 0 {
		e.used = append(e.used, int32(lane))
	}
	e.pending[lane].add(more)
}

// turnTo makes pending that of a task. Tasks mostly send one after another, so memory follows the flows and not tasks × lanes.
func (e *Edge) turnTo(from int) {
	if e.pending == nil {
		e.pending = make([]share, e.Lanes)
	}
	if from == e.sender {
		return
	}
	for _, lane := range e.used {
		e.sent = append(e.sent, laneFlow{int32(e.sender), lane, e.pending[lane]})
		e.pending[lane] = share{}
	}
	e.sender, e.used = from, e.used[:0]
	if len(e.sent) >= e.tidyAt {
		e.tidy()
	}
}

// tidy adds up the flows of tasks that took turns.
func (e *Edge) tidy() {
	const bytesPerFlow = 128 // with those that may follow before the next time, and their garbage
	budget.MustFit(bytesPerFlow * int64(len(e.sent)))
	place := func(i int) int64 { return int64(e.sent[i].from)<<32 | int64(e.sent[i].lane) }
	sort.Slice(e.sent, func(a, b int) bool {
		stack.Poll()
		return place(a) < place(b)
	})
	kept := e.sent[:0]
	for _, flow := range e.sent {
		if last := len(kept) - 1; last >= 0 && kept[last].from == flow.from && kept[last].lane == flow.lane {
			kept[last].add(flow.share)
		} else {
			kept = append(kept, flow)
		}
	}
	e.sent, e.tidyAt = kept, max(2*len(kept), 1<<16)
}

// settle gives each target what came down its lane. It does nothing the second time.
func (e *Edge) settle() {
	if e.settled {
		return
	}
	e.settled = true
	e.turnTo(-1)
	lanes := e.pending
	for _, flow := range e.sent {
		lanes[flow.lane].add(flow.share)
		e.Rows += flow.rows
		e.Bytes += flow.bytes
	}
	for _, task := range e.Targets {
		taken := lanes[task.Bucket%e.Lanes]
		switch {
		case e.Ends():
			task.Rows += taken.rows
			task.Bytes += taken.bytes
		case e.Kind != Pairing:
			e.copied += taken.bytes
		}
	}
}

func (e *Edge) finish() {
	e.settle()
	for i, task := range e.Sources {
		stage := task.Stage
		if i > 0 && stage == e.Sources[i-1].Stage {
			continue
		}
		if stage.Paired {
			stage.Name = stage.Table
			stage.cutBands()
		}
		e.From = append(e.From, stage.Name)
	}
}

// bandFlows keeps only what a picture needs. Where nothing was counted, it has an empty flow for each way that a row could take.
func (e *Edge) bandFlows(counted bool) {
	first := func(task *Task) *Task { return task.Stage.Bands[task.Band][0] }
	type taker struct {
		band  *Task
		tasks int64
	}
	takers := make([][]taker, e.Lanes)
	for _, task := range e.Targets {
		lane := &takers[task.Bucket%e.Lanes]
		if last := len(*lane) - 1; last >= 0 && (*lane)[last].band == first(task) {
			(*lane)[last].tasks++
		} else {
			*lane = append(*lane, taker{first(task), 1})
		}
	}
	if !counted {
		e.sent = e.possibleFlows()
	}
	places := map[[2]*Task]int{}
	for _, flow := range e.sent {
		stack.Poll()
		for _, to := range takers[flow.lane] {
			ends := [2]*Task{first(e.Sources[flow.from]), to.band}
			if _, known := places[ends]; !known {
				places[ends] = len(e.Flows)
				e.Flows = append(e.Flows, Flow{From: ends[0], To: ends[1]})
			}
			e.Flows[places[ends]].Rows += flow.rows * to.tasks
			e.Flows[places[ends]].Bytes += flow.bytes * to.tasks
		}
	}
	*e = Edge{Kind: e.Kind, From: e.From, Route: e.Route, Rows: e.Rows, Bytes: e.Bytes, Sources: e.Sources, Targets: e.Targets,
		Flows: e.Flows}
}

func (e *Edge) possibleFlows() (flows []laneFlow) {
	for i, source := range e.Sources {
		if e.Kind == Pairing {
			flows = append(flows, laneFlow{from: int32(i), lane: int32(source.Bucket % e.Lanes)})
			continue
		}
		if source.Stage.Bands[source.Band][0] != source {
			continue
		}
		for _, target := range e.Targets {
			if target.Stage.Bands[target.Band][0] == target {
				flows = append(flows, laneFlow{from: int32(i), lane: int32(target.Bucket % e.Lanes)})
			}
		}
	}
	return flows
}
