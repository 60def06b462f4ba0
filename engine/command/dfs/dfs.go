// Package dfs runs the commands of Hadoop's filesystem shell: `dfs -ls`, `hadoop fs -put` and the rest.
// They work on the disks alone, so the metastore never hears of what they do.
package dfs

import (
	"context"
	"maps"
	"slices"
	"strings"

	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

// Kinds of error.
const (
	KindUsage  diag.Kind = "dfs-usage"
	KindFailed diag.Kind = "dfs-failed"
)

// Output is what a command printed, and a sentence about what it did.
type Output struct {
	Summary string
	Lines   []string
}

type command struct {
	run func(*call) error
	// flags lists the options that it takes, and operands describes what follows them.
	flags, operands string
	least           int
}

var commands = map[string]command{
	"-appendToFile":  {appendToFile, "", "LOCAL_FILE… FILE", 2},
	"-cat":           {cat, "", "FILE…", 1},
	"-chmod":         {chmod, "-R", "MODE PATH…", 2},
	"-copyFromLocal": {transfer{fromLocal: true}.run, "-f", "LOCAL_PATH… PATH", 1},
	"-copyToLocal":   {transfer{toLocal: true}.run, "-f", "PATH… LOCAL_PATH", 1},
	"-count":         {count, "-h", "PATH…", 1},
	"-cp":            {transfer{}.run, "-f", "PATH… PATH", 2},
	"-du":            {du, "-h -s", "PATH…", 0},
	"-get":           {transfer{toLocal: true}.run, "-f", "PATH… LOCAL_PATH", 1},
	"-getmerge":      {getmerge, "", "PATH… LOCAL_FILE", 2},
	"-head":          {head, "", "FILE", 1},
	"-ls":            {ls, "-C -d -h -R -r -S -t", "PATH…", 0},
	"-lsr":           {withFlag("-R", ls), "-h", "PATH…", 0},
	"-mkdir":         {mkdir, "-p", "PATH…", 1},
	"-moveFromLocal": {transfer{fromLocal: true, move: true}.run, "", "LOCAL_PATH… PATH", 2},
	"-mv":            {transfer{move: true}.run, "", "PATH… PATH", 2},
	"-put":           {transfer{fromLocal: true}.run, "-f", "LOCAL_PATH… PATH", 1},
	"-rm":            {rm, "-f -r -R -skipTrash", "PATH…", 1},
	"-rmdir":         {rmdir, "", "DIRECTORY…", 1},
	"-rmr":           {withFlag("-r", rm), "-skipTrash", "PATH…", 1},
	"-tail":          {tail, "", "FILE", 1},
	"-test":          {test, "-d -e -f -s -z", "PATH", 1},
	"-text":          {unpacked, "", "FILE…", 1},
	"-touchz":        {touchz, "", "FILE…", 1},
}

// Commands lists the commands, in order.
func Commands() []string { return slices.Sorted(maps.Keys(commands)) }

// Usage shows how a command is written, or returns "" if there is none of that name.
func Usage(name string) string {
	command, known := commands[name]
	if !known {
		return ""
	}
	usage := "dfs " + name
	for flag := range strings.FieldsSeq(command.flags) {
		usage += " [" + flag + "]"
	}
	return usage + " " + command.operands
}

// call is one command being run.
type call struct {
	Output
	ctx      context.Context
	tx       *warehouse.Tx
	flags    map[string]bool
	operands []ast.Text
	// unpacks has files read as the text that they hold.
	unpacks bool
}

// Run runs a command. If any of its paths fails, the Tx must be dropped.
func Run(ctx context.Context, tx *warehouse.Tx, statement *ast.Dfs) (Output, error) {
	if len(statement.Args) == 0 {
		return Output{}, diag.Errorf(KindUsage, statement.Span(), "`dfs` needs a command.").WithHint("Try `dfs -ls /`.")
	}
	name := statement.Args[0]
	command, known := commands[name.Value]
	if !known {
		return Output{}, diag.Errorf(diag.KindUnsupported, name.Span(), "hivelab's `dfs` has no command %s.", words.Code(name.Value)).
			WithHint("It has `%s`.", strings.Join(Commands(), "`, `")).WithSuggestion(name.Value, Commands())
	}
	c := &call{ctx: ctx, tx: tx, flags: map[string]bool{}, operands: statement.Args[1:]}
	for ; len(c.operands) > 0 && strings.HasPrefix(c.operands[0].Value, "-"); c.operands = c.operands[1:] {
		flag := c.operands[0]
		if !slices.Contains(strings.Fields(command.flags), flag.Value) {
			return Output{}, badFlag(name.Value, flag)
		}
		c.flags[flag.Value] = true
	}
	if len(c.operands) < command.least {
		return Output{}, diag.Errorf(KindUsage, statement.Span(), "`dfs %s` is missing a path.", name.Value).WithHint("Write `%s`.", Usage(name.Value))
	}
	err := command.run(c)
	return c.Output, err
}

func badFlag(name string, flag ast.Text) error {
	err := diag.Errorf(KindUsage, flag.Span(), "`dfs %s` takes no option %s here.", name, words.Code(flag.Value)).WithHint("Write `%s`.", Usage(name))
	var apart []string
	for _, letter := range flag.Value[1:] {
		apart = append(apart, "-"+string(letter))
	}
	known := strings.Fields(commands[name].flags)
	if len(apart) > 1 && !slices.ContainsFunc(apart, func(each string) bool { return !slices.Contains(known, each) }) {
		return err.WithHint("Hadoop wants each option written by itself.").
			WithFix(diag.Replace("Write the options apart", flag.Span(), strings.Join(apart, " ")))
	}
	return err
}

func withFlag(flag string, run func(*call) error) func(*call) error {
	return func(c *call) error {
		c.flags[flag] = true
		return run(c)
	}
}

// match is a path that an operand stands for.
type match struct {
	warehouse.Place
	node *vfs.Node
	span diag.Span
}

// expand resolves operands and their wildcards. One that matches nothing is an error, except under `-rm -f`.
func (c *call) expand(operands []ast.Text, local, mayMiss bool) ([]match, error) {
	if len(operands) == 0 {
		operands = []ast.Text{{Value: "."}}
	}
	var matches []match
	for _, operand := range operands {
		place, err := warehouse.ResolvePath(operand.Value, local, operand.Span())
		if err != nil {
			return nil, err
		}
		disk := c.tx.Disk(place.Local).Snapshot()
		paths, err := disk.Glob(place.Path)
		if err != nil {
			return nil, diag.Errorf(warehouse.KindInvalidPath, operand.Span(), "%s is not a valid pattern.", words.Code(operand.Value))
		}
		if len(paths) == 0 && !mayMiss {
			return nil, c.missing(place, operand.Span())
		}
		for _, name := range paths {
			matches = append(matches, match{warehouse.Place{Local: place.Local, Path: name}, disk.Stat(name), operand.Span()})
		}
	}
	return matches, nil
}

func (c *call) missing(place warehouse.Place, span diag.Span) *diag.Error {
	names := map[bool]string{true: "the local disk", false: "HDFS"}
	err := diag.Errorf(warehouse.KindInvalidPath, span, "There is nothing at `%s` on %s.", place.Path, names[place.Local])
	switch {
	case c.tx.Disk(!place.Local).Exists(place.Path):
		return err.WithHint("That path is on %s, which is another filesystem. `dfs -put` copies to HDFS and `dfs -get` copies from it.", names[!place.Local])
	case !place.Local && vfs.Within(place.Path, warehouse.HomeDir):
		return err.WithHint("A path with no `/` in front starts at your home directory, `%s`. `dfs -mkdir -p %[1]s` makes it.", warehouse.HomeDir)
	}
	return err
}

func failed(span diag.Span, format string, arguments ...any) *diag.Error {
	return diag.Errorf(KindFailed, span, format, arguments...)
}
