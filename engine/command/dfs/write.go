package dfs

import (
	"path"
	"slices"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

// target resolves a path that may not exist yet.
func (c *call) target(operand ast.Text, local bool) (match, error) {
	place, err := warehouse.ResolvePath(operand.Value, local, operand.Span())
	if err != nil {
		return match{}, err
	}
	return match{place, c.tx.Disk(place.Local).Stat(place.Path), operand.Span()}, nil
}

func (c *call) needParent(target match) error {
	parent := path.Dir(target.Path)
	if c.tx.Disk(target.Local).Stat(parent).IsDir() {
		return nil
	}
	return c.noDirectory(target, parent)
}

func (c *call) noDirectory(target match, directory string) error {
	err := diag.Errorf(warehouse.KindInvalidPath, target.span, "There is no directory `%s`.", directory)
	if target.Local {
		return err
	}
	return err.WithHint("`dfs -mkdir -p %s` makes it, with its parents.", directory)
}

func mkdir(c *call) error {
	made := 0
	for _, operand := range c.operands {
		target, err := c.target(operand, false)
		switch {
		case err != nil:
			return err
		case target.node.IsDir() && c.flags["-p"]:
			continue
		case target.node != nil:
			return failed(target.span, "`%s` already exists.", target.Path)
		case !c.flags["-p"] && c.needParent(target) != nil:
			return diag.Errorf(warehouse.KindInvalidPath, target.span, "There is no directory `%s` to make it in.", path.Dir(target.Path)).
				WithFix(diag.InsertBefore("Make the parents too", c.operands[0].Span(), "-p "))
		}
		if err := c.tx.Disk(target.Local).MkdirAll(target.Path); err != nil {
			return failed(target.span, "`%s` cannot be made: %v.", target.Path, err)
		}
		made++
	}
	c.Summary = "Made " + words.Plural(made, "directory")
	return nil
}

func touchz(c *call) error {
	for _, operand := range c.operands {
		target, err := c.target(operand, false)
		switch {
		case err != nil:
			return err
		case target.node.IsDir() || target.node != nil && target.node.Bytes() > 0:
			return failed(target.span, "`%s` exists and is not an empty file.", target.Path)
		}
		if err := c.needParent(target); err != nil {
			return err
		}
		if err := c.tx.Disk(target.Local).Put(target.Path, vfs.NewContent()); err != nil {
			return err
		}
	}
	c.Summary = "Made " + words.Plural(len(c.operands), "empty file")
	return nil
}

func rm(c *call) error {
	matches, err := c.expand(c.operands, false, c.flags["-f"])
	files, directories := 0, 0
	for _, each := range matches {
		switch {
		case each.Path == "/":
			return failed(each.span, "The root directory cannot be deleted.")
		case each.node.IsDir() && !c.flags["-r"] && !c.flags["-R"]:
			return failed(each.span, "`%s` is a directory.", each.Path).
				WithFix(diag.InsertBefore("Delete it and all that it holds", c.operands[0].Span(), "-r "))
		}
		if err := c.tx.Disk(each.Local).RemoveAll(each.Path); err != nil {
			return err
		}
		files, directories = files+each.node.Files(), directories+each.node.Dirs()
		c.Lines = append(c.Lines, "Deleted "+each.Path)
	}
	c.Summary = "Deleted " + words.Plural(files, "file")
	if directories > 0 {
		c.Summary += " and " + words.Plural(directories, "directory")
	}
	return err
}

func rmdir(c *call) error {
	matches, err := c.expand(c.operands, false, false)
	for _, each := range matches {
		if !each.node.IsDir() || each.node.Children().Len() > 0 {
			return failed(each.span, "`%s` is not an empty directory.", each.Path)
		}
		if err := c.tx.Disk(each.Local).Remove(each.Path); err != nil {
			return err
		}
	}
	c.Summary = "Deleted " + words.Plural(len(matches), "directory")
	return err
}

// transfer is a command that copies or moves paths to the last operand.
type transfer struct{ fromLocal, toLocal, move bool }

func (t transfer) run(c *call) error {
	if len(c.operands) == 1 {
		c.operands = append(c.operands, ast.Text{Value: "."})
	}
	last := c.operands[len(c.operands)-1]
	sources, err := c.expand(c.operands[:len(c.operands)-1], t.fromLocal, false)
	if err != nil {
		return err
	}
	destination, err := c.target(last, t.toLocal)
	if err != nil {
		return err
	}
	if !destination.node.IsDir() && (len(sources) > 1 || strings.HasSuffix(last.Value, "/") || last.Value == ".") {
		return c.noDirectory(destination, destination.Path)
	}
	files := 0
	for _, source := range sources {
		target := destination
		if destination.node.IsDir() {
			target.Path = vfs.Clean(path.Join(destination.Path, path.Base(source.Path)))
		}
		if err := t.one(c, source, target); err != nil {
			return err
		}
		files += source.node.Files()
	}
	c.Summary = map[bool]string{true: "Moved ", false: "Copied "}[t.move] + words.Plural(files, "file")
	return nil
}

func (t transfer) one(c *call, source, target match) error {
	if source.Local == target.Local && vfs.Within(target.Path, source.Path) {
		return failed(target.span, "`%s` cannot go onto or into itself.", source.Path)
	}
	if err := c.needParent(target); err != nil {
		return err
	}
	mark := warehouse.Mark{Kind: warehouse.Created, Place: target.Place, Directory: source.node.IsDir(), From: source.Place}
	disk := c.tx.Disk(target.Local)
	if disk.Exists(target.Path) {
		if mark.Kind = warehouse.Replaced; t.move {
			return failed(target.span, "`%s` already exists.", target.Path)
		}
	}
	if t.move {
		mark.Kind = warehouse.Moved
		c.tx.Mark(mark)
		if err := disk.Graft(target.Path, source.node); err != nil {
			return err
		}
		return c.tx.Disk(source.Local).RemoveAll(source.Path)
	}
	c.tx.Mark(mark)
	if disk.Snapshot().Root().Files()+source.node.Files() > budget.MaxFilesOnDisk {
		return budget.Exceeded("files on a disk", budget.MaxFilesOnDisk)
	}
	return c.copyTree(source, target)
}

// copyTree merges into directories that exist, as Hadoop does, and dates the copies now.
func (c *call) copyTree(source, target match) error {
	disk := c.tx.Disk(target.Local)
	if err := budget.Tick(c.ctx); err != nil {
		return err
	}
	if disk.Exists(target.Path) && (source.node.IsFile() || disk.Stat(target.Path).IsFile()) {
		if source.node.IsDir() || disk.Stat(target.Path).IsDir() {
			return failed(target.span, "`%s` already exists, and a file and a directory cannot replace each other.", target.Path)
		}
		if !c.flags["-f"] {
			return failed(target.span, "`%s` already exists.", target.Path).WithFix(diag.InsertBefore("Replace it", c.operands[0].Span(), "-f "))
		}
	}
	if source.node.IsFile() {
		if err := source.node.Content().Load(); err != nil {
			return err
		}
		return disk.Put(target.Path, source.node.Content())
	}
	if err := disk.MkdirAll(target.Path); err != nil {
		return err
	}
	for _, child := range children(source) {
		inner := target
		inner.Path = vfs.Join(target.Path, path.Base(child.Path))
		if err := c.copyTree(child, inner); err != nil {
			return err
		}
	}
	return nil
}

func appendToFile(c *call) error {
	last := len(c.operands) - 1
	contents, err := c.contents(c.operands[:last], true)
	if err != nil {
		return err
	}
	target, err := c.target(c.operands[last], false)
	if err != nil {
		return err
	}
	if target.node.IsFile() {
		contents = slices.Insert(contents, 0, target.node.Content())
	}
	return c.join(contents, target)
}

func getmerge(c *call) error {
	last := len(c.operands) - 1
	sources, err := c.expand(c.operands[:last], false, false)
	if err != nil {
		return err
	}
	var contents []*vfs.Content
	for _, source := range sources {
		for _, each := range append(children(source), source) {
			if each.node.IsFile() {
				contents = append(contents, each.node.Content())
			}
		}
	}
	target, err := c.target(c.operands[last], true)
	if err != nil {
		return err
	}
	return c.join(contents, target)
}

// join writes the contents, one after another, as the file target.
func (c *call) join(contents []*vfs.Content, target match) error {
	if target.node.IsDir() {
		return failed(target.span, "`%s` is a directory.", target.Path)
	}
	var chunks [][]byte
	for _, content := range contents {
		if err := content.Load(); err != nil {
			return err
		}
		chunks = append(chunks, content.Chunks()...)
	}
	joined := vfs.NewContent(chunks...)
	if joined.Len() > budget.MaxFileBytes {
		return budget.Exceeded("bytes in a file", budget.MaxFileBytes)
	}
	c.Summary = "`" + target.Path + "` holds " + words.Size(joined.Len())
	return c.tx.Disk(target.Local).Put(target.Path, joined)
}
