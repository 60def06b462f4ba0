// Package samples holds the made-up files and tables that the playground starts with.
// Several sit at the paths, and have the columns, that public Hive tutorials assume.
package samples

import (
	"embed"
	"io/fs"
	"strings"
)

//go:embed files tables
var embedded embed.FS

// Local returns the sample files of the local disk.
func Local() fs.FS { return subtree("files/local") }

// HDFS returns the sample files of HDFS.
func HDFS() fs.FS { return subtree("files/hdfs") }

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

func subtree(directory string) fs.FS {
	files, _ := fs.Sub(embedded, directory) // fails only for a malformed name
	return files
}
