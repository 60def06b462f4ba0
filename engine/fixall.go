package engine

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

const (
	// mostAhead is how many statements a look ahead runs, and mostTaken how many fixes it takes.
	mostAhead, mostTaken = 500, 60
	// mostLooks bounds how many errors of one run get a look ahead.
	mostLooks = 3
)

// lookAhead goes through the rest of a script on a fork as a user would, who takes the first fix of each error.
type lookAhead struct {
	fork *Session
	// start is the state at the first error, and end is where the run was to end in the script as it was written.
	start *warehouse.State
	end   int
	// text is the script after the fixes that were taken.
	text  string
	taken []takenFix
	plans int
}

// takenFix counts in the text that the fixes before it have left.
type takenFix struct {
	diag.Fix
	statement diag.Span
	// removesFiles says that the mended statement removed or replaced files that the user has now.
	removesFiles bool
}

// offerAlike puts before an error's first fix one that also mends, or skips, the later statements that need the same.
// end is where the run ends in the script.
func (w *waysOn) offerAlike(ctx context.Context, s *Session, piece parser.Piece, end int, result *Result) {
	first, found := firstEdit(result)
	if !found || w.looks == mostLooks || piece.End >= end || len(piece.Script) > longestTried || w.supplies(piece, first) {
		return
	}
	w.looks++
	ahead := lookAhead{fork: s.Fork(), start: s.State(), end: end, text: piece.Script, plans: w.plansAhead}
	defer ahead.fork.Close()
	ahead.run(ctx, piece, first)
	w.plansAhead = ahead.plans
	if all, isWider := ahead.alike(piece.Script); isWider {
		at := slices.IndexFunc(result.Error.Fixes, func(fix diag.Fix) bool { return fix.Label == first.Label })
		result.Error.Fixes = slices.Insert(result.Error.Fixes, at, all)
	}
}

// firstEdit returns the first fix of a result's error that edits the script, if that is known to work.
func firstEdit(result *Result) (diag.Fix, bool) {
	for i := 0; result.Error != nil && i < len(result.Error.Fixes); i++ {
		if fix := result.Error.Fixes[i]; fix.Edits != nil {
			return fix, fix.Tried
		}
	}
	return diag.Fix{}, false
}

// run stops where it could only guess what follows: at long work, or at a fix that changes what has run.
func (a *lookAhead) run(ctx context.Context, failed parser.Piece, fix diag.Fix) {
	var pieces []parser.Piece
	for ran, goesOn := 0, true; goesOn && ran < mostAhead && len(a.taken) < mostTaken && a.plans <= mostPlans; ran++ {
		if fix.Edits != nil {
			if slices.ContainsFunc(fix.Edits, func(edit diag.Edit) bool { return edit.Span.From < failed.Span.From }) {
				return
			}
			a.text, a.taken = fix.Apply(a.text), append(a.taken, takenFix{Fix: fix, statement: failed.Span})
			pieces = piecesAfter(a.text, failed.Span.From, mostAhead-ran)
		}
		if len(pieces) == 0 {
			return
		}
		failed, pieces = pieces[0], pieces[1:]
		fix, goesOn = a.step(ctx, failed)
	}
}

// piecesAfter splits no more of a script than it must to find some pieces that end after an offset.
func piecesAfter(script string, offset, count int) (pieces []parser.Piece) {
	for piece := range parser.Steps(script) {
		if piece.End > offset {
			pieces = append(pieces, piece)
		}
		if len(pieces) == count {
			break
		}
	}
	return pieces
}

// step runs one piece, and returns the fix to take if it fails.
func (a *lookAhead) step(ctx context.Context, piece parser.Piece) (fix diag.Fix, goesOn bool) {
	written, _ := a.asWritten(piece.Span.Start(), len(a.taken))
	if written.From >= a.end {
		return fix, false
	}
	before := a.fork.State()
	var result *Result
	err := Briefly(ctx, func(ctx context.Context) error {
		result = runAlone(ctx, a.fork, piece)
		return nil
	})
	if err != nil || result.quits {
		return fix, false
	}
	if result.Error != nil {
		return a.mend(ctx, before, piece, result)
	}
	last := &a.taken[len(a.taken)-1]
	if earlier, _ := beforeFix(last.Fix, piece.Span.Start()); earlier.From < last.statement.To {
		last.removesFiles = last.removesFiles || removesFiles(a.start.HDFS, before.HDFS, a.fork.State().HDFS)
	}
	return fix, true
}

// mend finds the fix that a user would take. A plan goes through all the rest of the script, so few are made.
func (a *lookAhead) mend(ctx context.Context, before *warehouse.State, piece parser.Piece, result *Result) (diag.Fix, bool) {
	if missing := result.Error.Missing; missing != nil && missing.Kind == diag.MissingTable {
		a.fork.TryFixes(ctx, result)
		if fix, found := firstEdit(result); found {
			return fix, true
		}
	}
	var ways waysOn
	ways.offer(ctx, a.fork, before, piece, result)
	a.plans += len(ways.plans)
	a.fork.TryFixes(ctx, result)
	return firstEdit(result)
}

func removesFiles(start, before, after vfs.Snapshot) bool {
	for change := range vfs.Diff(before, after) {
		if had := start.Stat(change.Path); had.IsFile() && change.Old.IsFile() && had.Content() == change.Old.Content() {
			return true
		}
	}
	return false
}

// asWritten says where a span was before the first fixes. isOwn is false if it has any of their text.
func (a *lookAhead) asWritten(span diag.Span, fixes int) (written diag.Span, isOwn bool) {
	isOwn = true
	for i := fixes - 1; i >= 0; i-- {
		earlier, isUntouched := beforeFix(a.taken[i].Fix, span)
		span, isOwn = earlier, isOwn && isUntouched
	}
	return span, isOwn
}

// beforeFix moves a span back through a fix whose edits are in order. An end within new text goes to that text's edge.
func beforeFix(fix diag.Fix, span diag.Span) (earlier diag.Span, isUntouched bool) {
	isUntouched = true
	for _, edit := range fix.Edits {
		added := diag.Span{From: edit.Span.From, To: edit.Span.From + len(edit.Insert)}
		back := func(offset, within int) int {
			switch {
			case offset >= added.To:
				return offset - added.To + edit.Span.To
			case offset > added.From:
				return within
			}
			return offset
		}
		isUntouched = isUntouched && !span.Overlaps(added)
		span = diag.Span{From: back(span.From, edit.Span.From), To: back(span.To, edit.Span.To)}
	}
	return span, isUntouched
}

// alike joins the first fix that was taken with the later ones of its sort, as they apply to the script as written.
func (a *lookAhead) alike(script string) (all diag.Fix, isWider bool) {
	if len(a.taken) == 0 {
		return all, false
	}
	first, pieces := a.taken[0], parser.Split(script)
	all = diag.Fix{Edits: slices.Clone(first.Edits), Tried: true}
	mended := map[int]bool{first.statement.From: true}
	for i, each := range a.taken {
		statement, _ := a.asWritten(each.statement, i)
		at := slices.IndexFunc(pieces, func(piece parser.Piece) bool { return piece.Span.Overlaps(statement) })
		if at < 0 || i == 0 || sortOf(each.Label) != sortOf(first.Label) || each.removesFiles {
			continue
		}
		edits, fits := slices.Clone(each.Edits), true
		for j := range edits {
			written, isOwn := a.asWritten(edits[j].Span, i)
			edits[j].Span, fits = written, fits && isOwn
		}
		if first.Label == SkipLabel && !fits { // a statement that other fixes did not save is skipped as it was written
			edits, fits = skip(pieces[at]).Edits, statement == pieces[at].Span
		}
		if fits && edits[0].Span.From >= all.Edits[len(all.Edits)-1].Span.To {
			all.Edits = append(all.Edits, edits...)
			mended[pieces[at].Span.From] = true
		}
	}
	more := len(mended) - 1
	label, _, _ := strings.Cut(first.Label, ", then ")
	all.Label = label + ", and likewise in " + words.Plural(more, "more statement")
	if first.Label == SkipLabel {
		all.Label = fmt.Sprintf("%s and %d more with no fix", SkipLabel, more)
	}
	return all, more > 0
}

// sortOf is what the labels of like fixes share. Names that gain the same database are alike.
func sortOf(label string) string {
	label, _, _ = strings.Cut(label, ", then ")
	if database, _, isQualified := strings.Cut(label, "."); isQualified && strings.Count(label, ".") == 1 {
		return database
	}
	return label
}
