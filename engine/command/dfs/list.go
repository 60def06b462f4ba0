package dfs

import (
	"fmt"
	"slices"
	"sort"
	"strconv"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/words"
	"hivelab/vfs"
)

func ls(c *call) error {
	matches, err := c.expand(c.operands, false, false)
	listed := 0
	var list func(entries []match)
	list = func(entries []match) {
		for _, entry := range c.ordered(entries) {
			listed++
			c.Lines = append(c.Lines, c.listing(entry))
			if c.flags["-R"] && !c.flags["-d"] {
				list(children(entry))
			}
		}
	}
	for _, each := range matches {
		entries := []match{each}
		if each.node.IsDir() && !c.flags["-d"] {
			if entries = children(each); len(entries) > 0 && !c.flags["-R"] && !c.flags["-C"] {
				c.Lines = append(c.Lines, fmt.Sprintf("Found %d items", len(entries)))
			}
		}
		list(entries)
		if err := budget.Tick(c.ctx); err != nil {
			return err
		}
	}
	c.Summary = words.Plural(listed, "entry")
	return err
}

func children(parent match) []match {
	var entries []match
	for name, node := range parent.node.Children().All() {
		child := parent
		child.Path, child.node = vfs.Join(parent.Path, name), node
		entries = append(entries, child)
	}
	return entries
}

func (c *call) ordered(entries []match) []match {
	switch {
	case c.flags["-t"]:
		sort.SliceStable(entries, func(a, b int) bool { return entries[a].node.ModTime().After(entries[b].node.ModTime()) })
	case c.flags["-S"]:
		sort.SliceStable(entries, func(a, b int) bool { return ownSize(entries[a].node) > ownSize(entries[b].node) })
	}
	if c.flags["-r"] {
		slices.Reverse(entries)
	}
	return entries
}

func ownSize(node *vfs.Node) int64 {
	if node.IsDir() {
		return 0
	}
	return node.Bytes()
}

func (c *call) listing(entry match) string {
	if c.flags["-C"] {
		return entry.Path
	}
	mode, replicas := entry.node.Mode(), "1"
	if entry.node.IsDir() {
		replicas = "-"
	}
	modified := entry.node.ModTime().In(c.tx.Now.Location()).Format("2006-01-02 15:04")
	return fmt.Sprintf("%s %3s %s supergroup %10s %s %s", mode, replicas, catalog.User, c.size(ownSize(entry.node)), modified, entry.Path)
}

// size writes a number of bytes, under -h as Hadoop abbreviates it: "1.5 K".
func (c *call) size(bytes int64) string {
	if !c.flags["-h"] || bytes < 1024 {
		return strconv.FormatInt(bytes, 10)
	}
	unit, prefix := int64(1024), 0
	for ; bytes/unit >= 1024; prefix++ {
		unit *= 1024
	}
	if bytes%unit == 0 {
		return fmt.Sprintf("%d %c", bytes/unit, "KMGTPE"[prefix])
	}
	return fmt.Sprintf("%.1f %c", float64(bytes)/float64(unit), "KMGTPE"[prefix])
}

func du(c *call) error {
	matches, err := c.expand(c.operands, false, false)
	var entries []match
	for _, each := range matches {
		if each.node.IsDir() && !c.flags["-s"] {
			entries = append(entries, children(each)...)
		} else {
			entries = append(entries, each)
		}
	}
	width, total := 0, int64(0)
	for _, entry := range entries {
		width, total = max(width, len(c.size(entry.node.Bytes()))), total+entry.node.Bytes()
	}
	for _, entry := range entries {
		// The second figure counts replicas, of which this cluster keeps one.
		size := fmt.Sprintf("%-*s  ", width, c.size(entry.node.Bytes()))
		c.Lines = append(c.Lines, size+size+entry.Path)
	}
	c.Summary = words.Size(total)
	return err
}

func count(c *call) error {
	matches, err := c.expand(c.operands, false, false)
	for _, each := range matches {
		c.Lines = append(c.Lines, fmt.Sprintf("%12d %12d %18s %s", each.node.Dirs(), each.node.Files(), c.size(each.node.Bytes()), each.Path))
	}
	c.Summary = "Directories, files and bytes"
	return err
}

func test(c *call) error {
	if len(c.flags) != 1 {
		return failed(c.operands[0].Span(), "`dfs -test` needs exactly one of `-d`, `-e`, `-f`, `-s` and `-z`.")
	}
	matches, err := c.expand(c.operands, false, false)
	for _, each := range matches {
		holds := map[string]bool{"-e": true, "-d": each.node.IsDir(), "-f": each.node.IsFile(), "-s": ownSize(each.node) > 0, "-z": ownSize(each.node) == 0}
		for flag := range c.flags {
			if !holds[flag] {
				return failed(each.span, "`%s` does not pass the test `%s`.", each.Path, flag)
			}
		}
	}
	c.Summary = "The test holds"
	return err
}
