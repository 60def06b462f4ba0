package warehouse

import (
	"context"
	"iter"
	"strings"

	"hivelab/engine/serde"
	"hivelab/engine/vector"
	"hivelab/vfs"
)

// File is one file that a table reads.
type File struct {
	Path, Name string
	Content    *vfs.Content
}

// IsHidden reports whether Hive passes over a file or directory with this name.
func IsHidden(name string) bool { return strings.HasPrefix(name, "_") || strings.HasPrefix(name, ".") }

// DataFiles lists, by name, the files that Hive reads at the location of a table or partition. A missing location
// has none. The directories inside it are entered if recursive is set, and otherwise returned as skipped.
func DataFiles(disk vfs.Snapshot, location string, recursive bool) (files []File, skipped []string) {
	var list func(dir string, node *vfs.Node)
	list = func(dir string, node *vfs.Node) {
		for name, child := range node.Children().All() {
			switch path := vfs.Join(dir, name); {
			case IsHidden(name):
			case child.IsFile():
				files = append(files, File{Path: path, Name: name, Content: child.Content()})
			case recursive:
				list(path, child)
			default:
				skipped = append(skipped, path)
			}
		}
	}
	node := disk.Stat(location)
	if node.IsFile() {
		return []File{{Path: location, Name: location[strings.LastIndexByte(location, '/')+1:], Content: node.Content()}}, nil
	}
	list(location, node)
	return files, skipped
}

// ReadAll yields every column of a file's rows, and stops after an error. A batch lasts until the next.
func ReadAll(ctx context.Context, format *serde.Format, file File) iter.Seq2[*vector.Batch, error] {
	return func(yield func(*vector.Batch, error) bool) {
		options := serde.ScanOptions{Columns: make([]int, len(format.Columns))}
		for i := range options.Columns {
			options.Columns[i] = i
		}
		scanner := format.Scan(options)
		if _, err := scanner.Open(ctx, file.Path, file.Content); err != nil {
			yield(nil, err)
			return
		}
		for {
			batch, err := scanner.Next(ctx)
			if batch == nil && err == nil || !yield(batch, err) || err != nil {
				return
			}
		}
	}
}
