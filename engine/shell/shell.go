// Package shell runs the shell steps of a lab. Its commands act on the two in-memory disks and on nothing else: it
// starts no process, and opens no real file or connection. A step is one statement, so it happens whole or not at all.
package shell

import (
	"context"
	"path"
	"slices"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/command/dfs"
	"hivelab/engine/command/stmt"
	"hivelab/engine/makeup"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

// NoteNotRun marks a command that hivelab does not have.
const NoteNotRun = "shell-not-run"

// Output is what a command printed. Where that is the answer of one query, Answer has its columns too.
type Output struct {
	dfs.Output
	Answer *stmt.Result
	// Quits says that the command leaves Hive's client.
	Quits bool
}

// Script is HiveQL that a command hands to Hive.
type Script struct {
	Text string
	// File is the script's path, if it has one. Span is where the command names the file or holds the text.
	File string
	Span diag.Span
}

// Client runs statements for `hive` and `beeline`.
type Client func(tx *warehouse.Tx, script Script) (Output, error)

// step is one line at work.
type step struct {
	ctx    context.Context
	tx     *warehouse.Tx
	client Client
	line   *ast.Shell
}

// builtin is a command that is not about files alone.
type builtin func(s *step, call dfs.Invocation) (Output, error)

var builtins map[string]builtin

func init() {
	builtins = map[string]builtin{
		"cd": cd, "pwd": pwd, "echo": echo, "printf": printf, "export": export, "unset": unset, "clear": nothing, "true": nothing,
		"hadoop": hadoop, "hdfs": hadoop, "dfs": hadoop, "hive": hive, "beeline": hive, "quit": quit, "exit": quit,
		makeup.Command: makeUp,
	}
}

// Run runs a line. After an error the Tx must be dropped.
func Run(ctx context.Context, tx *warehouse.Tx, line *ast.Shell, client Client) (output Output, err error) {
	if _, substituted := substitution(line.Pipelines[0].Commands[0]); line.Body != nil && substituted == "" {
		return runLoop(ctx, tx, line, client)
	}
	var printed []*vfs.Content
	for i, pipeline := range line.Pipelines {
		if i > 0 && pipeline.AfterFailure != (err != nil) {
			continue
		}
		err = tx.Nested(func(inner *warehouse.Tx) (err error) {
			output, err = (&step{ctx, inner, client, line}).pipeline(pipeline)
			return err
		})
		if output.Text != nil && err == nil {
			printed = append(printed, output.Text)
		}
		if stop := budget.Tick(ctx); stop != nil {
			return Output{}, stop
		}
	}
	if len(printed) > 1 || output.Text == nil {
		output.Text, output.Answer = vfs.Concat(printed...), nil
	}
	return output, err
}

func (s *step) pipeline(pipeline ast.Pipeline) (output Output, err error) {
	commands := pipeline.Commands
	for i, command := range commands {
		note, lacks := s.lacks(command)
		if !lacks {
			continue
		}
		if s.line.HoldsStatements && !slices.ContainsFunc(commands[:i], startsClient) && !s.runsClientElsewhere(pipeline) {
			return output, diag.Errorf(diag.KindUnsupported, note.Span, "This line has statements for Hive, which hivelab cannot reach.").
				WithHint("%s", note.Message)
		}
		s.tx.Note(note)
		output.Summary, commands = "Not run", commands[:i]
		if !slices.ContainsFunc(commands, startsClient) { // statements run even if nothing can filter what they print
			return output, nil
		}
		break
	}
	for _, command := range commands {
		if output, err = s.command(command, output.Text); err != nil {
			return Output{}, err
		}
	}
	return output, nil
}

func startsClient(command ast.ShellCommand) bool {
	_, program := split(command)
	return len(program) > 0 && (programName(program[0]) == "hive" || programName(program[0]) == "beeline")
}

// runsClientElsewhere reports whether the line's statements are in another of its pipelines than this one.
func (s *step) runsClientElsewhere(pipeline ast.Pipeline) bool {
	holds := func(each ast.Pipeline) bool { return slices.ContainsFunc(each.Commands, startsClient) }
	return !holds(pipeline) && slices.ContainsFunc(s.line.Pipelines, holds)
}

func (s *step) command(command ast.ShellCommand, input *vfs.Content) (output Output, err error) {
	assignments, written := split(command)
	for _, assignment := range assignments {
		if output.Summary, err = s.assign(assignment); err != nil {
			return Output{}, err
		}
	}
	call := dfs.Invocation{}
	if call.Input, err = s.input(command, input); err != nil {
		return Output{}, err
	}
	if len(written) > 0 {
		name := programName(written[0])
		call.Span = written[0].At.Through(written[len(written)-1].At)
		if call.Args, err = s.arguments(name, written[1:]); err != nil {
			return Output{}, err
		}
		call.Args = append([]ast.Text{{Loc: written[0].Loc, Value: name}}, call.Args...)
		if output, err = s.program(name)(s, call); err != nil {
			return Output{}, err
		}
	}
	if output.Text == nil {
		output.Text = vfs.NewContent()
	}
	if command.Output == nil {
		return output, nil
	}
	return s.redirect(command, output)
}

func (s *step) input(command ast.ShellCommand, piped *vfs.Content) (*vfs.Content, error) {
	switch {
	case command.Document != nil:
		text, err := s.text(*command.Document)
		return vfs.Text(text.Value), err
	case command.Input != nil:
		file, err := s.text(*command.Input)
		if err != nil {
			return nil, err
		}
		output, err := dfs.RunProgram(s.ctx, s.tx, dfs.Invocation{Args: []ast.Text{{Value: "cat"}, {Value: "--"}, file}})
		return output.Text, err
	}
	return piped, nil
}

func (s *step) redirect(command ast.ShellCommand, printed Output) (output Output, err error) {
	file, err := s.text(*command.Output)
	switch {
	case err != nil:
	case file.Value == "/dev/null":
		output.Summary = printed.Summary
	default:
		output.Summary, err = dfs.Redirect(s.ctx, s.tx, file, printed.Text, command.Append)
	}
	return output, err
}

// program finds a command, or returns nil.
func (s *step) program(name string) builtin {
	if own := beelineCommands[name]; own != nil && s.line.Bang {
		return own
	}
	if own := builtins[name]; own != nil || !dfs.IsProgram(name) {
		return own
	}
	return func(s *step, call dfs.Invocation) (Output, error) {
		output, err := dfs.RunProgram(s.ctx, s.tx, call)
		return Output{Output: output}, err
	}
}

// programName drops the directory of `$HIVE_HOME/bin/hive` and its like.
func programName(word ast.ShellWord) string {
	name := word.Literal()
	if base := path.Base(name); strings.HasSuffix(path.Dir(name), "bin") || base == "hive" || base == "beeline" {
		return base
	}
	if lower := strings.ToLower(name); lower == "quit" || lower == "exit" {
		return lower
	}
	return name
}

// split parts a command's leading NAME=value words from its program and arguments. It passes over what only says who
// runs the program, or where: `sudo -u hdfs`, `docker exec -it namenode`.
func split(command ast.ShellCommand) (assignments, program []ast.ShellWord) {
	program = command.Words
	at := func(i int) string {
		if i >= len(program) {
			return ""
		}
		return program[i].Literal()
	}
	afterOptions := func(i int) int {
		for ; strings.HasPrefix(at(i), "-"); i++ {
			if slices.Contains([]string{"-u", "-g", "-e", "-w", "--user"}, at(i)) {
				i++
			}
		}
		return i
	}
	for len(program) > 0 {
		skipped := 1
		switch first := at(0); {
		case isAssignment(program[0]):
			assignments, program = append(assignments, program[0]), program[1:]
			continue
		case first == "sudo":
			skipped = afterOptions(1)
		case (first == "docker" || first == "docker-compose") && at(1) == "exec":
			skipped = afterOptions(2) + 1
		case first == "nohup", first == "time", first == "sh" && builtins[at(1)] != nil, first == "sh" && dfs.IsProgram(at(1)):
		default:
			return assignments, program
		}
		if skipped >= len(program) {
			break
		}
		program = program[skipped:]
	}
	return assignments, program
}

// Title names a line in a few words: "hadoop fs -put".
func Title(line *ast.Shell) string {
	assignments, program := split(line.Pipelines[0].Commands[0])
	if len(program) == 0 {
		if len(assignments) == 0 {
			return ">"
		}
		name, _, _ := strings.Cut(assignments[0].Literal(), "=")
		return name + "=…"
	}
	title := programName(program[0])
	extra := map[string]int{"hadoop": 2, "hdfs": 2, "dfs": 1}[title]
	for _, word := range program[1:min(len(program), 1+extra)] {
		title += " " + word.Literal()
	}
	return words.Either(line.Bang && beelineCommands[title] != nil, "!", "") + title
}
