package check

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"hivelab/engine"
	"hivelab/engine/exec"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
)

func (j *Judge) queryDifferences(ctx context.Context, check Check, state, goal *warehouse.State) []string {
	ours, theirs := j.query(ctx, state, check.Subject), j.query(ctx, goal, check.Subject)
	subject := "`" + strings.ReplaceAll(check.Subject, "`", "") + "`"
	switch {
	case theirs == nil || theirs.Error != nil:
		return say("The check's own query, %s, fails on the goal.", subject)
	case ours.Error != nil:
		return say("%s fails: %s", subject, ours.Error.Message)
	}
	return resultDifferences(subject, check.Limits, ours, theirs)
}

// answerDifferences passes if any query of the run does. Otherwise it speaks of the last that has the right rows, or else the last.
func answerDifferences(limits []Limit, results []*engine.Result, wanted *engine.Result) []string {
	const subject = "Your query"
	misses, rightRows := say("No query has been run."), false
	for _, result := range results {
		if result.Error != nil || len(result.Columns) == 0 {
			continue
		}
		found := resultDifferences(subject, nil, result, wanted)
		if len(found) > 0 {
			if !rightRows {
				misses = found
			}
			continue
		}
		rightRows = true
		if misses = append(unreadTables(result, wanted), overRead(subject, limits, result)...); len(misses) == 0 {
			return nil
		}
	}
	return misses
}

func resultDifferences(subject string, limits []Limit, ours, theirs *engine.Result) []string {
	switch {
	case len(ours.Columns) != len(theirs.Columns):
		return say("%s gives %s; the goal has %d.", subject, words.Plural(len(ours.Columns), "column"), len(theirs.Columns))
	case ours.RowCount > theirs.RowCount+spareRows:
		return say("%s gives %s; the goal has %d.", subject, words.Plural(ours.RowCount, "row"), theirs.RowCount)
	}
	have, want := rowsOf(ours), rowsOf(theirs)
	if len(have) == 1 && len(want) == 1 && have[0].key() != want[0].key() {
		return say("%s gives %s; the goal is %s.", subject, have[0], want[0])
	}
	if misses := compareRows(subject, "gives", have, want); len(misses) > 0 {
		return misses
	}
	return overRead(subject, limits, ours)
}

func scansOf(result *engine.Result) []*exec.ScanReads {
	if result.Reads == nil {
		return nil
	}
	return result.Reads.Scans
}

// unreadTables keeps a typed-in constant, or a query of another table, from passing as the answer.
func unreadTables(ours, theirs *engine.Result) []string {
	for _, wanted := range scansOf(theirs) {
		if !slices.ContainsFunc(scansOf(ours), func(scan *exec.ScanReads) bool { return scan.Table == wanted.Table }) {
			return say("Your query has the right answer, but does not get it from %s.", shortName(wanted.Table))
		}
	}
	return nil
}

func readOf(result *engine.Result, unit Unit) (count int64) {
	for _, scan := range scansOf(result) {
		switch {
		case unit == DataFile:
			count += scan.Files.Read
		case unit == Byte:
			count += scan.Bytes.Read
		case scan.Partitions != nil:
			count += scan.Partitions.Read
		}
	}
	return count
}

func overRead(subject string, limits []Limit, result *engine.Result) []string {
	for _, limit := range limits {
		if read := readOf(result, limit.Unit); read > limit.Most {
			return say("%s has the right answer, but reads %s; the budget is %s.", subject, limit.Unit.of(read), limit.Unit.of(limit.Most))
		}
	}
	return nil
}

func refusalDifferences(results []*engine.Result, wanted *engine.Result) []string {
	if wanted.Error == nil {
		return say("The solution is meant to be refused, and is not.")
	}
	misses := say("Nothing was refused; the goal is %s.", errorName(wanted))
	for _, result := range results {
		switch {
		case result.Error == nil:
		case result.Error.Code == wanted.Error.Code && (wanted.Error.Code != 0 || result.Error.Kind == wanted.Error.Kind):
			return nil
		default:
			misses = say("The script stopped for another reason, which the result pane gives. The goal is %s.", errorName(wanted))
		}
	}
	return misses
}

func insertDifferences(results []*engine.Result) []string {
	inserts := 0
	for _, result := range results {
		if result.Error == nil && result.Written != nil {
			inserts++
		}
	}
	if inserts > 1 {
		return say("The rows are written by %d statements; the goal does it with one.", inserts)
	}
	return nil
}

func planDifferences(phrase string, results []*engine.Result) []string {
	wholeWords := regexp.MustCompile(`(^|\W)` + regexp.QuoteMeta(strings.ToValidUTF8(phrase, "")) + `($|\W)`)
	for _, result := range results {
		if result.Error == nil && result.Plan != nil && slices.ContainsFunc(result.Plan.Lines(), wholeWords.MatchString) {
			return nil
		}
	}
	return say("The Plan tab should show %s, and does so for no statement.", words.Code(phrase))
}

func errorName(result *engine.Result) string {
	if result.Error.Code == 0 {
		return "an error"
	}
	return fmt.Sprint("error ", result.Error.Code)
}
