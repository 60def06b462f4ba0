package text

import (
	"bytes"
	"context"
	"slices"

	"hivelab/engine/types"
	"hivelab/engine/vector"
)

// A binary container hands a text SerDe whole records or cells, which unlike lines may hold line breaks.

// DecodeRecords is SerDe.Decode for a vector of records.
func DecodeRecords(ctx context.Context, serde SerDe, records *vector.Vector, columns []int) ([]*vector.Vector, error) {
	lines := make([]byte, 0, len(records.Data)+records.Len())
	for row := range int32(records.Len()) {
		lines = append(append(lines, records.Bytes(row)...), '\n')
	}
	if CountLines(lines) == records.Len() && bytes.IndexByte(lines, '\r') < 0 {
		return serde.Decode(ctx, lines, columns)
	}
	d, delimited := serde.(*Delimited)
	if !delimited { // to which a line break is only more space
		lines = lines[:0]
		for row := range int32(records.Len()) {
			record := bytes.ReplaceAll(records.Bytes(row), []byte{'\r'}, []byte{' '})
			lines = append(append(lines, bytes.ReplaceAll(record, []byte{'\n'}, []byte{' '})...), '\n')
		}
		return serde.Decode(ctx, lines, columns)
	}
	vectors := d.newVectors(columns)
	for row := range int32(records.Len()) {
		fields := d.Fields(ctx, records.Bytes(row))
		for i, column := range columns {
			value := types.Null(vectors[i].Type)
			if field := fields[column]; field.Absent == "" {
				value = d.parse(records.Text(row)[field.Start:field.End], vectors[i].Type, 1)
			}
			vectors[i].Append(value)
		}
	}
	return vectors, nil
}

// EncodeRecords returns each row of flat columns as a line without its ending.
func EncodeRecords(encoder Encoder, columns []*vector.Vector) *vector.Vector {
	count, buffers := columns[0].Len(), make([]Buffer, 1)
	records, targets := vector.New(types.String), make([]int32, vector.BatchSize)
	const usualBytes = 8 // of a number and its delimiter
	guess := vector.OverCopy
	for _, column := range columns {
		guess += len(column.Data) + usualBytes*count
	}
	buffers[0].tail, records.Spans = make([]byte, 0, guess), make([]vector.Span, 0, count)
	var at uint32
	for rows := range slices.Chunk(vector.All(count), vector.BatchSize) {
		for _, length := range encoder.Encode(columns, rows, buffers, targets[:len(rows)]) {
			records.Spans = append(records.Spans, vector.Span{Start: at, End: at + length - 1})
			at += length
		}
	}
	records.Borrow(buffers[0].tail)
	if full := buffers[0].full; len(full) > 0 {
		records.Borrow(bytes.Join(append(full, buffers[0].tail), nil))
	}
	return records
}

// DecodeCells reads a vector of fields as values of a type.
func (d *Delimited) DecodeCells(cells *vector.Vector, t types.Type) *vector.Vector {
	for row := range int32(cells.Len()) {
		if cells.Text(row) == d.null {
			cells.SetNull(row)
		}
	}
	values := vector.New(t)
	d.parseColumn(values, cells, d.escape != noEscape)
	return values
}

// EncodeCells prints each value of a flat column as a field.
func (d *Delimited) EncodeCells(column *vector.Vector) *vector.Vector {
	alone := *d
	alone.Columns = []types.Field{{Type: column.Type}}
	return EncodeRecords(alone.NewEncoder(), []*vector.Vector{column})
}
