package engine

import (
	"path/filepath"
	"testing"
)

func TestEveryLinkedLessonExists(t *testing.T) {
	for slug := range explainedIn {
		if folders, _ := filepath.Glob("../lessons/course/*/[0-9][0-9]-" + slug); len(folders) != 1 {
			t.Errorf("%d lessons are called %s", len(folders), slug)
		}
	}
}
