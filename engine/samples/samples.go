// Package samples holds the made-up files and tables that the playground starts with.
// Several sit at the paths, and have the columns, that public Hive tutorials assume.
package samples

import (
	"embed"
	"io/fs"
	"strings"
	"time"

	"hivelab/vfs"
)

//go:embed files tables
var embedded embed.FS

// Disks returns the sample files of HDFS and of the local disk, dated now.
func Disks(now time.Time) (hdfs, local vfs.Snapshot, err error) {
	if hdfs, err = disk("files/hdfs", now); err == nil {
		local, err = disk("files/local", now)
	}
	return hdfs, local, err
}

func disk(root string, now time.Time) (vfs.Snapshot, error) {
	disk := vfs.Snapshot{}.Edit(vfs.Options{Clock: func() time.Time { return now }})
	err := fs.WalkDir(embedded, root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		bytes, err := embedded.ReadFile(name)
		if err != nil {
			return err
		}
		return disk.Put(strings.TrimPrefix(name, root), vfs.NewContent(bytes))
	})
	return disk.Snapshot(), err
}

// Table is a script that makes a sample table under every Hive version.
type Table struct {
	Name        string `json:"name"`
	Description string `json:"description"`
	Script      string `json:"script"`
}

// Tables lists the sample tables by name.
func Tables() []Table {
	entries, _ := embedded.ReadDir("tables")
	tables := make([]Table, len(entries))
	for i, entry := range entries {
		tables[i], _ = Find(strings.TrimSuffix(entry.Name(), ".hql"))
	}
	return tables
}

// Find returns the sample table with this name, in any letter case.
func Find(name string) (Table, bool) {
	name = strings.ToLower(name)
	text, err := embedded.ReadFile("tables/" + name + ".hql")
	if err != nil {
		return Table{}, false
	}
	comment, script, _ := strings.Cut(string(text), "\n")
	return Table{Name: name, Description: strings.TrimPrefix(comment, "-- "), Script: script}, true
}
