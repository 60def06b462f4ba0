package importer

import (
	"fmt"
	"slices"
	"strings"
)

// sampleRows is how many rows are looked at to find the separator and the header.
const sampleRows = 200

var separators = []struct {
	char         byte
	name, format string
}{{1, "ctrl-a", "Hive text"}, {'\t', "tab", "TSV"}, {';', ";", "CSV with semicolons"}, {'|', "|", "Text with bars"}, {',', ",", "CSV"}}

// oneColumn is the separator of a file that has none.
const oneColumn = '\n'

type sampleRow struct {
	cells      []string
	start, end int
}

// sample is the first rows of a file, without blank ones.
type sample struct {
	separator byte
	rows      []sampleRow
	// width is the commonest number of cells, and agreeing the number of rows that have it.
	width, agreeing int
}

func takeSample(text string, separator byte) sample {
	s, counts := sample{separator: separator}, map[int]int{}
	for r := newCutter(text, separator); len(s.rows) < sampleRows && r.next(); {
		if width := len(r.cells); !r.blank() {
			s.rows = append(s.rows, sampleRow{slices.Clone(r.cells), r.start, r.at})
			if counts[width]++; counts[width] > s.agreeing || counts[width] == s.agreeing && width > s.width {
				s.width, s.agreeing = width, counts[width]
			}
		}
	}
	return s
}

func newCutter(text string, separator byte) *records {
	r := newRecords(text, separator)
	if separator == oneColumn {
		r.separator = '"' // at which no cell stops
	}
	return r
}

func chooseSeparator(text, named string) (sample, error) {
	if declared, ok := strings.CutPrefix(strings.TrimPrefix(text, `"`), "sep="); ok && named == "" && declared != "" {
		named = declared[:1] // a line that Excel obeys
	}
	switch named {
	case "":
	case "tab", `\t`:
		return takeSample(text, '\t'), nil
	case "ctrl-a":
		return takeSample(text, 1), nil
	case "none":
		return takeSample(text, oneColumn), nil
	default:
		if len(named) != 1 || strings.ContainsAny(named, "\"\r\n") {
			return sample{}, fmt.Errorf("The separator must be one ASCII character, `tab`, `ctrl-a` or `none`, not `%s`.", named)
		}
		return takeSample(text, named[0]), nil
	}
	// The share of rows counts, not their number: a wrong separator also cuts rows at line breaks in quotes.
	best := sample{rows: make([]sampleRow, 1)}
	for _, separator := range separators {
		if s := takeSample(text, separator.char); s.width > 1 && s.agreeing*len(best.rows) > best.agreeing*len(s.rows) && !s.splitsDecimals() {
			best = s
		}
	}
	if best.agreeing == 0 {
		best = takeSample(text, oneColumn)
	}
	return best, nil
}

// splitsDecimals spots a single column of numbers with decimal commas.
func (s sample) splitsDecimals() bool {
	return s.separator == ',' && s.width == 2 && len(s.rows[0].cells) == 1 && !slices.ContainsFunc(s.rows[1:], func(row sampleRow) bool {
		return strings.Trim(strings.Join(row.cells, ""), "-0123456789") != ""
	})
}

// heading is what stands above the data.
type heading struct {
	names   *sampleRow // nil if there are none
	skipped []sampleRow
	end     int
	// guessed is set where nothing tells names from values.
	guessed bool
}

// findHeading takes the first row that holds numbers or dates where most rows do for the start of the data.
// The fullest row above it holds the names.
func (s sample) findHeading() heading {
	typed := s.typedColumns()
	wide := func(row sampleRow) bool { return 2*len(row.cells) > s.width }
	holdsData := func(row sampleRow) bool {
		fitting, filled := 0, 0
		for _, i := range typed {
			if i < len(row.cells) && isTyped(row.cells[i]) {
				fitting, filled = fitting+1, filled+1
			} else if i < len(row.cells) && row.cells[i] != "" && !isMissing(row.cells[i]) {
				filled++
			}
		}
		return wide(row) && fitting > 0 && 2*fitting >= filled && !namesYears(row.cells, typed)
	}
	data := slices.IndexFunc(s.rows, holdsData)
	above := s.rows[:min(len(s.rows), 20)]
	if data >= 0 {
		// Details of an export, such as its date, can look like data in a narrow table.
		for i := data + 1; i < min(len(above), 10); i++ {
			if s.rows[i].start > s.rows[i-1].end && !holdsData(s.rows[i]) && distinct(s.rows[i].cells) == s.width && i+1 < len(s.rows) && holdsData(s.rows[i+1]) {
				data = i + 1
			}
		}
		above = s.rows[:data]
	}
	at, most := -1, 0
	for i, row := range above {
		// Names may be missing or repeated, so a later row has to be much fuller to win.
		if count := distinct(row.cells); wide(row) && !holdsData(row) && (at < 0 || !namesMost(above[at].cells, s.width) && count > most) {
			at, most = i, count
		}
	}
	if at < 0 || s.separator == 1 && data < 0 {
		at = max(slices.IndexFunc(s.rows, wide), 0)
		return heading{skipped: s.rows[:at], end: s.rows[at].start}
	}
	found := heading{names: &s.rows[at], skipped: slices.Clone(s.rows[:at]), end: s.rows[at].end, guessed: data < 0}
	if data == at+2 && holdsUnits(s.rows[at+1].cells, typed) {
		found.skipped, found.end = append(found.skipped, s.rows[at+1]), s.rows[at+1].end
	}
	return found
}

func (s sample) typedColumns() (typed []int) {
	for i := range s.width {
		lead := 0
		for _, row := range s.rows[min(1, len(s.rows)-1):] {
			if len(row.cells) == s.width && isTyped(row.cells[i]) {
				lead += 2
			} else if len(row.cells) == s.width && row.cells[i] != "" && !isMissing(row.cells[i]) {
				lead--
			}
		}
		if lead > 0 {
			typed = append(typed, i)
		}
	}
	return typed
}

func isTyped(cell string) bool {
	var scratch []byte
	for _, second := range []bool{false, true} {
		_, isNumber := parseNumber(cell, second, &scratch)
		if _, isMoment := parseMoment(cell, second); isNumber || isMoment {
			return true
		}
	}
	return isBoolean(cell)
}

// namesYears spots a header such as "country,2023,2024".
func namesYears(cells []string, typed []int) bool {
	last, years := "", 0
	for _, i := range typed {
		if i >= len(cells) || !isTyped(cells[i]) {
			continue
		} else if len(cells[i]) != 4 || cells[i] <= max(last, "1899") || cells[i] > "2100" || last != "" && cells[i][:3] > last[:3] && cells[i][3] > last[3] {
			return false
		}
		last, years = cells[i], years+1
	}
	return years > 1
}

func distinct(cells []string) int {
	return filled(slices.Compact(slices.Sorted(slices.Values(cells))))
}

func namesMost(cells []string, width int) bool {
	return len(cells) >= width-1 && 3*filled(cells) > 2*width && 2*distinct(cells) > width
}

// holdsUnits is true of a row with words under the numbers and nothing under the rest.
func holdsUnits(cells []string, typed []int) bool {
	for i, cell := range cells {
		if cell != "" && (isMissing(cell) && cell != "-" || !slices.Contains(typed, i) && !strings.ContainsAny(cell[:1], "([-")) {
			return false
		}
	}
	return true
}

// headingAt takes the user's word for which line holds the names.
func (s sample) headingAt(doc *document, line int) (heading, error) {
	if line == NoHeader {
		return heading{}, nil
	}
	for i, row := range s.rows {
		if (spot{in: doc, at: row.start}).line() == line {
			return heading{names: &s.rows[i], skipped: s.rows[:i], end: row.end}, nil
		}
	}
	return heading{}, fmt.Errorf("Line %d is empty or not among the first %d rows, so it cannot hold the column names.", line, sampleRows)
}
