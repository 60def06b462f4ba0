package main

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "hivelab/engine/enginetest"
)

func rewrite(t *testing.T, file, old, replacement string) {
	t.Helper()
	text, err := os.ReadFile(file)
	if err == nil {
		err = os.WriteFile(file, []byte(strings.Replace(string(text), old, replacement, 1)), 0o644)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func TestANewLessonPassesItsCheckUntilItIsBroken(t *testing.T) {
	course := t.TempDir()
	folder := filepath.Join(course, "01-shops")
	status, _ := hivelab("", "lesson", "new", folder)
	Equal(t, status, 0)
	for _, directory := range []string{course, folder} {
		status, printed := hivelab("", "lesson", "check", directory)
		Equal(t, status, 0)
		Equal(t, printed, "ok    shops\n1 passed, 0 failed\n")
	}

	file := filepath.Join(folder, "lesson.md")
	rewrite(t, file, "price INT", "price INTT")
	status, printed := hivelab("", "lesson", "check", course)
	Equal(t, status, exitFailed)
	Contains(t, printed, file+":11: The setup fails", "\n0 passed, 1 failed\n")

	status, printed = hivelab("", "lesson", "new", folder)
	Equal(t, status, exitWrongCall)
	Contains(t, printed, "is not empty")
}

func TestThePreviewFollowsEdits(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "shops")
	hivelab("", "lesson", "new", folder)
	handler, err := previewLessons(http.NotFoundHandler(), folder, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	course := func() string {
		recorder := httptest.NewRecorder()
		handler.ServeHTTP(recorder, httptest.NewRequest(http.MethodGet, "/course.json?v=1", nil))
		return recorder.Body.String()
	}
	rewrite(t, filepath.Join(folder, "lesson.md"), "# A directory", "# A folder")
	Contains(t, course(), `"title":"A folder for each shop"`)
	rewrite(t, filepath.Join(folder, "lesson.md"), "rows plants", "row plants")
	Contains(t, course(), `{"mistakes":`, "is not a check")
}
