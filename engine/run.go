package engine

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"
	"strings"
	"time"
	"weak"

	"hivelab/engine/budget"
	"hivelab/engine/explain/surprise"
	"hivelab/engine/setting"
	"hivelab/engine/warehouse"
	"hivelab/parser"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// Kinds of error that the session raises itself.
const (
	KindCancelled diag.Kind = "cancelled"
	KindFailed    diag.Kind = "failed"
	KindInternal  diag.Kind = "internal"
)

// mostTried bounds the errors of a run that have their fixes tried unasked, and likewise its statements with notes.
const mostTried = 50

// RunOptions say how to run a script.
type RunOptions struct {
	// KeepGoing runs the statements after one that failed.
	KeepGoing bool
	// Script is the whole script, for one that has a name or of which a part is run.
	Script Script
	// Part says that the statements go on with the script's latest run, as a selection or a step does.
	Part bool
	// Fault is asked before each change to a disk, for tests; see vfs.Options.
	Fault func(op, name string) error

	// NoFixes leaves the fixes untried, as nobody is offered them.
	NoFixes bool
}

// Run runs a script and returns a result for each statement that was tried.
func (s *Session) Run(ctx context.Context, script string, options RunOptions) []*Result {
	var results []*Result
	s.RunEach(ctx, parser.Split(script), options, func(result *Result) { results = append(results, result) })
	return results
}

// RunEach runs statements and reports each result as it comes.
func (s *Session) RunEach(ctx context.Context, pieces []parser.Piece, options RunOptions, report func(*Result)) {
	run := &Step{Script: options.Script.Name, Lineage: options.Script.lineage(), Run: s.Step().Number + 1}
	if options.Part {
		earlier, _ := s.lastRunOf(options.Script)
		run.Run = cmp.Or(earlier, run.Run)
	}
	s.history.running.Store(run)
	defer s.history.running.Store(nil)
	var ways waysOn
	var failures, offeringNotes int
	for _, piece := range pieces {
		began := time.Now()
		s.results++
		result := &Result{ID: s.results, Statement: piece.Span, Text: piece.Text, profile: s.State().Profile()}
		before := s.State()
		result.origin = origin{weak.Make(before), piece}
		err := contained(ctx, func() error { return s.runStatement(ctx, piece, options, run, result) })
		if err != nil {
			result.fail(err)
		}
		if steps := s.history.shed.Swap(0); steps > 0 {
			result.Notes = append(result.Notes, diag.Infof("history-trimmed", diag.Span{},
				"To save memory, %s earlier steps have left the timeline.", budget.Count(steps)))
		}
		placeFixes(result)
		linkLessons(result)
		result.Elapsed = time.Since(began)
		if !options.NoFixes {
			_ = budget.Interruptibly(ctx, func() error { // a fix that is left untried is tried when it is chosen
				ways.offer(ctx, s, before, piece, result)
				if result.Error != nil && failures < mostTried || result.Error == nil && offeringNotes < mostTried {
					s.TryFixes(ctx, result)
				}
				ways.offerAlike(ctx, s, piece, pieces[len(pieces)-1].End, result)
				return nil
			})
		}
		if slices.ContainsFunc(result.Notes, func(note diag.Note) bool { return len(note.Fixes) > 0 }) {
			offeringNotes++
		}
		if result.Error != nil {
			failures++
		}
		runtime.KeepAlive(before)
		if result.Error == nil {
			s.Step().Result = result.withoutRows()
		}
		report(result)
		if result.quits || result.Error != nil && (!options.KeepGoing || result.Error.Kind == KindCancelled) {
			return
		}
	}
}

// placeFixes puts just before the statement the edits that name no place.
func placeFixes(result *Result) {
	fixes := result.jobFixes()
	if result.Error != nil {
		fixes = append(fixes, result.Error.Fixes...)
	}
	for _, note := range result.Notes {
		fixes = append(fixes, note.Fixes...)
	}
	for _, fix := range fixes {
		for i, edit := range fix.Edits {
			if edit.Span.IsZero() {
				fix.Edits[i].Span = result.Statement.Start()
			}
		}
	}
}

func (s *Session) runStatement(ctx context.Context, piece parser.Piece, options RunOptions, run *Step, result *Result) error {
	var memory budget.Account
	defer memory.Close()
	tx := cmp.Or(s.aborted[s.State()], s.State()).Begin(warehouse.Options{Now: s.Now(), Exact: s.Exact(), Fault: options.Fault})
	tx.Memory = &memory
	statement, err := parse(tx, piece)
	result.Notes = tx.Notes // those about pasted text also explain a failure
	if err != nil {
		return err
	}
	result.Title = title(statement)
	answer, quits, err := client{ctx: ctx, command: s.command, piece: piece, ran: new(0)}.execute(tx, statement)
	s.latest = tx.Latest
	if err != nil {
		s.aborted = map[*warehouse.State]*warehouse.State{s.State(): tx.Aborted()}
		s.leaveStaging(tx, err, run, result)
		return err
	}
	result.quits = quits && tx.Exact
	surprise.Check(ctx, tx, statement, answer)
	step := &Step{
		Kind: StepStatement, Title: result.Title, State: tx.State(), Exact: tx.Exact, Marks: tx.Facts.Marks,
		Statements: []string{strings.Clone(piece.Text)}, Summary: answer.Summary, Time: tx.Now,
		Script: run.Script, Lineage: run.Lineage, Run: run.Run, jobBytes: answer.Job.ChargedBytes(),
	}
	if err := s.history.push(step); err != nil {
		return err
	}
	result.Result, result.Notes, result.Written = *answer, tx.Notes, tx.Facts.Written
	result.Changes, result.Step = step.Changes, step.Number
	return nil
}

// contained turns a cancel at any point of a statement, or a fault of the engine's, into its error.
func contained(ctx context.Context, statement func() error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = diag.Errorf(KindInternal, diag.Span{}, "hivelab met a fault of its own: %v.", fault).
				WithHint("Nothing was changed. The statement may well be right.")
		}
	}()
	return budget.Interruptibly(ctx, statement)
}

func parse(tx *warehouse.Tx, piece parser.Piece) (ast.Statement, error) {
	options := parser.Options{Exact: tx.Exact, Hive: tx.Profile().Major, Reserve: tx.Memory.Grow}
	if tx.Settings.Bool(setting.SubstituteVariables) {
		options.Variable = tx.Settings.Variable
	}
	statement, notes, err := parser.Parse(piece, options)
	for _, note := range notes {
		tx.Note(note)
	}
	return statement, err
}

// explainError gives any error the form in which learners see it.
func explainError(err error) *diag.Error {
	if known := diag.As(err); known != nil {
		own := *known
		return &own
	}
	switch {
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded):
		return diag.Errorf(KindCancelled, diag.Span{}, "The statement was cancelled, and changed nothing.")
	case errors.Is(err, budget.ErrLimit):
		return diag.Errorf(diag.KindLimit, diag.Span{}, "%v", err)
	default:
		return diag.Errorf(KindFailed, diag.Span{}, "%v", err)
	}
}
