package write

import (
	"cmp"
	"slices"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/command/stmt"
	"hivelab/engine/serde/orc"
	"hivelab/engine/setting"
	"hivelab/engine/sorted"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/order"
	"hivelab/engine/warehouse"
	"hivelab/engine/warehouse/acid"
	"hivelab/parser/diag"
	"hivelab/parser/stack"
)

// sampledEvents is how many new rows are kept to show where they went.
const sampledEvents = 20

// found is the rows of one partition that a change's query gave, with that query's columns.
type found struct {
	*change
	unit *catalog.Partition
	rows vector.Batch
}

func (f *found) id(row int32) acid.RowID {
	key := f.rows.Columns[f.width:]
	return acid.RowID{WriteID: key[0].Int(row), Bucket: key[1].Int(row), Row: key[2].Int(row)}
}

// takes reports whether a row is the clause's.
func (f *found) takes(clause int, row int32) bool {
	condition := f.rows.Columns[len(f.rows.Columns)-len(f.clauses)+clause]
	return !condition.IsNull(row) && condition.Int(row) != 0
}

// runChange gathers the rows, and writes each partition's events.
func (r *runner) runChange(c *change) error {
	var memory budget.Account
	defer memory.Close()
	r.tx.WriteID(c.table, "") // even if no row matches
	partitions, err := r.gather(c, &memory)
	if err != nil {
		return err
	}
	edit := r.tx.Edit(c.table)
	for _, name := range sorted.Keys(partitions) {
		if err := r.changePartition(partitions[name]); err != nil {
			return err
		}
		unit := partitions[name].unit
		edit.SetStats(unit, r.Measure(unit.Location, false))
		r.NoteDeltas(c.table, unit)
	}
	edit.Save()
	return nil
}

func (r *runner) gather(c *change, memory *budget.Account) (map[string]*found, error) {
	partitions := map[string]*found{}
	err := c.job.Run(r.Ctx, func(_ int, columns []*vector.Vector, rows []int32) error {
		names := columns[c.width+3]
		for len(rows) > 0 {
			run := 1
			for run < len(rows) && (names.Const || names.Text(rows[run]) == names.Text(rows[0])) {
				run++
			}
			f := partitions[names.Text(rows[0])]
			if f == nil {
				f = &found{change: c, unit: cmp.Or(c.table.Partition(names.Text(rows[0])), c.table.Whole())}
				partitions[f.unit.Name] = f
			}
			if err := acid.Keep(&f.rows, columns, rows[:run], memory); err != nil {
				return err
			}
			rows = rows[run:]
		}
		return nil
	})
	return partitions, err
}

func (r *runner) changePartition(f *found) error {
	inOrder := sorted.Stably(slices.Clone(vector.All(f.rows.Len)), func(a, b int32) int { return f.id(a).Compare(f.id(b)) })
	for k := 1; k < len(inOrder) && f.once; k++ {
		if f.id(inOrder[k]) == f.id(inOrder[k-1]) {
			return diag.Errorf(stmt.KindMatchedTwice, f.span, "One row of `%s` matches several rows of the source, "+
				"so MERGE cannot tell which of them should change it.", f.table.Name).
				WithHint("Leave one source row for each key: add them up with GROUP BY, or keep the latest with `row_number()`.")
		}
	}
	for i := range f.clauses {
		clause := &f.clauses[i]
		rows := slices.DeleteFunc(slices.Clone(inOrder), func(row int32) bool { return !f.takes(i, row) })
		if len(rows) == 0 {
			continue
		}
		clause.count += int64(len(rows))
		if clause.updates && r.tx.Settings.Bool(setting.EnforceNotNull) {
			if err := checkNotNull(f.table, f.job, f.rows.Columns, rows); err != nil {
				return err
			}
		}
		if err := r.writeClause(f, *clause, rows); err != nil {
			return err
		}
	}
	return nil
}

// writeClause writes the events of one update or delete. rows are in the order of their ids.
func (r *runner) writeClause(f *found, clause changeClause, rows []int32) error {
	oldBucket := func(row int32) int { return f.id(row).BucketNumber() }
	switch {
	case !r.Rules.SplitsUpdates && clause.updates:
		return r.writeEvents(f, acid.Delta, clause.oldRows, orc.Update, rows, oldBucket)
	case !r.Rules.SplitsUpdates:
		return r.writeEvents(f, acid.Delta, clause.oldRows, orc.Delete, rows, oldBucket)
	}
	if err := r.writeEvents(f, acid.DeleteDelta, clause.oldRows, orc.Delete, rows, oldBucket); err != nil || !clause.updates {
		return err
	}
	if !r.Rules.UpdatesInTwoStatements {
		return r.writeEvents(f, acid.Delta, clause.newRows, orc.Insert, rows, oldBucket)
	}
	// The new rows take the way of any insert: one task writes them all, or they are shuffled and sorted by bucket key.
	sorted.Ascending(rows)
	if f.table.Buckets.Count == 0 {
		return r.writeEvents(f, acid.Delta, clause.newRows, orc.Insert, rows, func(int32) int { return 0 })
	}
	job := order.Job{Rows: len(rows)}
	for _, name := range f.table.Buckets.Columns {
		if at := catalog.ColumnIndex(f.table.Columns, name); at >= 0 {
			key := vector.New(f.table.Columns[at].Type)
			key.Gather(f.rows.Columns[at], rows)
			job.Keys = append(job.Keys, order.Key{Column: key})
		}
	}
	ordered, err := order.Sort(r.Ctx, job)
	if err != nil {
		return err
	}
	for k, place := range ordered.Rows {
		ordered.Rows[k] = rows[place]
	}
	return r.writeEvents(f, acid.Delta, clause.newRows, orc.Insert, ordered.Rows, oldBucket)
}

// writeEvents adds one directory, with an event for each of the rows.
func (r *runner) writeEvents(f *found, kind acid.Kind, statement int, operation int64, rows []int32, bucketOf func(int32) int) error {
	output, err := r.tx.NewEvents(f.table)
	if err != nil {
		return err
	}
	defer output.Close()
	writeID := r.tx.WriteID(f.table, "")
	byBucket := map[int][]int32{}
	for _, row := range rows {
		stack.Poll()
		bucket := bucketOf(row)
		byBucket[bucket] = append(byBucket[bucket], row)
	}
	constant := func(t types.Type, n int64) *vector.Vector { return vector.Constant(types.IntValue(t, n)) }
	columns := slices.Clone(f.rows.Columns[:f.width])
	if operation == orc.Delete {
		columns = nil
		for _, column := range f.table.Columns {
			columns = append(columns, vector.Constant(types.Null(column.Type)))
		}
	}
	id := slices.Clone(f.rows.Columns[f.width : f.width+3])
	if operation == orc.Insert {
		id[0], id[2] = constant(types.BigInt, writeID), vector.New(types.BigInt)
		id[2].Resize(f.rows.Len)
	}
	for bucket, own := range byBucket {
		if operation == orc.Insert {
			id[1] = constant(types.Int, warehouse.BucketProperty(r.Rules, bucket, statement))
			for number, row := range own {
				id[2].Ints[row] = int64(number)
			}
		}
		event := slices.Concat(columns, []*vector.Vector{constant(types.Int, operation)}, id,
			[]*vector.Vector{constant(types.BigInt, writeID)})
		if err := output.Add(bucket, event, own); err != nil {
			return err
		}
	}
	written, err := output.Finish(r.Ctx)
	if err != nil {
		return err
	}
	layout, files := warehouse.LayoutOf(f.table, f.unit, r.tx.Settings), make([]*warehouse.NewFile, len(written))
	for i, file := range written {
		files[i] = &warehouse.NewFile{Name: layout.FileName(file.Bucket), Content: file.Content, Rows: file.Events, HasRows: true}
	}
	name := acid.Name{Kind: kind, First: writeID, Last: writeID, Statement: statement}
	if err := r.tx.PublishWrite(f.unit.Location, name, files, true); err != nil {
		return err
	}
	for i, file := range written {
		r.sampleEvents(f, operation, byBucket[file.Bucket], files[i].Path)
	}
	return nil
}

// sampleEvents keeps a file's first rows, for the page to draw. A delete event has no values to show.
func (r *runner) sampleEvents(f *found, operation int64, rows []int32, path string) {
	if operation == orc.Delete {
		return
	}
	written := r.written(f.table)
	written.RowCount += int64(len(rows))
	for _, row := range rows[:min(len(rows), max(sampledEvents-len(written.Rows), 0))] {
		sampled := warehouse.WrittenRow{Path: path, ShortPath: strings.TrimPrefix(path, f.table.Location+"/")}
		for i := range f.table.Columns {
			sampled.Values = append(sampled.Values, f.rows.Columns[i].Value(row))
		}
		for i, text := range f.unit.Values {
			sampled.Values = append(sampled.Values, warehouse.PartitionValue(text, f.table.PartitionColumns[i].Type, r.Rules))
		}
		written.Rows = append(written.Rows, sampled)
	}
}

// observeBase explains what an overwrite of a transactional table leaves behind.
func (r *runner) observeBase(w *write) {
	if !w.overwrite || w.tally.replaced == 0 || !warehouse.HasData(r.tx.Before.HDFS.Stat(w.table.Location)) {
		return
	}
	r.Note(diag.Infof(stmt.NoteObsolete, diag.Span{}, "OVERWRITE deleted nothing. It wrote a `base_` directory, and readers pass over all "+
		"that is older. Those directories are obsolete, and go with the next compaction."))
	if w.tally.rows == 0 && !r.Rules.WritesInPlace && len(w.dynamic()) == 0 {
		r.Note(diag.Warnf(NoteOverwriteLost, diag.Span{}, "The old rows are gone, as OVERWRITE asks. Hive 3.1 writes no base "+
			"when the query has no rows, and then still reads the old ones. There, use TRUNCATE."))
	}
}
