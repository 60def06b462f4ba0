package dfs_test

import (
	"strings"
	"testing"

	. "hivelab/engine/enginetest"
)

// What the commands do to files is recorded on real Hive, in tests/conformance/cases/dfs-write.hql.

func withFiles(t *testing.T) *Lab {
	t.Helper()
	lab := Open(t, "3.1", "dfs -mkdir -p /in/sub")
	lab.Put("/a.txt", "1\n2\n")
	lab.Put("/b.txt", "3\n")
	lab.Must("dfs -put /a.txt /in; dfs -put /b.txt /in/sub")
	return lab
}

func TestReadingCommandsShowNamesSizesAndLines(t *testing.T) {
	lab := withFiles(t)
	for command, want := range map[string]string{
		"dfs -ls /in":               "Found 2 items",
		"dfs -ls -R /in":            "2 2026-03-04 12:00 /in/sub/b.txt",
		"hadoop fs -ls -C /in":      "/in/a.txt; /in/sub",
		"hdfs dfs -cat /in/*/*.txt": "3",
		"dfs -count /in":            "2 2 6 /in",
		"dfs -du -s /in":            "6 6 /in",
	} {
		Contains(t, strings.Join(strings.Fields(lab.Rows(command)), " "), want)
	}
}

func TestAPathOnTheOtherDiskIsSaidToBe(t *testing.T) {
	Contains(t, withFiles(t).Try("dfs -cat /a.txt").Error.Hint, "on the local disk")
}

func TestJoinedOptionsAreWrittenApartByTheFix(t *testing.T) {
	lab, script := withFiles(t), "dfs -rm -rf /in"
	lab.Must(lab.Try(script).Error.Fixes[0].Apply(script))
	Equal(t, lab.State().HDFS.Exists("/in"), false)
}

func TestOneBadPathUndoesTheWholeCommand(t *testing.T) {
	lab := withFiles(t)
	Contains(t, lab.Try("dfs -rm /in/a.txt /in/sub").Error.Message, "/in/sub")
	Equal(t, lab.Rows("dfs -cat /in/a.txt"), "1; 2")
}
