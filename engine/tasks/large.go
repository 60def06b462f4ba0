package tasks

import (
	"strconv"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/engine/setting"
	"hivelab/engine/words"
	"hivelab/parser/diag"
)

// pretendedBytes is the size that the largest table is to act as: enough for a few mappers and reducers.
const pretendedBytes = 1_200_000_000

// asIfLarge returns the SET statements that scale Hive's thresholds down to the size of the job's tables, or nil if they would
// change nothing.
func asIfLarge(stages []*Stage, settings catalog.Settings) *diag.Fix {
	var largest int64
	for _, stage := range stages {
		var bytes int64
		for _, file := range stage.Files {
			bytes += file.Size
		}
		largest = max(largest, bytes)
	}
	if largest == 0 || largest > pretendedBytes/4 {
		return nil
	}
	stock := catalog.Settings{Version: settings.Version}
	names := []setting.Name{setting.MaxSplitSize, setting.BytesPerReducer, setting.MapJoinSize, setting.SmallTableSize}
	var lines []string
	set := func(name setting.Name, value int64) {
		if text := strconv.FormatInt(value, 10); settings.Get(name) != text {
			lines = append(lines, name.Set(text)+";\n")
		}
	}
	scaled := func(bytes int64) int64 { return twoDigits(max(bytes*largest/pretendedBytes, 1)) }
	if settings.ExecutionEngine().GroupsSplits {
		names = names[1:3]
		set(setting.GroupWaves, 4) // a cluster has room for several tasks
		set(setting.GroupMinSize, scaled(50<<20))
		set(setting.GroupMaxSize, scaled(1<<30))
	}
	for _, name := range append(names, setting.SmallFileSize, setting.MergedFileSize, setting.FetchThreshold) {
		set(name, scaled(stock.Int(name)))
	}
	if lines == nil {
		return nil
	}
	comment := "-- Hive's thresholds, scaled so that " + words.Size(largest) + " acts as " + words.Size(pretendedBytes) + ".\n"
	return new(diag.InsertBefore("Act as if the data were large", diag.Span{}, comment+strings.Join(lines, "")))
}

// twoDigits rounds down to two significant digits.
//
//go:noinline
func twoDigits(n int64) int64 {
	if n < 100 {
		return n
	}
	return twoDigits(n/10) * 10
}
