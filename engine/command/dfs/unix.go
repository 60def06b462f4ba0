package dfs

import (
	"bytes"
	"context"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/hack-pad/hackpadfs"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/parser/stack"
	"hivelab/vfs"
)

// programs are the Unix commands that work on the local disk.
var programs = map[string]command{
	"cat":   {cat, "", "FILE…", 0},
	"cd":    {cd, "", "DIRECTORY", 1},
	"chmod": {chmod, "-R", "MODE PATH…", 2},
	"cp":    {transfer{}.run, "-a -f -p -r -R -v", "PATH… PATH", 2},
	"head":  {firstLines, "-c -n", "COUNT FILE…", 0},
	"less":  {cat, "", "FILE…", 0},
	"ll":    {withFlag("-l", listLocal), "-a -h -r -t", "PATH…", 0},
	"ls":    {listLocal, "-1 -a -A -d -h -l -r -R -S -t", "PATH…", 0},
	"mkdir": {mkdir, "-p -v", "PATH…", 1},
	"more":  {cat, "", "FILE…", 0},
	"mv":    {transfer{move: true}.run, "-f -v", "PATH… PATH", 2},
	"rm":    {rm, "-f -r -R -v", "PATH…", 1},
	"rmdir": {rmdir, "", "DIRECTORY…", 1},
	"tail":  {lastLines, "-c -n", "COUNT FILE…", 0},
	"touch": {touchz, "", "FILE…", 1},
	"wc":    {wordCount, "-c -l -w", "FILE…", 0},
}

// IsProgram reports whether RunProgram has a Unix command of this name.
func IsProgram(name string) bool {
	_, known := programs[name]
	return known
}

// RunProgram runs a Unix command, whose arguments the shell has expanded. After an error the Tx must be dropped.
func RunProgram(ctx context.Context, tx *warehouse.Tx, written Invocation) (Output, error) {
	name := written.Args[0].Value
	program := programs[name]
	c := &call{ctx: ctx, tx: tx, flags: map[string]bool{}, input: written.Input, unix: true}
	for i, arg := range written.Args[1:] {
		options, count := arg.Value, ""
		if at := strings.IndexAny(options, "+0123456789"); at > 0 && isOption(options) && program.takes("-n") {
			options, count = strings.TrimSuffix(options[:at], "-"), options[at:] // -5 and -n5 are -n 5
			if options == "" {
				options = "-n"
			}
		}
		if options == "--" {
			c.operands = append(c.operands, written.Args[i+2:]...)
			break
		}
		if !isOption(options) {
			c.operands = append(c.operands, arg)
			continue
		}
		for _, flag := range letters(options) {
			c.flags[flag] = true
			if !program.takes(flag) {
				return Output{}, diag.Errorf(KindUsage, arg.Span(), "hivelab's `%s` takes no option %s.", name, words.Code(arg.Value)).
					WithHint("Write `%s`.", program.usage(name))
			}
		}
		if count != "" {
			c.operands = append([]ast.Text{{Loc: arg.Loc, Value: count}}, c.operands...)
		}
	}
	return c.finish(program, name, written.Span)
}

// Redirect writes a command's output to a local file, as `>` and `>>` do, and says what the file then holds.
func Redirect(ctx context.Context, tx *warehouse.Tx, file ast.Text, text *vfs.Content, appends bool) (summary string, err error) {
	target, err := (&call{ctx: ctx, tx: tx, unix: true}).target(file, true)
	if err != nil {
		return "", err
	}
	flag := hackpadfs.FlagTruncate
	if appends {
		flag = hackpadfs.FlagAppend
	}
	if err := create(target, text, flag); err != nil {
		return "", err
	}
	return holds(target), nil
}

func cd(c *call) error {
	directory, err := c.target(c.operands[0], true)
	if err == nil {
		err = needDirectory(directory)
	}
	c.tx.ChangeDirectory(directory.Path)
	c.summary = "Now in `" + directory.Path + "`"
	return err
}

func listLocal(c *call) error {
	operands := c.operands
	if len(operands) == 0 {
		operands = []ast.Text{{Value: "."}}
	}
	matches, err := c.expand(operands, true, diag.MissingPath)
	listed := 0
	var list func(directory entry, shownAs string)
	show := func(each entry, name string) {
		listed++
		if c.flags["-l"] {
			modified := each.info.ModTime().In(c.tx.Now.Location()).Format("Jan _2 15:04")
			size := strings.ReplaceAll(c.size(each.info.Size()), " ", "")
			name = fmt.Sprintf("%s 1 %s %[2]s %8s %s %s", each.info.Mode(), catalog.User, size, modified, name)
		}
		c.println(name)
	}
	list = func(directory entry, shownAs string) {
		if len(c.printed) > 0 {
			c.println("")
		}
		if len(matches) > 1 || c.flags["-R"] {
			c.println(shownAs + ":")
		}
		children := slices.DeleteFunc(c.ordered(directory.children()), func(child entry) bool {
			return strings.HasPrefix(child.info.Name(), ".") && !c.flags["-a"] && !c.flags["-A"]
		})
		for _, child := range children {
			show(child, child.info.Name())
		}
		for _, child := range children {
			if child.isDir() && c.flags["-R"] {
				list(child, strings.TrimSuffix(shownAs, "/")+"/"+path.Base(child.Path))
			}
		}
	}
	for i, each := range matches {
		if each.isFile() || c.flags["-d"] {
			show(each, operands[i].Value)
		}
	}
	for i, each := range matches {
		if each.isDir() && !c.flags["-d"] {
			list(each, operands[i].Value)
		}
	}
	c.summary = words.Plural(listed, "entry")
	return err
}

func firstLines(c *call) error {
	return c.cut(func(text []byte, count int, _ bool) []byte { return text[:c.offsetAfter(text, count)] })
}

func lastLines(c *call) error {
	return c.cut(func(text []byte, count int, fromStart bool) []byte {
		switch {
		case fromStart:
			return text[c.offsetAfter(text, count-1):]
		case c.flags["-c"]:
			return text[max(len(text)-count, 0):]
		}
		return text[c.offsetAfter(text, countLines([][]byte{text})-count):]
	})
}

// offsetAfter passes a number of lines or, under `-c`, of bytes.
func (c *call) offsetAfter(text []byte, count int) (offset int) {
	if c.flags["-c"] {
		return min(max(count, 0), len(text))
	}
	for line := range bytes.Lines(text) {
		stack.Poll()
		count--
		if count < 0 {
			break
		}
		offset += len(line)
	}
	return offset
}

// cut prints a part of each file, for `head` and `tail`.
func (c *call) cut(part func(text []byte, count int, fromStart bool) []byte) error {
	written, files := ast.Text{Value: "10"}, c.operands
	if len(c.flags) > 0 && len(files) > 0 {
		at := max(slices.IndexFunc(files, func(each ast.Text) bool { return strings.Trim(each.Value, "+0123456789") == "" }), 0)
		written, files = files[at], slices.Delete(slices.Clone(files), at, at+1)
	}
	count, err := strconv.Atoi(written.Value)
	if err != nil || count < 0 {
		return diag.Errorf(KindUsage, written.Span(), "%s is not a number of lines or bytes.", words.Code(written.Value))
	}
	contents, err := c.contents(files, true)
	for i, content := range contents {
		if len(contents) > 1 {
			c.println(words.Either(i > 0, "\n", "") + "==> " + files[i].Value + " <==")
		}
		if !c.pay(content.Len()) {
			break
		}
		// The copy lets a large file's joined bytes go.
		c.printed = append(c.printed, bytes.Clone(part(content.Bytes(), count, written.Value[0] == '+')))
	}
	c.summary = words.Plural(countLines(c.printed), "line")
	return err
}

func countLines(chunks [][]byte) (lines int) {
	isOpen := false
	for _, chunk := range chunks {
		if len(chunk) > 0 {
			lines += bytes.Count(chunk, []byte("\n"))
			isOpen = chunk[len(chunk)-1] != '\n'
		}
	}
	if isOpen {
		lines++
	}
	return lines
}

func wordCount(c *call) error {
	contents, err := c.contents(c.operands, true)
	var total [3]int64
	report := func(counts [3]int64, name string) {
		var fields []string
		for i, flag := range []string{"-l", "-w", "-c"} {
			if c.flags[flag] || len(c.flags) == 0 {
				fields = append(fields, strconv.FormatInt(counts[i], 10))
			}
		}
		c.println(strings.TrimSpace(strings.Join(fields, " ") + " " + name))
	}
	for i, content := range contents {
		counts, inWord := [3]int64{2: content.Len()}, false
		for _, chunk := range content.Chunks() {
			counts[0] += int64(bytes.Count(chunk, []byte("\n")))
			for _, b := range chunk {
				isBlank := b == ' ' || b >= '\t' && b <= '\r'
				if !isBlank && !inWord {
					counts[1]++
				}
				inWord = !isBlank
			}
			if err := budget.Tick(c.ctx); err != nil {
				return err
			}
		}
		total = [3]int64{total[0] + counts[0], total[1] + counts[1], total[2] + counts[2]}
		if len(c.operands) == 0 {
			report(counts, "")
		} else {
			report(counts, c.operands[i].Value)
		}
	}
	if len(contents) > 1 {
		report(total, "total")
	}
	c.summary = words.Plural(total[0], "line")
	return err
}
