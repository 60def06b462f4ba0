package serde_test

import (
	"context"
	"flag"
	"math"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hivelab/engine/serde"
	"hivelab/engine/setting"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/vfs"
)

// Every run draws the same cases, unless -rapid.seed says otherwise.
func init() { _ = flag.Set("rapid.seed", "1") }

type properties = map[string]string

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func columnsOf(list string) []types.Field { return must(types.Parse("struct<" + list + ">")).Fields() }

func formatOf(classes serde.Classes, with properties, columns []types.Field) *serde.Format {
	return must(serde.New(classes, with, columns, &types.Hive3))
}

// write returns a file's name and bytes. The format's properties serve as the session's settings too.
func write(format *serde.Format, settings properties, rows *vector.Batch) (string, *vfs.Content) {
	lookup := func(name setting.Name) (string, bool) {
		value, found := settings[name.String()]
		return value, found
	}
	w := must(format.NewWriter(serde.WriteOptions{Setting: lookup}))
	defer w.Close()
	file := w.NewFile()
	must(0, w.WriteTo(context.Background(), file, rows.Columns, rows.Rows()))
	return "file" + w.Extension(), must(w.Finish(context.Background(), file))
}

// read returns every row, as Hive prints it, up to a number that only a damaged file reaches.
func read(
	ctx context.Context, format *serde.Format, name string, content *vfs.Content, options serde.ScanOptions,
) (rows []string, err error) {
	for i := range format.Columns {
		options.Columns = append(options.Columns, i)
	}
	scanner := format.Scan(options)
	for _, err = scanner.Open(ctx, name, content); err == nil && len(rows) < 100_000; {
		var batch *vector.Batch
		if batch, err = scanner.Next(ctx); batch == nil {
			break
		}
		rows = append(rows, printed(batch)...)
	}
	return rows, err
}

const null = "∅"

func printed(batch *vector.Batch) (rows []string) {
	for _, row := range batch.Rows() {
		cells := make([]string, len(batch.Columns))
		for i, column := range batch.Columns {
			cells[i] = null
			if !column.IsNull(row) {
				cells[i] = string(column.AppendText(nil, row, &types.Hive3))
			}
		}
		rows = append(rows, strings.Join(cells, " | "))
	}
	return rows
}

func sameRows(t interface{ Fatalf(string, ...any) }, got, want []string) {
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			t.Fatalf("row %d is\n%q, not\n%q", i, got[i], want[i])
		}
	}
	if len(got) != len(want) {
		t.Fatalf("%d rows, not %d", len(got), len(want))
	}
}

// domain is the values that a format can tell apart.
type domain struct {
	primitives []types.Type
	letters    string
	// lossy is set for formats in which an empty text or collection, or a NULL inside one, looks like something else.
	lossy, nonFinite bool
	textKeys         bool
	depth            int
}

var allPrimitives = []types.Type{
	types.Boolean, types.TinyInt, types.SmallInt, types.Int, types.BigInt, types.Float, types.Double, types.Decimal(5, 2),
	types.Decimal(18, 0),
	types.Decimal(38, 10), types.String, types.Varchar(9), types.Char(9), types.Binary, types.Date, types.Timestamp,
}

func (d domain) drawType(t *rapid.T, depth int) types.Type {
	switch shape := rapid.IntRange(0, 6).Draw(t, "shape"); {
	case depth == 0 || shape < 4:
		return rapid.SampledFrom(d.primitives).Draw(t, "type")
	case shape == 4:
		return types.Array(d.drawType(t, depth-1))
	case shape == 5 && d.textKeys:
		return types.Map(types.String, d.drawType(t, depth-1))
	case shape == 5:
		return types.Map(rapid.SampledFrom([]types.Type{types.String, types.Int}).Draw(t, "key"), d.drawType(t, depth-1))
	}
	return types.Struct(types.Field{Name: "a", Type: d.drawType(t, depth-1)}, types.Field{Name: "b", Type: d.drawType(t, depth-1)})
}

func (d domain) drawValue(t *rapid.T, of types.Type, nullable bool) types.Value {
	if nullable && rapid.IntRange(0, 4).Draw(t, "null") == 4 {
		return types.Null(of)
	}
	least := 0
	if d.lossy {
		least = 1
	}
	switch {
	case of == types.Boolean:
		return types.BoolValue(rapid.Bool().Draw(t, "flag"))
	case of.IsInteger():
		most := int64(math.MaxInt64) >> types.SpareBits(of.Kind)
		return types.IntValue(of, rapid.Int64Range(-most-1, most).Draw(t, "integer"))
	case of.Class() == types.Floats && d.nonFinite && rapid.IntRange(0, 9).Draw(t, "odd") == 9:
		return types.FloatValue(of, rapid.SampledFrom([]float64{math.NaN(), math.Inf(1), math.Inf(-1)}).Draw(t, "float"))
	case of == types.Double && rapid.Bool().Draw(t, "few decimals"):
		scale := types.Pow10(rapid.IntRange(0, 7).Draw(t, "decimals"))
		return types.FloatValue(of, float64(rapid.Int64Range(-scale, 11e6*scale).Draw(t, "digits"))/float64(scale))
	case of.Class() == types.Floats:
		return types.FloatValue(of, float64(rapid.Float32().Draw(t, "float")))
	case of.Kind == types.KindDecimal:
		digits := rapid.StringOfN(rapid.RuneFrom([]rune("0123456789")), 1, of.Precision()-of.Scale(), -1).Draw(t, "digits")
		return types.CastText(rapid.SampledFrom([]string{"", "-"}).
			Draw(t, "sign")+digits+".0625"[:rapid.IntRange(0, min(of.Scale(), 4)).Draw(t, "places")+1], of, &types.Hive3)
	case of == types.Date:
		return types.IntValue(of, rapid.Int64Range(types.FirstDay, types.Days(9999, 12, 31)).Draw(t, "day"))
	case of == types.Timestamp:
		// ORC cannot tell the last second before 1970 from the first of it, and INT96 lacks ten days of 1582.
		second := rapid.Int64Range(-1e10, 2e11).Filter(func(s int64) bool { return s != -1 }).Draw(t, "second")
		return types.WideValue(of, types.Moment(second, rapid.Int64Range(0, 999).
			Draw(t, "fraction")*types.Pow10(rapid.IntRange(0, 6).Draw(t, "zeros"))))
	case of.IsPrimitive():
		return types.Cast(types.StringValue(rapid.StringOfN(rapid.RuneFrom([]rune(d.letters)), least, 9, -1).Draw(t, "text")), of,
			&types.Hive3)
	}
	var items []types.Value
	if of.Kind == types.KindStruct {
		return types.NestedValue(of, []types.Value{d.drawValue(t, of.Item(0), !d.lossy), d.drawValue(t, of.Item(1), true)})
	}
	for i := range rapid.IntRange(least, 3).Draw(t, "length") {
		if of.Kind == types.KindMap {
			items = append(items, types.Cast(types.IntValue(types.Int, int64(i)), of.Key(), &types.Hive3))
		}
		items = append(items, d.drawValue(t, of.Elem(), !d.lossy))
	}
	return types.NestedValue(of, items)
}

// drawTable repeats a few rows in runs, which brings out run-length and dictionary encodings.
func (d domain) drawTable(t *rapid.T) (columns []types.Field, rows *vector.Batch) {
	columns = []types.Field{{Name: "id", Type: d.primitives[min(4, len(d.primitives)-1)]}}
	all := []types.Type{columns[0].Type}
	for i := range rapid.IntRange(1, 4).Draw(t, "columns") {
		all = append(all, d.drawType(t, d.depth))
		columns = append(columns, types.Field{Name: string(rune('p' + i)), Type: all[i+1]})
	}
	rows = vector.NewBatch(all...)
	for range rapid.IntRange(0, 12).Draw(t, "runs") {
		row := make([]types.Value, len(all))
		for i, of := range all[1:] {
			row[i+1] = d.drawValue(t, of, true)
		}
		step := rapid.Int64Range(-3, 3).Draw(t, "step")
		for i := range rapid.SampledFrom([]int64{1, 1, 1, 2, 5, 140, 600}).Draw(t, "repeats") {
			row[0] = types.Cast(types.IntValue(types.BigInt, int64(rows.Len)+step*i*i), all[0], &types.Hive3)
			rows.AppendValues(row...)
		}
	}
	return columns, rows
}

func contains(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("the error is %v, which lacks %q", err, part)
	}
}
