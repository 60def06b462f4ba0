package estimate

import (
	"math"
	"slices"

	"hivelab/engine/catalog"
	"hivelab/engine/plan"
	"hivelab/engine/serde"
	"hivelab/engine/setting"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
	"hivelab/engine/warehouse"
)

// sampledRows is how many rows of a table stand in for the column statistics that Hive gathers at each insert.
const sampledRows = 2048

// What Hive reckons that values take in Java's memory.
const (
	stringHeader  = 84
	objectHeader  = 16
	guessedLength = 100
)

type columnStats struct {
	// rows are the table's, and nulls is the part of them that are NULL.
	rows, nulls      float64
	distinct, length float64
	// low and high bound a column of whole numbers.
	low, high int64
	// unique is the table's rows, if they are as many as the numbers within those bounds. Hive then takes it for a primary key.
	unique  float64
	guessed bool

	seen  distinct.Index
	bytes float64
}

func (c *columnStats) add(values *vector.Vector, rows []int32) {
	c.seen.Add([]*vector.Vector{values}, rows)
	for _, row := range rows {
		switch {
		case values.IsNull(row):
			c.nulls++
		case values.Type.Class() == types.Bytes:
			c.bytes += float64(len(values.Bytes(row)))
		case values.Type.IsInteger():
			c.low, c.high = min(c.low, values.Int(row)), max(c.high, values.Int(row))
		}
	}
}

// share is the part of the rows that compare so with a constant.
func (c *columnStats) share(op string, constant types.Value) float64 {
	switch {
	case op == "=":
		return 1 / c.distinct
	case c.low >= c.high || !constant.Type.IsInteger():
		return 1.0 / 3
	}
	below := min(max((float64(constant.Int())-float64(c.low))/(float64(c.high)-float64(c.low)), 0), 1)
	if op[0] == '>' {
		return 1 - below
	}
	return below
}

// measure gathers the statistics of a table whose rows were counted as they were written, and returns its raw size.
// That of a columnar table is not the size of its files.
func (e *Estimator) measure(n *plan.Node, scan *plan.Scan, partitions []*catalog.Partition, recorded Size) float64 {
	format, err := warehouse.Describe(scan.Table, nil, e.settings)
	if err != nil || len(format.Columns) != len(scan.Data) {
		return recorded.Bytes
	}
	var stats []*columnStats
	if e.settings.Bool(setting.ColumnStatistics) {
		stats = e.sample(scan, partitions, format, recorded.Rows)
		for i, column := range stats {
			e.columns[scan.Data[i]] = column
		}
		e.measureKeys(scan)
		return float64(e.FileBytes(n))
	}
	switch format.File.RawSize {
	case serde.BytePerValue:
		return recorded.Rows * float64(len(scan.Data))
	case serde.JavaObjects:
		var width float64
		for i, column := range e.sample(scan, partitions, format, recorded.Rows) {
			bytes, _ := javaWidth(scan.Data[i].Type, column)
			width += bytes
		}
		return recorded.Rows * width
	}
	return recorded.Bytes
}

func (e *Estimator) measureKeys(scan *plan.Scan) {
	for i, key := range scan.Keys {
		values := map[string]bool{}
		for _, partition := range scan.Partitions {
			values[partition.Values[i]] = true
		}
		e.columns[key] = &columnStats{distinct: max(float64(len(values)), 1), length: guessedLength}
	}
}

// sample reads a table's first rows. A file that cannot be read is left for the query to report.
func (e *Estimator) sample(scan *plan.Scan, partitions []*catalog.Partition, format *serde.Format, total float64) []*columnStats {
	stats := make([]*columnStats, len(scan.Data))
	for i := range stats {
		stats[i] = &columnStats{low: math.MaxInt64, high: math.MinInt64}
	}
	rows, counted := 0, 0
	// Of several partitions, Hive takes the count of values from the one that has most, and so their length.
	countValues := func() {
		for i, column := range stats {
			column.distinct = max(column.distinct, float64(column.seen.Len()), 1)
			column.length, column.bytes = max(column.length, math.Round(column.bytes/float64(max(rows-counted, 1)))), 0
			if scan.Data[i].Type.Class() != types.Bytes || !e.settings.Profile().CountsStringsOverPartitions {
				column.seen = distinct.Index{}
			}
		}
		counted = rows
	}
sampling:
	for _, partition := range partitions {
		countValues()
		for _, file := range warehouse.LayoutOf(scan.Table, partition, e.settings).List(e.disk, partition.Location).Files {
			for batch, err := range warehouse.ReadAll(e.ctx, format, file) {
				if err != nil {
					break sampling
				}
				for i, column := range batch.Columns {
					stats[i].add(column, batch.Rows())
				}
				rows += batch.Len
				if rows >= sampledRows {
					break sampling
				}
			}
		}
	}
	countValues()
	for _, column := range stats {
		if float64(column.high)-float64(column.low)+1 == total {
			column.unique = total
		}
		column.nulls /= float64(max(rows, 1))
		if column.distinct > float64(rows/2) { // the rest is likely to be as varied
			column.distinct *= max(total/float64(max(rows, 1)), 1)
		}
	}
	return stats
}

// weighColumns sizes rows by the columns that they carry.
func (e *Estimator) weighColumns(size *Size, columns []*plan.Column) {
	size.Bytes, size.Headers = 0, 0
	for _, column := range columns {
		if e.query.CostBased && e.IsConstant(column) {
			continue
		}
		bytes, header := javaWidth(column.Type, e.columns[column])
		size.Bytes += size.Rows * bytes
		size.Headers += size.Rows * header
	}
}

// javaWidth is the size of one value. stats may be nil.
func javaWidth(t types.Type, stats *columnStats) (bytes, header float64) {
	switch {
	case t.Class() == types.Bytes && stats != nil:
		return stringHeader + stats.length, stringHeader
	case t.Class() == types.Bytes, !t.IsPrimitive():
		return stringHeader + guessedLength, stringHeader
	case t.Kind == types.KindDecimal:
		return 112, objectHeader
	case t.Kind == types.KindDate:
		return 56, objectHeader
	case t.Kind == types.KindTimestamp:
		return 40, objectHeader
	case t == types.BigInt, t == types.Double:
		return 8, 0
	}
	return 4, 0
}

// guessedRowWidth is what Hive divides a table's bytes by when it has no count of the rows.
func (e *Estimator) guessedRowWidth(scan *plan.Scan) (width float64) {
	const rowIDBytes = 76
	columns := scan.Data
	if !e.ordering { // Tez counts the virtual columns too
		columns, width = slices.Concat(scan.Data, scan.Keys, []*plan.Column{scan.FileName, scan.Offset}), rowIDBytes
	}
	for _, column := range columns {
		bytes, header := javaWidth(column.Type, nil)
		if header == stringHeader {
			bytes -= header
		}
		width += bytes
	}
	return width
}

// missingBytes is about what Hive's files of a fully transactional table have more than hivelab's: an index of each column. It is
// most of a small file, and so of the rows that Hive guesses.
func (e *Estimator) missingBytes(scan *plan.Scan, partitions []*catalog.Partition) (bytes float64) {
	const perColumn, eventColumns = 33, 5
	if !scan.Table.HasEvents() {
		return 0
	}
	for _, partition := range partitions {
		files := warehouse.LayoutOf(scan.Table, partition, e.settings).List(e.disk, partition.Location).Files
		bytes += float64(len(files) * perColumn * (len(scan.Data) + eventColumns))
	}
	return bytes
}
