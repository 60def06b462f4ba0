package conformance

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hivelab/engine"
)

var (
	// These print times, owners or plans, so only their success counts.
	unrepeatable = regexp.MustCompile(`(?is)^(dfs|set|explain|msck|analyze|show\s+(create|table\s+ext|tblprop|functions)|desc\w*\s+(formatted|extended|database|schema|function))`)
	query        = regexp.MustCompile(`(?i)^(select|with|from|\()`)
	padded       = regexp.MustCompile(`(?i)^(desc|show)`)
)

func answerDifference(hive step, ours *engine.Result) string {
	switch {
	case hive.Error != "" && ours.Error == nil:
		return fmt.Sprintf("Hive refused it (%d): %s", hive.Code, hive.Error)
	case ours.Error != nil && (hive.Error == "" || ours.Error.Kind == engine.KindInternal):
		return "we refused it: " + ours.Error.Message
	case ours.Error != nil && hive.Code >= 10000 && hive.Code < 20000 && hive.Code != ours.Error.Code:
		return fmt.Sprintf("error numbers\n  Hive: %d %s\n  ours: %d %s", hive.Code, hive.Error, ours.Error.Code, ours.Error.Message)
	case ours.Error != nil, hive.loose(), unrepeatable.MatchString(hive.statement()):
		return ""
	}
	if query.MatchString(hive.statement()) && hive.Columns != nil {
		var want, got []string
		for _, column := range hive.Columns {
			_, dataType, _ := strings.Cut(column, " ")
			want = append(want, dataType)
		}
		for _, column := range ours.Columns {
			got = append(got, column.Type.String())
		}
		if !slices.Equal(want, got) {
			return fmt.Sprintf("column types\n  Hive: %q\n  ours: %q", want, got)
		}
	}
	return rowsDifference(hive, ours)
}

func rowsDifference(hive step, ours *engine.Result) string {
	want := slices.Clone(hive.Rows)
	var got []string
	for _, row := range ours.Rows(0, ours.RowCount) {
		got = append(got, string([]rune(strings.Join(engine.Texts(row), "\t")))) // invalid bytes become U+FFFD, as in Java
	}
	if padded.MatchString(hive.statement()) {
		want, got = withoutPadding(want), withoutPadding(got)
	} else if !hive.ordered() {
		slices.Sort(want)
		slices.Sort(got)
	}
	if slices.Equal(want, got) {
		return ""
	}
	same := 0
	for same < min(len(want), len(got)) && want[same] == got[same] {
		same++
	}
	const shown = 3
	return fmt.Sprintf("rows, after %d alike\n  Hive (%d): %q\n  ours (%d): %q", same,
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
