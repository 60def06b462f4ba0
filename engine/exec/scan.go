package exec

import (
	"context"
	"slices"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/optimize"
	"hivelab/engine/plan"
	"hivelab/engine/serde"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/tasks"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/warehouse"
	"hivelab/parser/ast"
)

// scanner reads the files of a table, and adds the columns that come from their paths.
type scanner struct {
	*Job
	step *plan.Scan
	// data and keys are the positions of the wanted columns among the table's. A batch has those, the
	// file's name and the row's offset.
	data, keys []int
	// identity is the same for the scan's Identity, which a batch has before the offset.
	identity         []int
	living           *livingRows
	named, hasOffset bool
	readers          map[*catalog.Storage]*reader
	batch            vector.Batch
	// rowsLeft is what a sample of some rows may still take.
	rowsLeft int64
	task     *tasks.Task
}

// reader reads the files of the partitions that share a schema. These may have fewer columns than
// the table, or other types.
type reader struct {
	*serde.Scanner
	stored    int // how many of the wanted columns the files have
	converted []*vector.Vector
	format    *serde.Format
	options   serde.ScanOptions
}

func (j *Job) scan(n *plan.Node, step *plan.Scan, emit consumer) error {
	used := step.Used(n)
	s := &scanner{
		Job: j, step: step, named: used[step.FileName], hasOffset: used[step.Offset], readers: map[*catalog.Storage]*reader{},
		rowsLeft: 1 << 62,
	}
	var columns []*plan.Column
	s.data, columns = positionsIn(step.Data, used, columns)
	s.keys, columns = positionsIn(step.Keys, used, columns)
	s.identity, columns = positionsIn(step.Identity, used, append(columns, step.FileName))
	columns = append(columns, step.Offset)
	defer s.closeLiving()
	s.batch.Columns = make([]*vector.Vector, len(columns))
	if step.Sample != nil && step.Sample.Kind == ast.SampleRows {
		s.rowsLeft = step.Sample.Amount
	}
	s.hasOffset = s.hasOffset || slices.ContainsFunc(j.sources[step].files, func(file sourceFile) bool { return file.lastOffset > 0 })
	emit = filtering(columns, step.Conditions, picking(columns, n.Columns, emit))
	if j.siftsFirst(n) {
		emit = sifting(columns, j.keyFilters[n], emit)
	}
	files, stage := j.sources[step].files, j.Graph.Reading(step)
	if stage == nil { // the side of a join is being run for its keys alone
		stage = tasks.OneTask(j.sources[step].input(j.ctx, j.settings))
	}
	sampled := s.rowsLeft
	for _, task := range stage.Tasks {
		s.task, s.rowsLeft = task, sampled // a sample of some rows takes them from each split
		for i := 0; i < len(task.Pieces) && s.rowsLeft > 0; i++ {
			piece := &task.Pieces[i]
			if j.query.Writes {
				j.trail = &tasks.Trail{Task: task, File: piece.File}
			}
			if err := s.read(&files[stage.Files[piece.File].Index], piece, emit); err != nil {
				return err
			}
		}
	}
	return nil
}

//go:noinline
func positionsIn(columns []*plan.Column, used plan.Set, dst []*plan.Column) (positions []int, _ []*plan.Column) {
	for i, column := range columns {
		if used[column] {
			positions, dst = append(positions, i), append(dst, column)
		}
	}
	return positions, dst
}

func (s *scanner) read(file *sourceFile, piece *tasks.Piece, emit consumer) error {
	r, err := s.readerOf(file.Partition)
	if err != nil {
		return err
	}
	next, err := s.open(r, file)
	if err != nil {
		return err
	}
	file.opened = true
	cut := piece.To-piece.From < file.Content.Len()
	if cut {
		r.KeepTo(piece.From, piece.To)
	}
	defer func() {
		if !cut {
			file.stats, file.cutShort = r.SoFar(file.stats)
		}
	}()
	fromPath := s.batch.Columns[len(s.data):]
	for i, key := range s.keys {
		fromPath[i] = vector.Constant(warehouse.PartitionValue(file.Partition.Values[key], s.step.Keys[key].Type, s.settings.Profile()))
	}
	if s.named {
		fromPath[len(s.keys)] = vector.Constant(types.StringValue(warehouse.URI(file.Path)))
	}
	for s.rowsLeft > 0 {
		stored, err := next(s.ctx)
		if stored == nil {
			budget.Advance(s.ctx, budget.Progress{Bytes: min(file.stats.BytesRead, piece.To-piece.From)})
			return err
		}
		s.fill(r, stored)
		file.MayBeMisread = file.MayBeMisread || !holdOnlyNumbers(stored.Columns[:r.stored])
		rows := stored.Rows()
		rows = rows[:min(int64(len(rows)), s.rowsLeft)]
		s.fillIdentity(fromPath[len(s.keys)+1:], file.Partition, rows)
		for file.lastOffset > 0 && len(rows) > 0 && stored.Columns[r.stored].Int(rows[len(rows)-1]) > file.lastOffset {
			rows = rows[:len(rows)-1]
		}
		s.rowsLeft -= int64(len(rows))
		piece.Rows += int64(len(rows))
		s.task.Rows += int64(len(rows))
		budget.Advance(s.ctx, budget.Progress{Rows: int64(len(rows))})
		if err := emit(chunk{&s.batch, rows, s.task.Number}); err != nil {
			return err
		}
	}
	return nil
}

func holdOnlyNumbers(columns []*vector.Vector) bool {
	for _, column := range columns {
		if !column.Type.IsNumeric() || column.HasNulls() {
			return false
		}
	}
	return len(columns) > 0
}

// open moves to the start of a file, and returns what gives its batches.
func (s *scanner) open(r *reader, file *sourceFile) (next func(context.Context) (*vector.Batch, error), err error) {
	if !s.step.Table.HasEvents() {
		file.stats, err = r.Open(s.ctx, file.Path, file.Content)
		return r.Next, err
	}
	if file.stats, err = s.openLiving(r, file); err != nil {
		return nil, err
	}
	return s.living.scanner.Next, nil
}

// fill puts a file's columns into the batch, as the table's types.
func (s *scanner) fill(r *reader, stored *vector.Batch) {
	s.batch.Len = stored.Len
	copy(s.batch.Columns, r.converted)
	for i, column := range stored.Columns[:r.stored] {
		to := r.converted[i]
		if column.Type == to.Type {
			s.batch.Columns[i] = column
			continue
		}
		to.Resize(stored.Len)
		for _, row := range vector.All(stored.Len) {
			to.Set(row, types.Cast(column.Peek(row), to.Type, &s.settings.Profile().Rules))
		}
	}
	if s.hasOffset {
		s.batch.Columns[len(s.batch.Columns)-1] = stored.Columns[r.stored]
	}
}

func (s *scanner) readerOf(partition *catalog.Partition) (*reader, error) {
	storage := s.step.Table.Storage
	if partition != nil {
		storage = partition.Storage
	}
	if r := s.readers[storage]; r != nil {
		return r, nil
	}
	format, err := warehouse.Describe(s.step.Table, partition, s.settings)
	if err != nil {
		return nil, err
	}
	r := &reader{}
	for _, position := range s.data {
		r.converted = append(r.converted, vector.Constant(types.Null(s.step.Data[position].Type)))
		if position < len(format.Columns) {
			r.stored++
		}
	}
	options := serde.ScanOptions{Columns: s.data[:r.stored], Offsets: s.hasOffset, BatchSize: s.BatchSize}
	options.Copies = s.query.Writes && s.identity == nil // the rows that an UPDATE leaves will be queried
	for _, condition := range s.step.Conditions {
		if p, ok := s.predicateOf(condition); ok && p.Column < len(format.Columns) &&
			format.Columns[p.Column].Type == s.step.Data[p.Column].Type {
			options.Predicates = append(options.Predicates, p)
		}
	}
	r.Scanner, r.format, r.options = format.Scan(options), format, options
	s.readers[storage] = r
	return r, nil
}

var rangeTests = map[string]columnar.Op{"<": columnar.Less, "<=": columnar.LessOrEqual, ">": columnar.Greater,
	">=": columnar.GreaterOrEqual}

// predicateOf restates a condition so that it can be held against the statistics of a stripe.
func (s *scanner) predicateOf(condition *plan.Expr) (p columnar.Predicate, ok bool) {
	column, values := optimize.Equalities(condition)
	operand, op, constant, compares := condition.Comparison()
	switch test, isRange := rangeTests[op]; {
	case column != nil:
		p.Op, p.Values = columnar.Equal, values
	case compares && isRange && operand.Op == plan.OpColumn:
		if value, fits := optimize.Narrowed(constant, operand.Type); fits {
			column, p.Op, p.Values = operand.Column, test, []types.Value{value}
		}
	case condition.Op == plan.OpIsNull:
		column, p.Op = condition.Args[0].Column, columnar.IsNull
	case condition.IsCall("not") && condition.Args[0].Op == plan.OpIsNull:
		column, p.Op = condition.Args[0].Args[0].Column, columnar.IsNotNull
	}
	p.Column = slices.Index(s.step.Data, column)
	return p, p.Column >= 0
}
