package makeup

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/engine/makeup/study"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

// Fork is a warehouse to try a script on.
type Fork interface {
	State() *warehouse.State
	Try(piece parser.Piece) *diag.Error
	// Definition is what SHOW CREATE TABLE prints.
	Definition(table *catalog.Table) string
	PutFile(place warehouse.Place, content *vfs.Content) error
}

// Plan is the lines that give a script all that it lacks: files, directories, databases, tables and variables.
type Plan struct {
	lines []*line
}

// line is one thing that is supplied, before or after one piece.
type line struct {
	piece   parser.Piece
	isAfter bool
	kind    diag.MissingKind
	// label says what the line does, for a plan that has no other.
	label string
	// text is a finished statement. Rows, if any, follow it.
	text string
	rows *rows
	// isRead says that the script goes on to read the empty location that the line fills.
	isRead bool
}

// rows is a `make-up` whose table and conditions the rest of the script has yet to tell.
type rows struct {
	// place is where the rows go. Without a path they go into the table.
	place warehouse.Place
	table *catalog.Table
	// definition is the table's CREATE TABLE, if the table is not there yet when the line runs.
	definition    string
	hasAllColumns bool
	// before is the metastore when the line runs.
	before catalog.Catalog
}

const (
	// mostPieces is how far a plan looks ahead, and mostPerPiece how much one piece may lack.
	mostPieces   = 2000
	mostPerPiece = 20
	// mostTables bounds the tables that are made up. Each try costs a reading of the script, and mostReadBytes bounds those.
	mostTables, mostReadBytes = 30, 1 << 20
	// mostFailures is how many errors a plan meets before it ends.
	mostFailures = 200
	// mostSlips is how many errors of one piece it looks past.
	mostSlips = 3
)

// planner runs the rest of a script on a fork, with stand-ins for whatever it lacks, and sees where they end up.
type planner struct {
	Plan
	ctx    context.Context
	fork   Fork
	pieces []parser.Piece
	// standIns are the files that no table has read yet.
	standIns map[*vfs.Content]*rows
	// empty has the locations of tables and partitions that are to be filled unless the script does so.
	empty map[string]*line
	// definitions has the CREATE TABLE statements, by the table's name alone.
	definitions map[string]string
	// supplied holds the tables that the plan creates.
	supplied map[string]bool
	// values has those of the variables, as they are at any point of the script.
	values map[string]string
	// words has those of the rest of the script, in lower case.
	words map[string]bool

	readBytes, failures int
}

// NewPlan plans from a piece to the end of its script. The fork must be in the state that the piece meets.
func NewPlan(ctx context.Context, fork Fork, from parser.Piece) *Plan {
	p := &planner{
		ctx: ctx, fork: fork, pieces: []parser.Piece{from}, standIns: map[*vfs.Content]*rows{}, empty: map[string]*line{},
		definitions: map[string]string{}, supplied: map[string]bool{}, values: map[string]string{},
	}
	for piece := range parser.Steps(from.Script) {
		if piece.Span.From >= from.End {
			p.pieces = append(p.pieces, piece)
		}
		if len(p.pieces) == mostPieces {
			break
		}
	}
	for len(p.pieces) > 0 && p.failures < mostFailures {
		p.step(p.pieces[0])
		p.pieces = p.pieces[1:]
	}
	var requests []study.Rows
	for _, each := range p.lines {
		if each.rows != nil {
			requests = append(requests, each.rows.request())
		}
	}
	if requests != nil {
		texts, err := study.Lines(ctx, p.script(from), requests...)
		if err != nil {
			return &Plan{} // there is no offer to make without the second module
		}
		for _, each := range p.lines {
			if each.rows != nil {
				each.text, texts = each.text+texts[0], texts[1:]
			}
		}
	}
	p.lines = slices.DeleteFunc(p.lines, func(each *line) bool { return each.text == "" })
	return &p.Plan
}

// script is the rest of the script from a piece on.
func (p *planner) script(from parser.Piece) study.Script {
	settings := p.fork.State().Settings
	maps.Insert(p.values, settings.Variables.All())
	for name, value := range settings.Values.All() {
		p.values["hiveconf:"+name] = value
	}
	return study.Script{Text: from.Script, From: from.Span.From, Variables: p.values}
}

// mayName is false for most tables that the script does not name, from a piece on.
func (p *planner) mayName(from parser.Piece, table string) bool {
	partsWords := func(c rune) bool { return c < 'a' && c != '_' && (c < '0' || c > '9') || c > 'z' }
	if p.words == nil {
		rest := strings.ToLower(from.Script[from.Span.From:])
		p.words = map[string]bool{"$": strings.Contains(rest, "$")}
		for _, word := range strings.FieldsFunc(rest, partsWords) {
			p.words[word] = true
		}
	}
	return p.words[table] || p.words["$"] || strings.ContainsFunc(table, partsWords)
}

func (p *planner) parse(piece parser.Piece) ast.Statement {
	statement, _, _ := parser.Parse(piece, parser.Options{Variable: p.fork.State().Settings.Variable})
	return statement
}

// step plans for one piece of the script.
func (p *planner) step(piece parser.Piece) {
	// The shell fills in its own variables, and a client that it starts may be given Hive's.
	if piece.Kind == parser.Statement || strings.Contains(piece.Text, "fs -") && strings.Contains(piece.Text, "${hive") {
		p.supplyVariables(piece, piece.Text)
	}
	p.run(piece, piece, mostSlips)
}

// run tries a piece, or what mending its slips has made of it, and supplies it until it works.
func (p *planner) run(piece, mended parser.Piece, slipsLeft int) {
	statement := p.parse(mended)
	if created, is := statement.(*ast.CreateTable); is {
		p.define(mended, created)
	}
	for range mostPerPiece {
		before := p.fork.State()
		p.followLoad(statement)
		failure := p.fork.Try(mended)
		if failure == nil {
			p.follow(before, piece, statement)
			return
		}
		p.failures++
		if p.supply(piece, statement, failure) {
			continue
		}
		// The user is likely to take the error's own fix, so the plan looks past it.
		for _, next := range mendedPieces(mended, failure) {
			if slipsLeft > 0 {
				p.run(piece, next, slipsLeft-1)
			}
		}
		return
	}
}

// mendedPieces applies an error's first fix, if that stays within its piece.
func mendedPieces(piece parser.Piece, failure *diag.Error) []parser.Piece {
	if len(failure.Fixes) == 0 || len(failure.Fixes[0].Edits) == 0 || failure.Missing != nil {
		return nil
	}
	for _, edit := range failure.Fixes[0].Edits {
		if edit.Span.From < piece.Span.From || edit.Span.To > piece.Span.To {
			return nil
		}
	}
	return parser.Split(failure.Fixes[0].Shifted(-piece.Span.From).Apply(piece.Text))
}

func (r *rows) request() (request study.Rows) {
	if r.place.Path != "" {
		request.Path = words.Either(r.place.Local || r.place.InObjectStore(), "", "hdfs://") + r.place.String()
	}
	if r.table == nil {
		return request
	}
	request.Table, request.Definition = words.Either(r.table.Database == r.before.Current, r.table.Name, r.table.FullName()), r.definition
	request.Columns = catalog.ColumnNames(r.table.Columns)
	if r.hasAllColumns || r.place.Path == "" || strings.HasSuffix(r.place.Path, "/") {
		request.Columns = catalog.ColumnNames(r.table.AllColumns())
	}
	if r.hasAllColumns {
		request.Options = []string{"--all-columns"}
	}
	return request
}

// Fix returns the edits that add the plan's lines to the script, if the plan has any for a piece.
func (p *Plan) Fix(piece parser.Piece) (fix diag.Fix, helps bool) {
	for _, each := range p.lines {
		helps = helps || each.piece.Span == piece.Span
		fix.Label = words.Either(fix.Label == "" || each.label == "" ||
			each.label == fix.Label, cmp.Or(fix.Label, each.label), "Make up what the script lacks")
		edit := diag.Edit{Span: each.piece.Span.Start(), Insert: each.text}
		if each.isAfter {
			isOpen := each.piece.End == each.piece.Span.To && !strings.HasPrefix(each.piece.Text, "|")
			edit.Span = diag.Span{From: each.piece.End, To: each.piece.End}
			edit.Insert = words.Either(isOpen, ";\n", "\n") + strings.TrimSuffix(each.text, "\n")
		}
		if last := len(fix.Edits) - 1; last >= 0 && fix.Edits[last].Span == edit.Span {
			fix.Edits[last].Insert += words.Either(each.isAfter, strings.TrimPrefix(edit.Insert, ";"), edit.Insert)
		} else {
			fix.Edits = append(fix.Edits, edit)
		}
	}
	return fix, helps
}

// ReadsEmpty reports whether the script reads a location that a piece leaves empty.
func (p *Plan) ReadsEmpty(piece parser.Piece) bool {
	return slices.ContainsFunc(p.lines, func(each *line) bool { return each.piece.Span == piece.Span && each.isRead })
}

// Lacks says what the plan supplies, if that is more than one thing: "2 files and 1 database".
func (p *Plan) Lacks() string {
	var counts []string
	total := 0
	for _, kind := range []diag.MissingKind{diag.MissingData, diag.MissingDirectory, diag.MissingDatabase, diag.MissingTable,
		diag.MissingVariable} {
		count := len(slices.DeleteFunc(slices.Clone(p.lines), func(each *line) bool { return each.kind != kind }))
		total += count
		if count > 0 {
			counts = append(counts, words.Plural(count, words.Either(kind == diag.MissingData, "file", string(kind))))
		}
	}
	return words.Either(total > 1, fmt.Sprintf("In all, the script lacks %s.", words.List(counts)), "")
}
