package main

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"hivelab/engine"
	"hivelab/engine/budget"
	"hivelab/engine/exec"
	"hivelab/engine/explain/change"
	"hivelab/engine/explain/flow"
	"hivelab/engine/explain/tree"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/diag"
)

const (
	// measuredRows is the number of rows that decide the widths of a table's columns.
	measuredRows = 1000
	shownChanges = 12
	shownNodes   = 200
	// excerptWidth is how much of a line is shown on either side of an error.
	excerptWidth = 60
)

// printResult writes what a statement answered and did, for a person to read.
func printResult(out io.Writer, script string, result *engine.Result) {
	fmt.Fprintf(out, "%s: %s\n", visible(result.Title), visible(result.Summary))
	if result.Error != nil {
		printError(out, script, result.Error)
	}
	printRows(out, result)
	printReads(out, result.Reads)
	if result.Job != nil && result.Job.Tasks > 0 && result.Reads != nil {
		for _, line := range flow.Lines(result.Job, result.Joins) {
			fmt.Fprintf(out, "  %s\n", visible(line))
		}
	}
	printChanges(out, result.Changes)
	for _, note := range result.Notes {
		fmt.Fprintf(out, "  %s: %s\n", noteLabel(note.Level == diag.Warning), visible(note.Message))
		printFixes(out, note.Fixes)
	}
}

func noteLabel(warns bool) string {
	if warns {
		return "warning"
	}
	return "note"
}

func printError(out io.Writer, script string, err *diag.Error) {
	line, column := diag.Position(script, err.Span.From)
	number := ""
	if err.Code != 0 {
		number = fmt.Sprint(" ", err.Code)
	}
	fmt.Fprintf(out, "  error%s at line %d, column %d: %s\n", number, line, column, visible(err.Message))

	before := script[strings.LastIndexByte(script[:err.Span.From], '\n')+1 : err.Span.From]
	rest, _, _ := strings.Cut(script[err.Span.From:], "\n")
	rest = strings.TrimRight(rest, "\r")
	marked := rest[:min(len(rest), err.Span.To-err.Span.From)]
	before = visible(before)
	if excess := runewidth.StringWidth(before) - excerptWidth; excess > 0 {
		before = runewidth.TruncateLeft(before, excess, "…")
	}
	fmt.Fprintf(out, "    %s%s\n", before, runewidth.Truncate(visible(rest), excerptWidth, "…"))
	fmt.Fprintf(out, "    %s%s\n", strings.Repeat(" ", runewidth.StringWidth(before)),
		strings.Repeat("^", max(1, min(excerptWidth, runewidth.StringWidth(visible(marked))))))
	if err.Hint != "" {
		fmt.Fprintf(out, "  %s\n", visible(err.Hint))
	}
	printFixes(out, err.Fixes)
	supplies := func(fix diag.Fix) bool { return fix.Edits != nil && !strings.HasPrefix(fix.Label, engine.SkipLabel) }
	if err.Missing != nil && slices.ContainsFunc(err.Fixes, supplies) {
		fmt.Fprintln(out, "  `hivelab run --make-up-data` makes up what a script lacks.")
	}
}

func printFixes(out io.Writer, fixes []diag.Fix) {
	for _, fix := range diag.Distinct(fixes) {
		if len(fix.Edits) == 0 { // only the page can create a file
			fmt.Fprintln(out, "  The command sees only the folders given as --local DIR and --hdfs DIR, with DIR as /.")
			continue
		}
		label, text := visible(fix.Label), strings.TrimSpace(strings.TrimPrefix(fix.Edits[0].Insert, ";"))
		if !fix.Tried {
			label += " (not tried, as the tables are large)"
		}
		// The one edit of several fixes in turn starts and ends within words.
		isPiecemeal := len(fix.Edits) > 1 || strings.Contains(fix.Label, ", then ")
		if isPiecemeal || fix.Label == engine.SkipLabel || text == "" || strings.Contains(fix.Label, text) {
			fmt.Fprintf(out, "  fix: %s\n", label)
			continue
		}
		fmt.Fprintf(out, "  fix: %s:\n", label)
		for line := range strings.SplitSeq(text, "\n") {
			fmt.Fprintf(out, "    %s\n", visible(line))
		}
	}
}

func printRows(out io.Writer, result *engine.Result) {
	widths := make([]int, len(result.Columns))
	printRow := func(cells []string) {
		for i := range cells {
			cells[i] = visible(cells[i])
			if result.Columns[i].Type.IsNumeric() {
				cells[i] = runewidth.FillLeft(cells[i], widths[i])
			} else {
				cells[i] = runewidth.FillRight(cells[i], widths[i])
			}
		}
		fmt.Fprintf(out, "  %s\n", strings.TrimRight(strings.Join(cells, "  "), " "))
	}
	names, rules := make([]string, len(widths)), make([]string, len(widths))
	for i, column := range result.Columns {
		names[i] = column.Name
		if !result.PlainText {
			widths[i] = runewidth.StringWidth(column.Name)
		}
	}
	for _, row := range result.Rows(0, measuredRows) {
		for i, cell := range engine.Texts(row) {
			widths[i] = max(widths[i], min(excerptWidth, runewidth.StringWidth(visible(cell))))
		}
	}
	if !result.PlainText && len(widths) > 0 {
		for i, width := range widths {
			rules[i] = strings.Repeat("─", width)
		}
		printRow(names)
		printRow(rules)
	}
	for offset := 0; offset < result.RowCount; offset += measuredRows {
		for _, row := range result.Rows(offset, measuredRows) {
			printRow(engine.Texts(row))
		}
	}
}

func printReads(out io.Writer, reads *exec.Reads) {
	if reads == nil {
		return
	}
	for _, scan := range reads.Scans {
		var parts []string
		add := func(share *exec.Share, noun string) {
			if share != nil {
				parts = append(parts, fmt.Sprintf("%s of %s", budget.Count(share.Read), words.Plural(share.Total, noun)))
			}
		}
		add(scan.Partitions, "partition")
		add(scan.Buckets, "bucket")
		add(&scan.Files, "file")
		add(scan.Stripes, "stripe")
		fmt.Fprintf(out, "  read %s: %s, %s of %s.", visible(scan.Table), strings.Join(parts, ", "), words.Size(scan.Bytes.Read),
			words.Size(scan.Bytes.Total))
		if len(scan.SkippedColumns) > 0 {
			fmt.Fprintf(out, " Skipped columns: %s.", visible(strings.Join(scan.SkippedColumns, ", ")))
		}
		fmt.Fprintln(out, strings.TrimRight(" "+visible(scan.Explanation), " "))
	}
}

func printChanges(out io.Writer, changes change.Set) {
	signs := map[change.Kind]string{
		warehouse.Created: "+", warehouse.Replaced: "~", warehouse.Appended: "»",
		warehouse.Moved: "→", warehouse.Kept: "=", change.Removed: "-",
	}
	for _, each := range changes[:min(len(changes), shownChanges)] {
		name, details := each.Path, []string{string(each.Kind)}
		if each.Disk == "local" {
			name = "file:" + name
		}
		if each.From != "" {
			details[0] += " from " + each.From
		}
		if each.Directory {
			name += "/"
		} else {
			details = append(details, words.Size(each.Bytes))
		}
		if each.Rows > 0 {
			details = append(details, words.Plural(each.Rows, "row"))
		}
		fmt.Fprintf(out, "  %s %s  (%s)\n", signs[each.Kind], visible(name), visible(strings.Join(details, ", ")))
	}
	if more := len(changes) - shownChanges; more > 0 {
		fmt.Fprintf(out, "  and %s\n", words.Plural(more, "more change"))
	}
}

// steers is true of control characters, and of those that turn the rest of a line round.
func steers(c rune) bool {
	return unicode.IsControl(c) || c >= 0x202a && c <= 0x202e || c >= 0x2066 && c <= 0x2069
}

// visible spells out control characters, so that data cannot steer the terminal.
func visible(text string) string {
	if !strings.ContainsFunc(text, steers) && utf8.ValidString(text) { // a lone byte may be an 8-bit control
		return text
	}
	var spelt strings.Builder
	for _, c := range text {
		switch {
		case c == '\t':
			spelt.WriteString("  ")
		case c < ' ':
			spelt.WriteString("^" + string(c+'@'))
		case steers(c):
			fmt.Fprintf(&spelt, words.Either(c > 0xff, `\u%04x`, `\x%02x`), c)
		default:
			spelt.WriteRune(c)
		}
	}
	return spelt.String()
}

// escapingControls writes JSON with the control characters that encoding/json leaves raw, such as U+007F, as escapes.
// Each write must hold whole characters.
type escapingControls struct{ io.Writer }

func (w escapingControls) Write(json []byte) (int, error) {
	for rest := json; ; {
		at := bytes.IndexFunc(rest, func(c rune) bool { return c > ' ' && steers(c) })
		if at < 0 {
			_, err := w.Writer.Write(rest)
			return len(json), err
		}
		c, size := utf8.DecodeRune(rest[at:])
		if _, err := fmt.Fprintf(w.Writer, `%s\u%04x`, rest[:at], c); err != nil {
			return 0, err
		}
		rest = rest[at+size:]
	}
}

// visibleLines is visible for text of several lines.
func visibleLines(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = visible(line)
	}
	return strings.Join(lines, "\n")
}

// printTree draws HDFS, in full if it is small and otherwise as far as the last statement touched it.
func printTree(out io.Writer, session *engine.Session, filter string) {
	laid := session.Tree(tree.Options{Filter: filter, OpenBelow: shownNodes})
	fmt.Fprintln(out)
	for line := range strings.Lines(tree.Text(laid.Nodes(context.Background(), 0, shownNodes))) {
		fmt.Fprintln(out, visible(strings.TrimSuffix(line, "\n")))
	}
	if more := laid.Len() - shownNodes; more > 0 {
		fmt.Fprintf(out, "… and %s\n", words.Plural(more, "more line"))
	}
}
