// Package sheet writes results as CSV that is safe to open in a spreadsheet.
package sheet

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/command"
	"hivelab/engine/types"
)

// Write writes a header and the rows, with the byte order mark by which Excel knows UTF-8. NULL is an empty
// field, and the empty string a pair of quotes.
func Write(ctx context.Context, to io.Writer, result *command.Result, rules *types.Rules) error {
	out := []byte("\ufeff")
	for _, column := range result.Columns {
		out = append(appendText(out, []byte(column.Name)), ',')
	}
	out = endRow(out)
	var cell []byte
	for _, batch := range result.Rows {
		for _, row := range batch.Rows() {
			for _, column := range batch.Columns {
				switch {
				case column.IsNull(row):
				case column.Type.IsNumeric() || column.Type.IsTime():
					out = column.AppendText(out, row, rules)
				default:
					cell = column.AppendText(cell[:0], row, rules)
					out = appendText(out, cell)
				}
				out = append(out, ',')
			}
			out = endRow(out)
		}
		_, err := to.Write(out)
		if out, err = out[:0], errors.Join(err, budget.Tick(ctx)); err != nil {
			return err
		}
	}
	_, err := to.Write(out)
	return err
}

func endRow(out []byte) []byte { return append(bytes.TrimSuffix(out, []byte{','}), '\r', '\n') }

// appendText puts an apostrophe before whatever a spreadsheet would run as a formula.
func appendText(out, text []byte) []byte {
	start := bytes.TrimLeft(text, " \t\r\n")
	formula := len(start) > 0 && strings.IndexByte("=+-@", start[0]) >= 0 && !isNegativeNumber(start) ||
		bytes.HasPrefix(start, []byte("＝")) || bytes.HasPrefix(start, []byte("＋")) || bytes.HasPrefix(start, []byte("－")) || bytes.HasPrefix(start, []byte("＠"))
	if !formula && len(start) == len(text) && len(text) > 0 && !bytes.ContainsAny(text, "\",;\t\r\n") {
		return append(out, text...)
	}
	if out = append(out, '"'); formula {
		out = append(out, '\'')
	}
	return append(append(out, bytes.ReplaceAll(text, []byte(`"`), []byte(`""`))...), '"')
}

func isNegativeNumber(text []byte) bool {
	return text[0] == '-' && len(bytes.Trim(text[1:], "0123456789.")) == 0
}
