package exec

import (
	"errors"

	"hivelab/engine/function"
	"hivelab/engine/plan"
	"hivelab/engine/vector"
)

// batchSizeFor keeps the buffers of a query with very many columns and expressions within bounds: each has one.
func batchSizeFor(root *plan.Node) int {
	const allBuffers, bytesPerRow, fewestRows = 32 << 20, 16, 8
	buffers := 1
	root.Walk(func(n *plan.Node) {
		buffers += len(n.Columns)
		for _, e := range n.Step.Exprs() {
			if e.Op != plan.OpIn { // its members need none
				buffers += e.Size()
			}
		}
	})
	return min(max(allBuffers/bytesPerRow/buffers, fewestRows), vector.BatchSize)
}

// collector puts the remains of chunks together, as each chunk costs every step above it as much as hundreds of rows do.
type collector struct {
	vector.Batch
	bytes   int64
	task    int
	consume consumer
}

// collecting has the collector take the chunks of a node that few rows are left of, if they may come later than others.
//
//go:noinline
func (j *Job) collecting(n *plan.Node, k *collector, consume consumer) consumer {
	if _, deals := n.Step.(*plan.Sort); deals || !j.unordered[n] {
		return consume
	}
	const fewOf = 8
	k.consume = expiring(consume)
	return func(c chunk) error {
		if len(c.rows)*fewOf > c.Len {
			return consume(c)
		}
		var bytes int64
		for _, column := range c.Columns {
			bytes += column.SizeOf(c.rows)
		}
		if bytes > vector.BatchBytes/fewOf {
			return consume(c)
		}
		if c.task != k.task || k.Len+len(c.rows) > j.BatchSize || k.bytes > vector.BatchBytes/fewOf {
			if err := k.flush(); err != nil {
				return err
			}
		}
		for _, column := range c.Columns[len(k.Columns):] {
			k.Columns = append(k.Columns, vector.New(column.Type))
		}
		k.AppendRows(c.Batch, c.rows)
		k.task, k.bytes = c.task, k.bytes+bytes
		return nil
	}
}

func (k *collector) flush() error {
	if k.Len == 0 {
		return nil
	}
	defer k.Reset()
	k.bytes = 0
	return k.consume(chunk{&k.Batch, vector.All(k.Len), k.task})
}

// inPieces passes on chunks that are small enough to copy.
func inPieces(consume consumer) consumer {
	return func(c chunk) error { return sendPieces(c, c.Columns, consume) }
}

// repeating is inPieces for the rows of a step that may repeat a long value in many. Constants are never copied.
//
//go:noinline
func repeating(consume consumer) consumer {
	var varied []*vector.Vector
	return func(c chunk) error {
		varied = varied[:0]
		for _, column := range c.Columns {
			if !column.Const && !column.Coded() && len(column.Spans)+len(column.Nested) > 0 {
				varied = append(varied, column)
			}
		}
		return sendPieces(c, varied, consume)
	}
}

func sendPieces(c chunk, weighed []*vector.Vector, consume consumer) error {
	for rows := range vector.Pieces(weighed, c.rows) {
		if err := consume(chunk{c.Batch, rows, c.task}); err != nil {
			return err
		}
	}
	return nil
}

// computing calls compute and then send, on fewer rows at a time if the results would be too large.
func computing[T any](compute func(*vector.Batch, []int32) (T, error), send func(chunk, T) error) consumer {
	const shrinkage = 8
	most := vector.BatchSize
	return func(c chunk) error {
		for rest := c.rows; len(rest) > 0; {
			c.rows = rest[:min(len(rest), most)]
			result, err := compute(c.Batch, c.rows)
			if _, large := errors.AsType[function.LargeBatchError](err); large && len(c.rows) > 1 {
				most = max(len(c.rows)/shrinkage, 1)
				continue
			}
			if err != nil {
				return err
			}
			if err := send(c, result); err != nil {
				return err
			}
			rest = rest[len(c.rows):]
		}
		return nil
	}
}
