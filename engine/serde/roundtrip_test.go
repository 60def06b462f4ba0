package serde_test

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"hivelab/engine/serde"
	"hivelab/engine/serde/columnar"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/vfs"
)

var (
	anything  = domain{primitives: allPrimitives, letters: "ab\\\"\n\r\t,\x00\x01é城", nonFinite: true, depth: 3}
	plainText = domain{primitives: allPrimitives, letters: "ab\"\t,é城", nonFinite: true, lossy: true, depth: 3}
	csvFile   = serde.Classes{SerDe: serde.OpenCSVSerDe, InputFormat: serde.TextFile.InputFormat, OutputFormat: serde.TextFile.OutputFormat}
)

func packedText(codec string) properties {
	return properties{"hive.exec.compress.output": "true",
		"mapred.output.compression.codec": "org.apache.hadoop.io.compress." + codec + "Codec"}
}

var formats = []struct {
	name     string
	classes  serde.Classes
	variants []properties
	domain
}{
	{"text", serde.TextFile, []properties{
		nil, {"field.delim": ";", "collection.delim": "|", "mapkey.delim": "#", "serialization.null.format": ""},
		packedText("Gzip"), packedText("Default"), packedText("Snappy"), packedText("Lz4"), packedText("ZStandard"),
		{"serialization.encoding": "GBK"},
	}, plainText},
	{"escaped text", serde.TextFile, []properties{{"field.delim": ",", "escape.delim": `\`, "serialization.escape.crlf": "true"}},
		domain{primitives: allPrimitives, letters: anything.letters + "N\x02", lossy: true, depth: 2}},
	{"JSON", serde.JSONFile, []properties{nil}, domain{primitives: allPrimitives, letters: anything.letters, depth: 3}},
	{"ORC", serde.ORCFile, []properties{
		nil, {"orc.compress": "NONE", "orc.stripe.row.count": "100"}, {"orc.compress": "SNAPPY"}, {"orc.compress": "ZSTD"},
		{"orc.compress": "LZ4"},
	}, anything},
	{"Parquet", serde.ParquetFile, []properties{
		nil, {"parquet.compression": "SNAPPY", "parquet.block.size": "2000"}, {"parquet.compression": "GZIP"},
		{"parquet.compression": "ZSTD"}, {"parquet.compression": "LZ4_RAW"},
	}, anything},
	{"Avro", serde.AvroFile, []properties{nil, avroPacked("deflate"), avroPacked("snappy"), avroPacked("zstandard")}, avroValues},
	{"SequenceFile", sequenceFile, []properties{nil, packedText("Default"), inBlocks("Gzip"), inBlocks("Snappy"), inBlocks("Lz4")},
		plainText},
	{"binary SequenceFile", withSerDe(sequenceFile, "lazybinary.LazyBinarySerDe"), []properties{nil, inBlocks("Default")}, anything},
	{"RCFile", rcFile, []properties{nil, packedText("Default"), packedText("Snappy"), packedText("ZStandard")}, rcValues},
	{"text RCFile", withSerDe(rcFile, "columnar.ColumnarSerDe"), []properties{nil, packedText("Gzip")}, plainText},
	{"long delimiter", withSerDe(serde.TextFile, "MultiDelimitSerDe"), []properties{{"field.delim": "~|~"}}, plainText},
}

var (
	// Avro has no small integers or nanoseconds, and its maps have only strings as keys.
	avroValues = domain{primitives: slices.Concat(allPrimitives[3:15], allPrimitives[:1]), letters: anything.letters, depth: 3,
		textKeys: true}
	// In an RCFile, a BINARY of no bytes is NULL.
	rcValues = domain{primitives: slices.Concat(allPrimitives[:13], allPrimitives[14:]), letters: anything.letters, nonFinite: true,
		depth: 3}
)

func TestWhatIsWrittenIsReadBack(t *testing.T) {
	for _, f := range formats {
		t.Run(f.name, rapid.MakeCheck(func(r *rapid.T) {
			with := rapid.SampledFrom(f.variants).Draw(r, "properties")
			columns, rows := f.drawTable(r)
			format := formatOf(f.classes, with, columns)
			name, content := write(format, with, rows)
			// A file may be held in chunks that end anywhere.
			chunks := slices.Collect(slices.Chunk(content.Bytes(), rapid.SampledFrom([]int{1 << 20, 4096, 61}).Draw(r, "chunk")))
			held := vfs.NewContent(chunks...)
			for range 2 { // the second read codes the cached columns
				sameRows(r, must(read(t.Context(), format, name, held, serde.ScanOptions{})), printed(rows))
			}
			if count := must(format.CountRows(t.Context(), name, content)); count != int64(rows.Len) {
				r.Fatalf("%d rows are counted, of %d", count, rows.Len)
			}
		}))
	}
}

// OpenCSVSerde reads NULL back as the empty string, and cannot carry a backslash or a line break.
func TestCSVIsReadBack(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		columns, rows := domain{primitives: []types.Type{types.String}, letters: "ab ,;\"'é"}.drawTable(r)
		format := formatOf(csvFile, rapid.SampledFrom([]properties{nil, {"separatorChar": ";", "quoteChar": "'", "escapeChar": `\`}}).
			Draw(r, "properties"), columns)
		name, content := write(format, nil, rows)
		want := printed(rows)
		for i := range want {
			want[i] = strings.ReplaceAll(want[i], null, "")
		}
		sameRows(r, must(read(t.Context(), format, name, content, serde.ScanOptions{})), want)
	})
}

func TestRegexSerDeReadsEachGroup(t *testing.T) {
	classes := csvFile
	classes.SerDe = serde.RegexSerDe
	format := formatOf(classes, properties{"input.regex": `(?!#)(\w+)=(\d+)(?: (true))?`}, columnsOf("k:string,n:int,b:boolean"))
	got := must(read(t.Context(), format, "log", vfs.Text("a=1 true\nb=22\n#c=3\n"), serde.ScanOptions{}))
	sameRows(t, got, []string{"a | 1 | true", "b | 22 | false", "∅ | ∅ | ∅"})
}

func TestSkippedStripesHoldNoWantedRow(t *testing.T) {
	skipped := 0
	rapid.Check(t, func(r *rapid.T) {
		flat := anything
		flat.depth = 0
		columns, rows := flat.drawTable(r)
		classes := rapid.SampledFrom([]serde.Classes{serde.ORCFile, serde.ParquetFile}).Draw(r, "format")
		format := formatOf(classes, properties{"orc.stripe.row.count": "50", "parquet.block.size": "1"}, columns)
		name, content := write(format, nil, rows)
		value := flat.drawValue(r, columns[1].Type, false)
		if rows.Len > 0 && rapid.Bool().Draw(r, "present") {
			value = rows.Columns[1].Value(rapid.Int32Range(0, int32(rows.Len-1)).Draw(r, "row"))
		}
		op := columnar.Op(rapid.IntRange(0, int(columnar.IsNotNull)).Draw(r, "op"))
		got := must(read(t.Context(), format, name, content,
			serde.ScanOptions{Predicates: []columnar.Predicate{{Column: 1, Op: op, Values: []types.Value{value}}}}))
		skipped += rows.Len - len(got)
		kept := map[string]bool{}
		for _, row := range got {
			kept[row] = true
		}
		for row, text := range printed(rows) {
			cell := rows.Columns[1].Value(int32(row))
			order, known := types.Compare(cell, value), !cell.IsNull() && !value.IsNull()
			if meets := []bool{known && order == 0, known && order < 0, known && order <= 0, known && order > 0, known &&
				order >= 0, cell.IsNull(), !cell.IsNull()}; meets[op] && !kept[text] {
				r.Fatalf("%q was skipped", text)
			}
		}
	})
	if skipped == 0 {
		t.Error("nothing was ever skipped")
	}
}

func TestConcatenateKeepsEveryRow(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		columns, rows := anything.drawTable(r)
		format := formatOf(serde.ORCFile, nil, columns)
		_, whole := write(format, nil, rows)
		_, other := write(formatOf(serde.ORCFile, properties{"orc.compress": "NONE"}, columns), nil, vector.NewBatch())
		merged, left, err := format.Concatenate(t.Context(), []string{"a", "b", "c"}, []*vfs.Content{whole, other, whole})
		if err != nil || !slices.Equal(left, []int{1}) {
			r.Fatalf("%v are left out: %v", left, err)
		}
		sameRows(r, must(read(t.Context(), format, "merged", merged, serde.ScanOptions{})), slices.Repeat(printed(rows), 2))
	})
}
