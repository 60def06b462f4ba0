package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/command"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// source runs the statements of a file as one: if any fails, none has happened.
func source(ctx context.Context, tx *warehouse.Tx, statement *ast.Source, sourcing []string) (*command.Result, error) {
	span := statement.Path.Span()
	name, script, err := readScript(tx, statement.Path)
	if err != nil {
		return nil, err
	}
	if slices.Contains(sourcing, name) {
		return nil, diag.Errorf(KindFailed, span, "`%s` sources itself, so it would never end.", name)
	}
	if len(sourcing) >= budget.MaxSourceDepth {
		return nil, budget.Exceeded("files that source one another", budget.MaxSourceDepth)
	}
	pieces := parser.Split(script)
	var answers []*command.Result
	for _, piece := range pieces {
		inner := tx.State().Begin(tx.Options)
		answer, err := runSourced(ctx, inner, piece, append(sourcing, name))
		if err != nil {
			failure := explainError(err)
			line, _ := diag.Position(script, max(failure.Span.From, piece.Span.From))
			failure.Message = fmt.Sprintf("Line %d of `%s`: %s", line, name, failure.Message)
			failure.Span, failure.Fixes = span, nil
			return nil, failure
		}
		tx.Catalog, tx.Settings, tx.Seed = inner.Catalog, inner.Settings, inner.Seed
		tx.HDFS, tx.Local = inner.HDFS, inner.Local
		for _, note := range inner.Notes {
			note.Span, note.Fixes = span, nil
			tx.Note(note)
		}
		if answer.RowCount > 0 {
			answers = append(answers, answer)
		}
	}
	summary := fmt.Sprintf("Ran %s from `%s`", words.Plural(len(pieces), "statement"), name)
	if len(answers) == 1 {
		answers[0].Summary = summary
		return answers[0], nil
	}
	var lines []string
	for _, answer := range answers {
		printed := Result{Result: *answer, profile: tx.Profile()}
		for _, row := range printed.Rows(0, answer.RowCount) {
			lines = append(lines, strings.Join(Texts(row), "\t"))
		}
	}
	return textResult(summary, lines), nil
}

func runSourced(ctx context.Context, tx *warehouse.Tx, piece parser.Piece, sourcing []string) (*command.Result, error) {
	statement, err := parse(tx, piece)
	if err != nil {
		return nil, err
	}
	return execute(ctx, tx, statement, sourcing)
}

func readScript(tx *warehouse.Tx, path ast.Text) (name, script string, err error) {
	place, err := warehouse.ResolvePath(path.Value, true, path.Span())
	if err != nil {
		return "", "", err
	}
	node := tx.Disk(place.Local).Stat(place.Path)
	if !node.IsFile() {
		return "", "", diag.Errorf(warehouse.KindInvalidPath, path.Span(), "There is no file at `%s` to read statements from.", place.Path).
			WithFix(diag.Fix{Label: "Create the file", CreateFile: &diag.File{Disk: place.Disk(), Path: place.Path}})
	}
	if err := node.Content().Load(); err != nil {
		return "", "", err
	}
	return place.Path, string(node.Content().Bytes()), nil
}
