package host

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"hivelab/vfs"
)

var roomy = Limits{Entries: 100, FileBytes: 100}

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func TestRoundTripKeepsEmptyDirectories(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "out")
	disk := vfs.Snapshot{}.Edit(vfs.Options{})
	must(t, disk.MkdirAll("/t/empty"), disk.Put("/../../t/k=a%2Fb/f", vfs.Text("row")), Write(dir, disk.Snapshot()))
	back, err := Read(dir, roomy, vfs.Options{})
	must(t, err)
	content, err := back.Read("/t/k=a%2Fb/f")
	must(t, err)
	if string(content.Bytes()) != "row" || !back.Stat("/t/empty").IsDir() {
		t.Error("the copy differs")
	}
	if Write(dir, disk.Snapshot()) == nil {
		t.Error("a folder that is not empty was written")
	}
	if _, err := Read(dir, Limits{Entries: 2}, vfs.Options{}); err == nil {
		t.Error("too many entries were read")
	}
	small, err := Read(dir, Limits{Entries: 100, FileBytes: 2}, vfs.Options{})
	must(t, err)
	if _, err := small.Read("/t/k=a%2Fb/f"); err == nil {
		t.Error("too large a file was read")
	}
}

func TestLinksCannotLeaveTheDirectory(t *testing.T) {
	outside, dir := t.TempDir(), t.TempDir()
	must(t, os.WriteFile(filepath.Join(outside, "other"), nil, 0o644), os.WriteFile(filepath.Join(dir, "own"), nil, 0o644))
	if os.Symlink("own", filepath.Join(dir, "alias")) != nil {
		t.Skip("links are not available")
	}
	must(t, os.Symlink(outside, filepath.Join(dir, "folder")), os.Symlink(filepath.Join(outside, "other"), filepath.Join(dir, "file")))
	snapshot, err := Read(dir, roomy, vfs.Options{})
	must(t, err)
	if snapshot.Root().Children().Len() != 2 || !snapshot.Exists("/alias") {
		t.Errorf("read %d entries, want own and alias", snapshot.Root().Children().Len())
	}
}
