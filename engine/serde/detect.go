package serde

import (
	"bytes"
	"context"
	"unicode/utf8"

	"hivelab/engine/types"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

// Sniff tells from its first and last bytes whether a file is ORC or Parquet. Anything else is
// called Delimited.
func Sniff(content *vfs.Content) Kind {
	head, tail := content.Slice(0, 4), content.Slice(max(content.Len()-4, 0), content.Len())
	switch {
	case string(head) == "PAR1" && (string(tail) == "PAR1" || looksBinary(content)):
		return Parquet
	case bytes.HasPrefix(head, []byte("ORC")) && looksBinary(content):
		return ORC
	}
	return Delimited
}

func looksBinary(content *vfs.Content) bool {
	sample := content.Slice(0, 1024)
	return bytes.IndexByte(sample, 0) >= 0 || !utf8.Valid(sample[:bytes.LastIndexByte(sample, '\n')+1]) ||
		bytes.HasSuffix(content.Slice(max(content.Len()-5, 0), content.Len()-1), []byte("\x03ORC"))
}

// Discover returns a format for a file that no table describes. An ORC or Parquet file gives its
// own columns, of which those with no type in Hive are Void. Any other file is lines with no columns.
func Discover(ctx context.Context, name string, content *vfs.Content, rules *types.Rules) (*Format, error) {
	kind := Sniff(content)
	if !kind.Columnar() {
		f, err := New(TextFile, nil, nil, rules)
		if err == nil {
			f.Kind = "text"
		}
		return f, err
	}
	reader, err := openColumnar(ctx, kind, content)
	if err != nil {
		return nil, inFile(name, err)
	}
	f, err := New(map[Kind]Classes{ORC: ORCFile, Parquet: ParquetFile}[kind], nil, reader.Layout().Columns, rules)
	if err == nil {
		f.byPosition, f.key = true, f.key+" own"
	}
	return f, err
}

// CheckFile makes the test of LOAD DATA under hive.fileformat.check. As in Hive, an ORC table takes
// only ORC, a text table refuses the binary formats that Hive can recognise, and a Parquet table
// takes anything.
func (f *Format) CheckFile(ctx context.Context, name string, content *vfs.Content) error {
	if _, lacking := declaredOnly[f.Kind]; lacking {
		return f.unusable
	}
	if err := content.Load(); err != nil {
		return err
	}
	found := string(Sniff(content))
	for magic, format := range map[string]string{"SEQ\x06": "SequenceFile", "RCF\x01": "RCFile"} {
		if string(content.Slice(0, 4)) == magic {
			found = format
		}
	}
	switch {
	case f.Kind == Parquet:
		return nil
	case f.Kind == ORC && found == string(ORC):
		_, err := f.open(ctx, name, content, new(scanID))
		return err
	case f.Kind != ORC && (found == string(Delimited) || found == string(Parquet)):
		return nil
	}
	return wrongFormat("The file `"+name+"` is", found, f.Kind)
}

func wrongFormat(subject, found string, want Kind) error {
	if found == string(Delimited) {
		found = "not " + string(want)
	}
	return diag.Errorf(KindWrongFormat, diag.Span{}, "%s %s, but the table is stored as %s.", subject, found, want).
		WithHint("`LOAD DATA` converts nothing. Load the file into a table of its own format, then copy the rows with `INSERT … SELECT`.")
}
