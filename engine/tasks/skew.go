package tasks

import (
	"slices"
	"strconv"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/plan"
	"hivelab/engine/setting"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
	"hivelab/engine/words"
	"hivelab/parser/diag"
)

// NoteHotKey is the note for a key that overloads a reducer.
const NoteHotKey = "hot-key"

// HotKey is a key with so many rows that its reducer has far more to do than the others.
type HotKey struct {
	// Key is as in a condition: "city = 'Lima'".
	Key  string `json:"key"`
	Rows int64  `json:"rows"`
	Task int    `json:"task"`
}

// mostKeys bounds the keys that a stage keeps count of. A key with a large share of the rows is among the first so many.
const mostKeys = 1 << 15

// keyTally numbers the keys that reach a stage. Each edge counts its own rows of each.
type keyTally struct {
	// exprs has the keys as each edge names them.
	exprs  [][]*plan.Expr
	index  distinct.Index
	values vector.Batch
	lanes  []int32
	// Unless exact is set, a large shuffle counts only the batches that lean to one lane. partial says that some were left out.
	exact, partial bool
	rows           int
	// cure is the setting that relieves a reducer of this stage, if any.
	cure setting.Name
}

// takes reports whether to count the keys of some rows. A nil tally takes none.
func (t *keyTally) takes(counts *laneRows, lanes, rows int) bool {
	const tooFewToTell, chance = 256, 4
	if t == nil {
		return false
	}
	most := int(slices.Max(counts[:min(lanes+1, len(counts))]))
	leans := rows < tooFewToTell || 2*(most-chance)*(min(lanes, len(counts))-1) > 3*(rows-most)
	taken := leans || t.exact || !t.partial && t.rows+rows <= vector.BatchSize
	t.partial = t.partial || !taken
	return taken
}

func (t *keyTally) add(e *Edge, keys []*vector.Vector, rows, lanes []int32) {
	t.rows += len(rows)
	var ids, fresh []int32
	if t.index.Len() < mostKeys || t.exact {
		ids, fresh = t.index.Add(keys, rows)
	} else {
		ids = t.index.Find(keys, rows)
	}
	for _, key := range keys[len(t.values.Columns):] {
		t.values.Columns = append(t.values.Columns, vector.New(key.Type))
	}
	t.values.AppendRows(&vector.Batch{Columns: keys}, fresh)
	t.lanes = append(t.lanes, make([]int32, len(fresh))...)
	e.byKey = append(e.byKey, make([]share, len(t.lanes)-len(e.byKey))...)
	for k, id := range ids {
		if id == distinct.Absent {
			continue
		}
		e.byKey[id].add(share{1, int64(e.widths[k])})
		t.lanes[id] = lanes[k]
	}
}

func (t *keyTally) spell(id, edge int) string {
	var parts []string
	for i, column := range t.values.Columns {
		value := plan.Constant(column.Value(int32(id)))
		key := t.exprs[min(edge, len(t.exprs)-1)][i]
		parts = append(parts, key.String()+words.Either(value.Value.IsNull(), " IS ", " = ")+value.String())
	}
	return strings.Join(parts, " AND ")
}

// shareOf adds up a key's rows over a stage's edges, and tells the most that one of them has, and which.
//
//go:noinline
func (s *Stage) shareOf(id int) (total share, most int64, heaviest int) {
	for i, edge := range s.Inputs {
		if id < len(edge.byKey) {
			total.add(edge.byKey[id])
			if edge.byKey[id].rows > most {
				most, heaviest = edge.byKey[id].rows, i
			}
		}
	}
	return total, most, heaviest
}

// findHotKey looks for a key that is most of the busiest task's rows, and has several times those of other keys.
func (s *Stage) findHotKey() {
	const fewestRows, timesOtherKeys, timesOtherTasks = 10, 3, 1.5
	keys := len(s.keys.lanes)
	if len(s.Tasks) < 2 || keys < 2 {
		return
	}
	hot, most, side := 0, int64(0), 0
	for id := range keys {
		if total, _, heaviest := s.shareOf(id); total.rows > most {
			hot, most, side = id, total.rows, heaviest
		}
	}
	rows, _ := s.Total()
	task := s.Tasks[s.keys.lanes[hot]]
	othersMean := float64(rows-task.Rows) / float64(len(s.Tasks)-1)
	standsOut := most >= fewestRows && most*int64(keys-1) >= timesOtherKeys*(rows-most)
	if standsOut && task == s.Busiest() && 2*most >= task.Rows && float64(task.Rows) >= timesOtherTasks*othersMean {
		s.HotKey = &HotKey{Key: s.keys.spell(hot, side), Rows: most, Task: task.Number}
	}
}

// Finish settles the counts of a run, and returns a note for each key that overloads a task.
func (g *Graph) Finish() (notes []diag.Note) {
	g.ran = true
	for _, stage := range g.stages {
		if stage.keys == nil {
			continue
		}
		for _, edge := range stage.Inputs {
			edge.settle()
		}
		if slices.ContainsFunc(g.stages, func(later *Stage) bool { return later.relieves == stage && !later.isUnneeded() }) {
			continue
		}
		stage.findHotKey()
		if stage.HotKey != nil {
			notes = append(notes, g.noteHotKey(stage))
		}
	}
	return notes
}

func (g *Graph) noteHotKey(stage *Stage) diag.Note {
	hot := stage.HotKey
	rows, _ := stage.Total()
	note := diag.Warnf(NoteHotKey, diag.Span{}, "One key overloads a reducer: %s has %s of the %s that are shuffled to %s. "+
		"Equal keys go to one reducer, so more reducers would not help.",
		words.Code(hot.Key), words.Either(stage.keys.partial, "at least ", "")+budget.Count(hot.Rows), words.Plural(rows, "row"),
		words.Plural(len(stage.Tasks), "reducer"))
	switch stage.keys.cure {
	case setting.GroupBySkew:
		return note.WithFix(diag.InsertBefore("Spread the rows at random first", diag.Span{}, setting.GroupBySkew.Set("true")+";\n"))
	case setting.SkewJoin:
		settings := setting.SkewJoin.Set("true") + ";\n" + setting.SkewJoinKey.Set(strconv.FormatInt(hot.Rows/2, 10)) + ";\n"
		return note.WithFix(diag.InsertBefore("Join that key apart", diag.Span{}, settings))
	}
	return note
}

// SetAside is the skew join: reducers leave the keys with very many rows in files, for a map join afterwards. It takes the keys of
// the join's answer once all of it is known, and lists the rows that the later task makes.
func (g *Graph) SetAside(sort *plan.Sort, keys []*vector.Vector, count int) (rows []int32) {
	edge := g.into[sort][0]
	reducers := edge.Sources[0].Stage
	aside := make([]bool, len(reducers.keys.lanes))
	for id, lane := range reducers.keys.lanes {
		total, most, _ := reducers.shareOf(id)
		aside[id] = most >= sort.SkewedAt
		if aside[id] {
			edge.add(int(lane), 0, total)
		}
	}
	for row, id := range reducers.keys.index.Find(keys, vector.All(count)) {
		if id != distinct.Absent && aside[id] {
			rows = append(rows, int32(row))
		}
	}
	return rows
}
