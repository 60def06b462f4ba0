package conformance

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	_ "time/tzdata"

	"hivelab/engine"
	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/vfs"
	"hivelab/vfs/host"
)

var versions = []string{"2.3", "3.1", "3.1-tez", "4"}

func TestReplay(t *testing.T) {
	scripts := map[string][]string{}
	for _, script := range glob(t, "cases/*.hql") {
		for _, version := range profilesOf(t, script) {
			scripts[version] = append(scripts[version], script)
		}
	}
	for _, version := range slices.Sorted(maps.Keys(scripts)) {
		t.Run(version, func(t *testing.T) {
			for _, script := range scripts[version] {
				name := strings.TrimSuffix(filepath.Base(script), ".hql")
				t.Run(name, func(t *testing.T) {
					steps := withCommentsOf(t, script, readRecording(t, "recordings/"+name+".hive-"+version+".json"))
					replay(t, name, version, steps, func(number int) bool { return steps[number-1].differsOn(version) })
				})
			}
		})
	}
}

// replay runs the steps on the cases' data, or with the case's own HDFS, and checks the answers that Hive's recording
// leaves open against their pins.
func replay(t *testing.T, name, version string, steps []step, known func(number int) bool) {
	t.Helper()
	options := engine.Options{Hive: catalog.Version(version), Local: readDisk(t, "data/local")}
	hdfs := "cases/" + name + "/hdfs"
	if _, err := os.Stat(hdfs); err != nil {
		hdfs = "data/hdfs"
	}
	options.HDFS = readDisk(t, hdfs)
	checkPins(t, name, version, steps, replayOn(t, options, steps, known))
}

// replayOn reports each difference that is not known, and each known one that has gone. It returns, by statement
// number, our answer wherever it is known to differ, and the kind of our error wherever Hive's has no number.
func replayOn(t *testing.T, options engine.Options, steps []step, known func(number int) bool) map[int]string {
	t.Helper()
	options.Exact, options.NoHistory = true, true
	session, err := engine.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	defer session.Close()
	session.StopClock(session.Now()) // no answer may depend on how fast the statements follow one another
	open := map[int]string{}
	disk := lastingDisk(t, session)
	hiveDisk := treeOf(disk)
	for i, hive := range steps {
		results := session.Run(t.Context(), hive.SQL+";", engine.RunOptions{KeepGoing: true})
		if len(results) != 1 {
			t.Fatalf("statement %d was split into %d: %s", i+1, len(results), hive.SQL)
		}
		ours, before := results[0], disk
		disk = lastingDisk(t, session)
		hiveDisk.follow(hive)
		files := cmp.Or(treeDifference(hiveDisk, hive, before, disk), contentsDifference(t, hive, disk, &session.State().Profile().Rules))
		difference := cmp.Or(answerDifference(hive, ours), files)
		switch {
		case ours.Error != nil && ours.Error.Kind == engine.KindInternal:
			t.Errorf("statement %d: %s\n%s", i+1, hive.statement(), ours.Error.Message)
		case known(i+1) && difference == "":
			t.Errorf("statement %d is marked as differing, and agrees: %s", i+1, hive.statement())
		case known(i + 1):
			open[i+1] = spellAnswer(hive, ours) + spellChanges(before, disk)
		case difference != "":
			t.Errorf("statement %d: %s\n%s", i+1, hive.statement(), difference)
			if files != "" {
				t.FailNow() // what follows would only repeat this difference
			}
		case ours.Error != nil && !hive.numbered():
			open[i+1] = spellAnswer(hive, ours)
		}
	}
	return open
}

// lastingDisk leaves out temporary tables, which Hive keeps outside the recorded directory.
func lastingDisk(t *testing.T, session *engine.Session) vfs.Snapshot {
	t.Helper()
	state, err := session.State().EndSession()
	if err != nil {
		t.Fatal(err)
	}
	return state.HDFS
}

var disks = map[string]vfs.Snapshot{}

func readDisk(t *testing.T, directory string) vfs.Snapshot {
	t.Helper()
	if disk, found := disks[directory]; found {
		return disk
	}
	disk, err := host.Read(directory, host.Limits{Entries: budget.MaxFilesOnDisk, FileBytes: budget.MaxFileBytes}, vfs.Options{})
	if err != nil {
		t.Fatal(err)
	}
	disks[directory] = disk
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
