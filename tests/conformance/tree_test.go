package conformance

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"hivelab/vfs"
)

// tree holds each path's content as tests/recorder/cases.py spells it, and nil for a directory.
type tree map[string]*string

var (
	alwaysThere   = []string{"/", "/user", "/user/hive", "/user/hive/warehouse", "/tmp"}
	binaryFormats = map[string]string{"ORC": "orc", "PAR1": "parquet", "\x1f\x8b": "gzip", "SEQ": "sequencefile"}
)

const longestRecordedFile = 20_000

func treeOf(disk vfs.Snapshot) tree {
	paths := tree{}
	for change := range vfs.Diff(vfs.Snapshot{}, disk) {
		paths[change.Path] = nil
		if !change.New.IsDir() {
			paths[change.Path] = new(spell(string(change.New.Content().Bytes())))
		}
	}
	return paths
}

func spell(content string) string {
	for magic, name := range binaryFormats {
		if strings.HasPrefix(content, magic) {
			return "<" + name + ">"
		}
	}
	if len(content) > longestRecordedFile {
		return fmt.Sprintf("<sha256 of sorted lines %x>", sha256.Sum256([]byte(sortLines(content))))
	}
	var text strings.Builder
	for len(content) > 0 {
		c, size := utf8.DecodeRuneInString(content)
		if c == utf8.RuneError && size == 1 {
			fmt.Fprintf(&text, `\x%02x`, content[0])
		} else {
			text.WriteRune(c)
		}
		content = content[size:]
	}
	return text.String()
}

func sortLines(text string) string {
	return strings.Join(slices.Sorted(strings.SplitSeq(text, "\n")), "\n")
}

// treeDifference compares our disk with the one that Hive's step makes of the disk before.
func treeDifference(before tree, hive step, ours tree) string {
	want := maps.Clone(before)
	for _, path := range hive.Removed {
		delete(want, path)
	}
	maps.Copy(want, hive.Written)
	either := maps.Clone(want)
	maps.Copy(either, ours)
	for _, path := range slices.Sorted(maps.Keys(either)) {
		wanted, inHive := want[path]
		got, inOurs := ours[path]
		_, written := hive.Written[path]
		switch {
		case slices.Contains(alwaysThere, path):
		case !inOurs:
			return path + " is missing"
		case !inHive:
			return path + " is not in Hive"
		case (wanted == nil) != (got == nil):
			return path + " is a directory on one side only"
		case wanted == nil || *wanted == *got:
		case written && hive.ordered(), sortLines(*wanted) != sortLines(*got):
			return fmt.Sprintf("%s\n  Hive: %.400q\n  ours: %.400q", path, *wanted, *got)
		}
	}
	return ""
}
