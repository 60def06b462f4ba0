package conformance

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hivelab/engine"
	"hivelab/engine/warehouse"
)

var (
	// Plans and help texts are hivelab's own, so only their success counts.
	ownWords    = regexp.MustCompile(`(?is)^(explain|desc\w*\s+function|show\s+functions$|set(\s+-v)?$)`)
	sharedWords = regexp.MustCompile(`(?is)^explain\s+dependency`)
	// changing matches the times that differ from run to run: a date in words, a listing's, and a property's.
	changing = regexp.MustCompile(`\w{3} \w{3} \d\d [\d:]{8} UTC \d{4}|\d{4}-\d\d-\d\d \d\d:\d\d\b|\b1\d{9}(\d{3})?\b`)
	// bookkeeping matches the properties that hivelab does not keep: who altered a table and when, and its erasure coding.
	bookkeeping = regexp.MustCompile(`^'?(last_modified_(by|time)|numFilesErasureCoded)`)
	// owner matches who runs Hive, with their group.
	owner = regexp.MustCompile(`(^|[ :])(?:hive hive|learner supergroup|hive|learner)($|[ ,])`)
	// columnStatistics matches the list of measured columns, which hivelab does not keep.
	columnStatistics = regexp.MustCompile(`,\\?"COLUMN_STATS\\?":\{[^}]*\}`)
	// hashMap matches the properties in DESCRIBE EXTENDED, which Java lists in no fixed order.
	hashMap = regexp.MustCompile(`parameters:\{(.*?)\}(\)|, \w+:)`)
	// recordNumbers matches what Hive 4's metastore adds there for its own use.
	recordNumbers = regexp.MustCompile(`, (writeId|accessType|id):-?\d+`)
	// scratch matches the directory of a session's temporary tables.
	scratch        = regexp.MustCompile(`(file:)?/tmp/[^\s',]*_tmp_space\.db[^\s',]*`)
	query          = regexp.MustCompile(`(?i)^(select|with|from|\()`)
	padded         = regexp.MustCompile(`(?i)^(desc|show|dfs|set)`)
	somePartitions = regexp.MustCompile(`(?i)^show\s+partitions\s+\S+\s+partition\s*\([^)]*\)$`)
	repair         = regexp.MustCompile(`(?i)^msck`)
)

func answerDifference(hive step, ours *engine.Result) string {
	switch {
	case hive.Error != "" && ours.Error == nil:
		return fmt.Sprintf("Hive refused it (%d): %s", hive.Code, hive.Error)
	case ours.Error != nil && hive.Error == "":
		return "we refused it: " + ours.Error.Message
	case ours.Error != nil && hive.numbered() && hive.Code != ours.Error.Code:
		return fmt.Sprintf("error numbers\n  Hive: %d %s\n  ours: %d %s", hive.Code, hive.Error, ours.Error.Code, ours.Error.Message)
	case ours.Error != nil, hive.loose():
		return ""
	case hive.Joins != nil:
		return joinsDifference(hive, ours)
	case ownWords.MatchString(hive.statement()) && !sharedWords.MatchString(hive.statement()):
		return ""
	}
	if query.MatchString(hive.statement()) && hive.Columns != nil {
		var want []string
		for _, column := range hive.Columns {
			_, dataType, _ := strings.Cut(column, " ")
			want = append(want, dataType)
		}
		if got := typesOf(ours); !slices.Equal(want, got) {
			return fmt.Sprintf("column types\n  Hive: %q\n  ours: %q", want, got)
		}
	}
	return rowsDifference(hive, ours)
}

func rowsDifference(hive step, ours *engine.Result) string {
	want := slices.AppendSeq(slices.Clone(hive.Rows), strings.Lines(hive.Printed))
	return linesDifference("rows", canonical(hive, want), canonical(hive, rowsOf(ours)))
}

func typesOf(ours *engine.Result) (names []string) {
	for _, column := range ours.Columns {
		names = append(names, column.Type.String())
	}
	return names
}

func rowsOf(ours *engine.Result) (rows []string) {
	for _, row := range ours.Rows(0, ours.RowCount) {
		text := strings.ReplaceAll(strings.Join(engine.Texts(row), "\t"), warehouse.URI("/"), "/") // the recorder strips its own root
		rows = append(rows, asInJava(text))
	}
	return rows
}

// asInJava turns invalid bytes into U+FFFD.
func asInJava(text string) string { return string([]rune(text)) }

// canonical takes from a statement's rows what is free to differ: padding, times, and an order that nobody asked for.
func canonical(hive step, rows []string) []string {
	switch {
	case repair.MatchString(hive.statement()): // it lists partitions from a hash set
		return slices.Sorted(strings.FieldsSeq(strings.Join(rows, " ")))
	case somePartitions.MatchString(hive.statement()) && !hive.ordered(): // a dynamic insert registers them in any order
		return slices.Sorted(slices.Values(rows))
	case padded.MatchString(hive.statement()):
		return masked(withoutPadding(rows))
	case hive.ordered():
		return rows
	}
	return slices.Sorted(slices.Values(rows))
}

func masked(rows []string) []string {
	rows = slices.DeleteFunc(rows, bookkeeping.MatchString)
	for i, row := range rows {
		row = strings.ReplaceAll(row, warehouse.URI(""), "")
		row = changing.ReplaceAllString(row, "<time>")
		row = columnStatistics.ReplaceAllString(row, "")
		row = hashMap.ReplaceAllStringFunc(recordNumbers.ReplaceAllString(row, ""), sortedProperties)
		row = owner.ReplaceAllString(row, "$1<owner>$2")
		rows[i] = scratch.ReplaceAllString(row, "<scratch>")
	}
	return rows
}

func sortedProperties(text string) string {
	parts := hashMap.FindStringSubmatch(text)
	entries := slices.DeleteFunc(strings.Split(strings.ReplaceAll(parts[1], `\"`, `"`), ", "), bookkeeping.MatchString)
	slices.Sort(entries)
	return "parameters:{" + strings.Join(entries, ", ") + "}" + parts[2]
}

func linesDifference(what string, want, got []string) string {
	if slices.Equal(want, got) {
		return ""
	}
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	const shown = 3
	return fmt.Sprintf("%s, after %d alike\n  Hive (%d): %q\n  ours (%d): %q", what, same,
		len(want), want[same:min(same+shown, len(want))], len(got), got[same:min(same+shown, len(got))])
}

func withoutPadding(rows []string) (trimmed []string) {
	for _, row := range rows {
		if cells := slices.DeleteFunc(strings.Fields(row), func(cell string) bool { return cell == "NULL" }); len(cells) > 0 {
			trimmed = append(trimmed, strings.Join(cells, " "))
		}
	}
	return trimmed
}

// joinsDifference leaves the order aside, as Hive lists stages by name.
func joinsDifference(hive step, ours *engine.Result) string {
	var got []string
	for _, join := range ours.Joins {
		got = append(got, string(join.Strategy))
	}
	if slices.Equal(slices.Sorted(slices.Values(hive.Joins)), slices.Sorted(slices.Values(got))) {
		return ""
	}
	return fmt.Sprintf("joins\n  Hive: %q\n  ours: %q", hive.Joins, got)
}
