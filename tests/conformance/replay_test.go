package conformance

import (
	"path/filepath"
	"strings"
	"testing"
	_ "time/tzdata"

	"hivelab/engine"
	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/vfs"
	"hivelab/vfs/host"
)

var versions = []string{"2.3", "3.1", "4"}

func TestReplay(t *testing.T) {
	scripts := glob(t, "cases/*.hql")
	for _, version := range versions {
		t.Run(version, func(t *testing.T) {
			for _, script := range scripts {
				name := strings.TrimSuffix(filepath.Base(script), ".hql")
				t.Run(name, func(t *testing.T) {
					steps := withCommentsOf(t, script, readRecording(t, "recordings/"+name+".hive-"+version+".json"))
					replay(t, version, steps, func(number int) bool { return steps[number-1].differsOn(version) })
				})
			}
		})
	}
}

// replay runs the steps and reports each difference that is not known, and each known one that has gone.
func replay(t *testing.T, version string, steps []step, known func(number int) bool) {
	t.Helper()
	replayOn(t, engine.Options{Hive: catalog.Version(version), Local: readDisk(t, "data/local"), HDFS: readDisk(t, "data/hdfs")}, steps, known)
}

func replayOn(t *testing.T, options engine.Options, steps []step, known func(number int) bool) {
	t.Helper()
	options.Exact, options.NoHistory = true, true
	session, err := engine.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	disk := lastingDisk(t, session)
	for i, hive := range steps {
		results := session.Run(t.Context(), hive.SQL+";", engine.RunOptions{KeepGoing: true})
		if len(results) != 1 {
			t.Fatalf("statement %d was split into %d: %s", i+1, len(results), hive.SQL)
		}
		before := disk
		disk = lastingDisk(t, session)
		files := treeDifference(before, hive, disk)
		difference := answerDifference(hive, results[0])
		if difference == "" {
			difference = files
		}
		switch {
		case known(i + 1):
			if difference == "" {
				t.Errorf("statement %d is marked as differing, and agrees: %s", i+1, hive.statement())
			}
		case difference != "":
			t.Errorf("statement %d: %s\n%s", i+1, hive.statement(), difference)
			if files != "" {
				return // what follows would only repeat this difference
			}
		}
	}
}

// lastingDisk leaves out temporary tables, which Hive keeps outside the recorded directory.
func lastingDisk(t *testing.T, session *engine.Session) tree {
	t.Helper()
	state, err := session.State().EndSession()
	if err != nil {
		t.Fatal(err)
	}
	return treeOf(state.HDFS)
}

func readDisk(t *testing.T, directory string) vfs.Snapshot {
	t.Helper()
	disk, err := host.Read(directory, host.Limits{Entries: budget.MaxFilesOnDisk, FileBytes: budget.MaxFileBytes}, vfs.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return disk
}

func glob(t *testing.T, pattern string) []string {
	t.Helper()
	names, err := filepath.Glob(pattern)
	if err != nil || len(names) == 0 {
		t.Fatalf("nothing matches %s (%v)", pattern, err)
	}
	return names
}
