package dfs

import (
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/serde"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/vfs"
)

// peekBytes is how much of a file -head and -tail show.
const peekBytes = 1024

func cat(c *call) error {
	return c.print(func(size int64) (from, to int64) { return 0, size })
}

// unpacked is cat for files that may be compressed.
func unpacked(c *call) error {
	c.unpacks = true
	return cat(c)
}

func head(c *call) error {
	return c.print(func(int64) (from, to int64) { return 0, peekBytes })
}

func tail(c *call) error {
	return c.print(func(size int64) (from, to int64) { return max(0, size-peekBytes), size })
}

func (c *call) print(part func(size int64) (from, to int64)) error {
	contents, err := c.contents(c.operands, false)
	if err != nil {
		return err
	}
	var text strings.Builder
	for _, content := range contents {
		from, to := part(content.Len())
		if int64(text.Len())+to-from > budget.MaxValueBytes {
			return budget.Exceeded("bytes of output from `dfs`", budget.MaxValueBytes)
		}
		text.Write(content.Slice(from, to))
	}
	for line := range strings.Lines(text.String()) {
		c.Lines = append(c.Lines, strings.TrimRight(line, "\r\n"))
	}
	c.Summary = words.Plural(len(c.Lines), "line")
	return nil
}

// contents loads the files that the operands name.
func (c *call) contents(operands []ast.Text, local bool) ([]*vfs.Content, error) {
	matches, err := c.expand(operands, local, false)
	var contents []*vfs.Content
	for _, each := range matches {
		if each.node.IsDir() {
			return nil, failed(each.span, "`%s` is a directory.", each.Path).WithHint("`%s` means every file in it.", vfs.Join(each.Path, "*"))
		}
		content := each.node.Content()
		failure := content.Load()
		if failure == nil && c.unpacks {
			content, failure = serde.Unpack(c.ctx, each.Path, content)
		}
		if failure != nil {
			return nil, failure
		}
		contents = append(contents, content)
	}
	return contents, err
}
