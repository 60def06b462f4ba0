package engine

import (
	"context"
	"slices"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/engine/makeup"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// SkipLabel is the label of the fix that every error has last.
const SkipLabel = "Skip this statement"

// mostPlans bounds how often one run looks through the rest of its script.
const mostPlans = 5

// waysOn adds to one run's results the fixes that get a script further: what it lacks, and skipping.
type waysOn struct {
	plans []*makeup.Plan
	// sawEmpty is set once a plan has looked at the script's empty locations.
	sawEmpty bool
	// looks is how often the run has looked ahead for like errors, and plansAhead how many plans that took.
	looks, plansAhead int
}

// offer is called before the result's fixes are tried. before is the state that the piece met.
func (w *waysOn) offer(ctx context.Context, s *Session, before *warehouse.State, piece parser.Piece, result *Result) {
	failure := result.Error
	switch {
	case failure == nil:
		w.offerRows(ctx, s, before, piece, result)
		return
	case failure.Kind == KindCancelled:
		return
	case failure.Missing != nil || failure.Kind == parser.KindVariable || strings.Contains(failure.Message, "${"):
		if plan, fix := w.planFor(ctx, s, before, piece, true); plan != nil {
			at := slices.IndexFunc(append(failure.Fixes, diag.Fix{}), func(other diag.Fix) bool {
				return other.Edits == nil || other.Label == SkipLabel
			})
			if plan.Lacks() != "" && failure.Missing != nil && failure.Missing.Kind == diag.MissingDirectory {
				at = 0 // the error's own fix would only lead to the next
			}
			failure.Fixes = slices.Insert(failure.Fixes, at, fix)
			failure.Hint = strings.TrimSpace(failure.Hint + " " + plan.Lacks())
		}
	}
	if failure.Kind == warehouse.KindUnsupportedScheme {
		failure.Fixes = append(failure.Fixes, withoutDrive(piece.Script, failure.Span)...)
	}
	if fix := withoutBreaks(piece); fix.Edits != nil {
		failure.Fixes = slices.Insert(failure.Fixes, 0, fix)
	}
	failure.Fixes = append(failure.Fixes, skip(piece))
}

// withoutDrive respells a Windows path. It goes by what is written, since a string's value has lost its backslashes.
func withoutDrive(script string, span diag.Span) []diag.Fix {
	written := script[span.From:span.To]
	drive := strings.IndexByte(written, ':')
	if drive < 1 || len(strings.TrimLeft(written[:drive], `'"‘“`)) != 1 {
		return nil
	}
	respelt := written[:drive-1] + strings.ReplaceAll(strings.ReplaceAll(written[drive+1:], `\\`, "/"), `\`, "/")
	return []diag.Fix{diag.Replace("Change to "+words.Code(respelt), span, respelt)}
}

// withoutBreaks takes HTML's line breaks off the ends of lines, from a piece that has one to the end of its script.
func withoutBreaks(piece parser.Piece) diag.Fix {
	fix, at := diag.Fix{Label: "Remove each `<br>`"}, piece.Span.From
	if len(piece.Script) > longestTried {
		return fix
	}
	for line := range strings.Lines(piece.Script[at:]) {
		text := strings.TrimRight(line, " \r\n")
		tag := max(strings.LastIndexByte(text, '<'), 0)
		if slices.Contains([]string{"<br>", "</br>", "<br/>", "<br />"}, text[tag:]) {
			fix.Edits = append(fix.Edits, diag.Edit{Span: diag.Span{From: at + tag, To: at + len(text)}})
		}
		at += len(line)
		if fix.Edits == nil && at >= piece.End {
			break
		}
	}
	return fix
}

// skip turns a piece into a comment.
func skip(piece parser.Piece) diag.Fix {
	rest, _, _ := strings.Cut(piece.Script[piece.End:min(piece.End+80, len(piece.Script))], "\n")
	whole := diag.Span{From: piece.Span.From, To: piece.End}
	skipped := parser.CommentedOut(piece.Script[whole.From:whole.To]) + words.Either(strings.TrimSpace(rest) == "", "", "\n")
	return diag.Replace(SkipLabel, whole, skipped)
}

// supplies reports whether a fix is a plan's, which is for the whole script already.
func (w *waysOn) supplies(piece parser.Piece, fix diag.Fix) bool {
	return slices.ContainsFunc(w.plans, func(plan *makeup.Plan) bool {
		own, helps := plan.Fix(piece)
		return helps && own.Label == fix.Label
	})
}

// offerRows notes a location that a statement names, and that neither has files nor gets any from the script.
func (w *waysOn) offerRows(ctx context.Context, s *Session, before *warehouse.State, piece parser.Piece, result *Result) {
	if !strings.HasPrefix(result.Title, "CREATE TABLE") && !strings.HasPrefix(result.Title, "ADD PARTITION") {
		return
	}
	statement, _, _ := parser.Parse(piece, parser.Options{Variable: before.Settings.Variable})
	name := makeup.TablesOf(statement)[0]
	table := s.State().Catalog.Table(name.Database, name.Name)
	for _, location := range makeup.NewLocations(before, table, statement) {
		if s.State().HDFS.Stat(location).Files() > 0 {
			continue
		}
		plan, fix := w.planFor(ctx, s, before, piece, !w.sawEmpty)
		w.sawEmpty = true
		if plan == nil {
			return
		}
		note := diag.Infof("empty-location", diag.Span{}, "There are no files at `%s`, and this script puts none there.",
			warehouse.Place{Path: location})
		if plan.ReadsEmpty(piece) {
			note.Level = diag.Warning
		}
		result.Notes = append(result.Notes, note.WithPath(location).WithFix(fix))
		return
	}
}

// planFor returns a plan that helps a piece, with its fix. An earlier one serves if it can, so that one click does all.
func (w *waysOn) planFor(
	ctx context.Context, s *Session, before *warehouse.State, piece parser.Piece, mayPlan bool,
) (*makeup.Plan, diag.Fix) {
	for _, plan := range w.plans {
		if fix, helps := plan.Fix(piece); helps {
			return plan, fix
		}
	}
	if !mayPlan || len(w.plans) == mostPlans {
		return nil, diag.Fix{}
	}
	fork := s.ForkAt(before)
	defer fork.Close()
	w.plans = append(w.plans, makeup.NewPlan(ctx, plannerFork{fork, ctx}, piece))
	return w.planFor(ctx, s, before, piece, false)
}

// MadeUp returns a script with the lines that make up all that it lacks, were it run now.
func (s *Session) MadeUp(ctx context.Context, script string) diag.Fix {
	fork := s.Fork()
	defer fork.Close()
	for first := range parser.Steps(script) {
		fix, _ := makeup.NewPlan(ctx, plannerFork{fork, ctx}, first).Fix(first)
		return fix
	}
	return diag.Fix{}
}

// plannerFork gives up on any statement that is long work, since a plan needs no rows.
type plannerFork struct {
	*Session
	ctx context.Context
}

func (f plannerFork) Try(piece parser.Piece) (failure *diag.Error) {
	_ = Briefly(f.ctx, func(ctx context.Context) error {
		f.RunEach(ctx, []parser.Piece{piece}, RunOptions{NoFixes: true}, func(result *Result) { failure = result.Error })
		return nil
	})
	return failure
}

func (f plannerFork) Definition(table *catalog.Table) (text string) {
	name := ast.TableName{Database: table.Database, Name: table.Name}
	result := runAlone(f.ctx, f.Session, parser.Split("SHOW CREATE TABLE " + name.Quoted())[0])
	for _, row := range result.Rows(0, result.RowCount) {
		text += Texts(row)[0] + "\n"
	}
	return text
}

// describeMissing says what a failed LOAD lacks.
func describeMissing(tx *warehouse.Tx, statement ast.Statement, err error) {
	const codeNoFiles = 10027
	load, isLoad := statement.(*ast.Load)
	if failure := diag.As(err); isLoad && failure != nil && failure.Code == codeNoFiles {
		place, _ := tx.ResolvePath(load.Path.Value, load.Local, diag.Span{})
		failure.Missing = place.Missing(diag.MissingData, strings.HasSuffix(load.Path.Value, "/") ||
			tx.Disk(place.Local).Stat(place.Path).IsDir())
	}
}
