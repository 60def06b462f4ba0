package serde

import (
	"maps"
	"slices"
	"strings"

	"hivelab/parser/diag"
)

// Classes names the Java classes with which Hive would read and write a table's files.
type Classes struct {
	SerDe, InputFormat, OutputFormat string
}

// The SerDes that hivelab has.
const (
	LazySimpleSerDe = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"
	OpenCSVSerDe    = "org.apache.hadoop.hive.serde2.OpenCSVSerde"
	JSONSerDe       = "org.apache.hadoop.hive.serde2.JsonSerDe"
	HCatJSONSerDe   = "org.apache.hive.hcatalog.data.JsonSerDe"
	RegexSerDe      = "org.apache.hadoop.hive.serde2.RegexSerDe"
	ORCSerDe        = "org.apache.hadoop.hive.ql.io.orc.OrcSerde"
	ParquetSerDe    = "org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe"
)

const (
	textInput  = "org.apache.hadoop.mapred.TextInputFormat"
	textOutput = "org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat"
)

// What STORED AS stands for.
var (
	TextFile    = Classes{LazySimpleSerDe, textInput, textOutput}
	JSONFile    = Classes{JSONSerDe, textInput, textOutput}
	ORCFile     = Classes{ORCSerDe, "org.apache.hadoop.hive.ql.io.orc.OrcInputFormat", "org.apache.hadoop.hive.ql.io.orc.OrcOutputFormat"}
	ParquetFile = Classes{
		ParquetSerDe,
		"org.apache.hadoop.hive.ql.io.parquet.MapredParquetInputFormat",
		"org.apache.hadoop.hive.ql.io.parquet.MapredParquetOutputFormat",
	}
)

// Tables of these formats can be declared, so that a script goes on, but not read or written.
var declaredOnly = map[Kind]Classes{
	"SequenceFile": {LazySimpleSerDe, "org.apache.hadoop.mapred.SequenceFileInputFormat", "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat"},
	"RCFile": {
		"org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe",
		"org.apache.hadoop.hive.ql.io.RCFileInputFormat", "org.apache.hadoop.hive.ql.io.RCFileOutputFormat",
	},
	"Avro": {
		"org.apache.hadoop.hive.serde2.avro.AvroSerDe",
		"org.apache.hadoop.hive.ql.io.avro.AvroContainerInputFormat", "org.apache.hadoop.hive.ql.io.avro.AvroContainerOutputFormat",
	},
}

// Kind is a format, by the name that the inspector shows.
type Kind string

// The formats.
const (
	Delimited Kind = "delimited text"
	CSV       Kind = "CSV"
	JSON      Kind = "JSON"
	Regex     Kind = "text by regular expression"
	ORC       Kind = "ORC"
	Parquet   Kind = "Parquet"
)

// Columnar reports whether the format stores columns in stripes, not rows in lines.
func (k Kind) Columnar() bool { return k == ORC || k == Parquet }

// The kinds of this package's errors, besides columnar.KindCorrupt.
const (
	KindUnsupportedFormat diag.Kind = "unsupported-format"
	KindBadProperty       diag.Kind = "bad-format-property"
	KindWrongFormat       diag.Kind = "wrong-file-format"
)

const supported = "hivelab stores tables as TEXTFILE, ORC or PARQUET, and has the OpenCSV, JSON and Regex SerDes."

var (
	storedAs = map[string]Classes{
		"TEXTFILE": TextFile, "JSONFILE": JSONFile, "ORC": ORCFile, "ORCFILE": ORCFile, "PARQUET": ParquetFile, "PARQUETFILE": ParquetFile,
		"SEQUENCEFILE": declaredOnly["SequenceFile"], "RCFILE": declaredOnly["RCFile"], "AVRO": declaredOnly["Avro"], "AVROFILE": declaredOnly["Avro"],
	}
	kindOfSerDe = map[string]Kind{
		LazySimpleSerDe: Delimited, OpenCSVSerDe: CSV, JSONSerDe: JSON, HCatJSONSerDe: JSON,
		RegexSerDe: Regex, ORCSerDe: ORC, ParquetSerDe: Parquet,
	}
	// Formats of Hive's that hivelab lacks, by a word in their names or their classes' names.
	missingFormats = [][2]string{
		{"avro", "Avro"}, {"sequencefile", "SequenceFile"}, {"rcfile", "RCFile"}, {"columnarserde", "RCFile"},
		{"lazybinary", "LazyBinary"}, {"iceberg", "Iceberg"}, {"hbase", "HBase"}, {"lzo", "LZO"}, {"multidelimit", "MultiDelimitSerDe"},
	}
)

// OwnProperties lists the table properties that a SerDe declares as its own.
func OwnProperties(serde string) []string {
	return strings.Fields(map[string]string{
		LazySimpleSerDe: "field.delim collection.delim colelction.delim mapkey.delim escape.delim " +
			"serialization.format serialization.null.format serialization.last.column.takes.rest serialization.encoding",
		OpenCSVSerDe: "separatorChar quoteChar escapeChar",
		RegexSerDe:   "input.regex",
		ORCSerDe:     "orc.compress",
		ParquetSerDe: "parquet.compression",
	}[serde])
}

// StoredAs returns the classes for the word after STORED AS.
func StoredAs(name string) (Classes, error) {
	classes, ok := storedAs[strings.ToUpper(name)]
	if !ok {
		return classes, unsupported("format", strings.ToUpper(name), slices.Sorted(maps.Keys(storedAs)))
	}
	return classes, nil
}

// Kind returns the format that the SerDe stands for, and refuses any class that hivelab does not know.
func (c Classes) Kind() (Kind, error) {
	for kind, classes := range declaredOnly {
		if c.InputFormat == classes.InputFormat {
			return kind, nil
		}
	}
	kind, ok := kindOfSerDe[c.SerDe]
	inputs := []string{textInput, ORCFile.InputFormat, ParquetFile.InputFormat}
	outputs := []string{
		textOutput, ORCFile.OutputFormat, ParquetFile.OutputFormat, "org.apache.hadoop.hive.ql.io.IgnoreKeyTextOutputFormat",
	}
	switch {
	case !slices.Contains(inputs, c.InputFormat):
		return "", unsupported("input format", c.InputFormat, inputs)
	case !slices.Contains(outputs, c.OutputFormat):
		return "", unsupported("output format", c.OutputFormat, outputs)
	case !ok:
		return "", unsupported("SerDe", c.SerDe, slices.Sorted(maps.Keys(kindOfSerDe)))
	}
	return kind, nil
}

// container is how the input format cuts files up: into ORC's or Parquet's stripes, or into lines.
func (c Classes) container() Kind {
	switch c.InputFormat {
	case ORCFile.InputFormat:
		return ORC
	case ParquetFile.InputFormat:
		return Parquet
	}
	return Delimited
}

func unsupported(what, name string, known []string) error {
	for _, missing := range missingFormats {
		if strings.Contains(strings.ToLower(name), missing[0]) {
			return diag.Errorf(KindUnsupportedFormat, diag.Span{}, "hivelab does not support %s.", missing[1]).WithHint(supported)
		}
	}
	hint := supported
	if meant, ok := diag.Suggest(name, known); ok {
		hint = "Did you mean `" + meant + "`?"
	}
	return diag.Errorf(KindUnsupportedFormat, diag.Span{}, "hivelab does not know the %s `%s`.", what, name).WithHint("%s", hint)
}
