package vfs

import (
	"iter"

	"hivelab/vfs/snapmap"
)

// Change is a path that was added (Old is nil), removed (New is nil) or replaced.
type Change struct {
	Path     string
	Old, New *Node
}

// Diff yields every path that was added or removed, and every file whose content, time or mode
// differs: parents first, siblings by name. A file that became a directory, or the reverse, is
// removed and then added. It costs what changed.
func Diff(before, after Snapshot) iter.Seq[Change] {
	return func(yield func(Change) bool) { diff("/", before.Root(), after.Root(), yield) }
}

func diff(name string, before, after *Node, yield func(Change) bool) bool {
	switch {
	case before.IsDir() && after.IsDir():
		for child := range snapmap.Diff(before.children, after.children) {
			if !diff(Join(name, child.Key), child.Old, child.New, yield) {
				return false
			}
		}
		return true
	case before.IsFile() && after.IsFile():
		same := before.content == after.content && before.mode == after.mode && before.modified.Equal(after.modified)
		return same || yield(Change{name, before, after})
	}
	removed := func(name string, node *Node) bool { return yield(Change{Path: name, Old: node}) }
	added := func(name string, node *Node) bool { return yield(Change{Path: name, New: node}) }
	return (before == nil || before.walk(name, removed)) && (after == nil || after.walk(name, added))
}
