package check

import (
	"strings"

	"hivelab/engine/words"
	"hivelab/vfs"
)

// fileDifferences compares names and bytes. Directories count only for the files in them.
func fileDifferences(root string, ours, theirs vfs.Snapshot) (misses []string) {
	root = vfs.Clean(root)
	var extra, missing []string
	relative := func(path string) string { return strings.TrimPrefix(path, strings.TrimSuffix(root, "/")+"/") }
	for path, node := range ours.Walk(root) {
		switch wanted := theirs.Stat(path); {
		case !node.IsFile():
		case !wanted.IsFile():
			extra = append(extra, relative(path))
		case !node.Content().Equal(wanted.Content()):
			misses = append(misses, say("%s does not hold the same bytes as in the goal.", words.Code(relative(path)))...)
		}
	}
	for path, node := range theirs.Walk(root) {
		if node.IsFile() && !ours.Stat(path).IsFile() {
			missing = append(missing, relative(path))
		}
	}
	if len(extra) > 0 {
		misses = append(misses, say("`%s` holds %s, which the goal does not have there.", root, some(extra, "file"))...)
	}
	if len(missing) > 0 {
		misses = append(misses, say("`%s` lacks %s.", root, some(missing, "file"))...)
	}
	return misses
}
