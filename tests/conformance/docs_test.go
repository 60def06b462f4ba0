package conformance

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"hivelab/engine/budget"
)

var (
	citedCases = regexp.MustCompile(`\((\x60[-\w]+\x60,?\s*)+\)$`)
	caseName   = regexp.MustCompile(`[-\w]+`)
)

func TestEachDocumentedDifferenceHasARecordedCase(t *testing.T) {
	for page, heading := range map[string]string{"statements": "Where hivelab differs from Hive",
		"queries": "Known differences from Hive", "functions": "Known differences from Hive", "transactions": "Where hivelab differs"} {
		text, err := os.ReadFile("../../docs/" + page + ".md")
		if err != nil {
			t.Fatal(err)
		}
		_, section, _ := strings.Cut(string(text), "\n## "+heading+"\n")
		section, _, _ = strings.Cut(section, "\n## ")
		entries := strings.Split(section, "\n- ")[1:]
		if len(entries) == 0 {
			t.Errorf("%s lists no differences under %q", page, heading)
		}
		for _, entry := range entries {
			names := caseName.FindAllString(citedCases.FindString(strings.TrimSpace(entry)), -1)
			if len(names) == 0 {
				t.Errorf("this entry names no case: %s", entry)
			}
			for _, name := range names {
				if script, _ := os.ReadFile("cases/" + name + ".hql"); !differsMark.Match(script) {
					t.Errorf("%s is no case with a known difference, in: %s", name, entry)
				}
			}
		}
	}
}

func TestDocumentedCountsAreTrue(t *testing.T) {
	page, err := os.ReadFile("../../docs/compatibility.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, version := range jobProfiles {
		var inCases, marked, generated, listed int64
		for _, script := range glob(t, "cases/*.hql") {
			if !slices.Contains(profilesOf(t, script), version) {
				continue
			}
			recording := "recordings/" + strings.TrimSuffix(filepath.Base(script), ".hql") + ".hive-" + version + ".json"
			for _, hive := range withCommentsOf(t, script, readRecording(t, recording)) {
				inCases++
				if hive.differsOn(version) {
					marked++
				}
			}
		}
		for _, recording := range glob(t, "generated/*.hive-"+version+".json.gz") {
			generated += int64(len(readRecording(t, recording)))
		}
		for _, place := range listedDifferences(t) {
			if strings.HasPrefix(place, version+"/") {
				listed++
			}
		}
		row := fmt.Sprintf("| `%s` | %s | %d | %s | %d |", version, budget.Count(inCases), marked, budget.Count(generated), listed)
		if !strings.Contains(string(page), row) {
			t.Errorf("the table of counts needs the row %s", row)
		}
	}
}
