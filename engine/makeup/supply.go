package makeup

import (
	"path"
	"slices"
	"strings"
	"time"

	"hivelab/engine/catalog"
	"hivelab/engine/command/stmt"
	"hivelab/engine/makeup/study"
	"hivelab/engine/samples"
	"hivelab/engine/setting"
	"hivelab/engine/types"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

// add runs a line on the fork, and keeps it if that works.
func (p *planner) add(each *line) bool {
	for piece := range parser.Steps(each.text) {
		if p.fork.Try(piece) != nil {
			return false
		}
	}
	p.lines = append(p.lines, each)
	return true
}

func (p *planner) supply(piece parser.Piece, statement ast.Statement, failure *diag.Error) bool {
	if created, is := statement.(*ast.CreateTable); is && failure.Kind == stmt.KindAlreadyExists && p.supplied[created.Name.Name] {
		delete(p.supplied, created.Name.Name)
		return p.add(&line{piece: piece, text: "DROP TABLE " + created.Name.Quoted() + ";\n"})
	}
	missing := failure.Missing
	if missing == nil {
		return false
	}
	switch missing.Kind {
	case diag.MissingVariable:
		return p.supplyVariables(piece, "'${"+missing.Name+"}'")
	case diag.MissingDatabase:
		return p.add(&line{
			piece: piece, kind: missing.Kind, label: "Create the database " + words.Code(missing.Name),
			text: "CREATE DATABASE " + ast.QuoteName(missing.Name) + ";\n",
		})
	case diag.MissingTable:
		return p.supplyTable(piece, missing.Name)
	}
	return p.supplyPath(piece, *missing)
}

// supplyVariables gives a value to each variable of a text that has none.
func (p *planner) supplyVariables(piece parser.Piece, text string) (supplied bool) {
	settings := p.fork.State().Settings
	if !strings.Contains(text, "${") || !settings.Bool(setting.SubstituteVariables) {
		return false
	}
	variables, _ := study.Variables(p.ctx, text) // without an answer there are none to supply
	for _, variable := range variables {
		_, isSet := settings.Variable(variable.Name)
		if _, isSetting := settings.Variable("hiveconf:" + variable.Name); isSet || isSetting { // the latter has a fix of its own
			continue
		}
		name := words.Either(strings.Contains(variable.Name, ":"), strings.TrimPrefix(variable.Name, "hiveconf:"), "hivevar:"+variable.Name)
		statement := "SET " + name + "=" + variable.Value
		if own, isShells := strings.CutPrefix(name, warehouse.Environment); isShells {
			statement = "!export " + study.Word(own+"="+variable.Value)
		}
		label := "Set " + words.Code(name[strings.IndexByte(name, ':')+1:]) + " to " + words.Code(variable.Value)
		supplied = p.add(&line{piece: piece, kind: diag.MissingVariable, label: label, text: statement + ";\n"}) || supplied
	}
	return supplied
}

func (p *planner) supplyPath(piece parser.Piece, missing diag.Missing) bool {
	name, isDirectory := instance(missing.Name), strings.HasSuffix(missing.Name, "/")
	place := warehouse.Place{Local: missing.Local, Path: vfs.Clean(name)}
	if owner := p.ownerOf(place); missing.Kind != diag.MissingDirectory && owner != nil && owner.Kind == catalog.Managed {
		return false // it is for a statement to write
	}
	if own := p.ownCopy(place); own != "" && missing.Kind != diag.MissingDirectory {
		return p.add(&line{
			piece: piece, kind: diag.MissingData, label: "Copy " + words.Code(own) + " there",
			text: "!mkdir -p " + study.Word(path.Dir(place.Path)) + " && cp -r " + study.Word(own) + " " + study.Word(place.Path) + ";\n",
		})
	}
	if missing.Kind == diag.MissingDirectory || missing.Kind == diag.MissingPath && (isDirectory || path.Ext(name) == "") {
		return p.add(&line{
			piece: piece, kind: diag.MissingDirectory, label: "Make the directory " + words.Code(place.String()),
			text: "!" + words.Either(place.Local, "mkdir", "hadoop fs -mkdir") + " -p " + study.Word(place.String()) + ";\n",
		})
	}
	if isDirectory || missing.Kind == diag.MissingData && path.Ext(name) == "" && p.isDirectoryLater(missing.Name) {
		place.Path = vfs.Join(place.Path, "made-up")
	}
	standIn := vfs.Text("\n")
	if p.fork.State().Disk(place.Local).Exists(place.Path) || p.fork.PutFile(place, standIn) != nil {
		return false
	}
	p.standIns[standIn] = &rows{place: place, before: p.fork.State().Catalog}
	p.lines = append(p.lines, &line{piece: piece, kind: diag.MissingData, label: "Make up the data", rows: p.standIns[standIn]})
	return true
}

// ownCopy finds what a path in the home directory of a lab's author stands for: its steps began there, and here begin at `/` or `~`.
// The samples are no lab's own.
func (p *planner) ownCopy(place warehouse.Place) string {
	parts := strings.SplitN(strings.Replace(place.Path, "/root/", "/home/root/", 1), "/", 4)
	if !place.Local || len(parts) < 4 || parts[1] != "home" && parts[1] != "Users" {
		return ""
	}
	_, sampled, _ := samples.Disks(time.Time{}) // they are embedded
	for _, own := range []string{"/" + parts[3], warehouse.LocalHomeDir + "/" + parts[3]} {
		if own != place.Path && p.fork.State().Local.Stat(own).Files() > 0 && !sampled.Exists(own) {
			return own
		}
	}
	return ""
}

// isDirectoryLater reports whether the script goes on to name something inside a path.
func (p *planner) isDirectoryLater(name string) bool {
	return slices.ContainsFunc(p.pieces, func(piece parser.Piece) bool { return strings.Contains(piece.Text, path.Base(name)+"/") })
}

// instance returns a path that a pattern matches.
func instance(pattern string) string {
	for _, brackets := range []string{"{}", "[]"} {
		for {
			from, to := strings.IndexByte(pattern, brackets[0]), strings.IndexByte(pattern, brackets[1])
			if from < 0 || to <= from+1 {
				break
			}
			first, _, _ := strings.Cut(pattern[from+1:to], ",")
			pattern = pattern[:from] + words.Either(brackets == "[]", pattern[from+1:from+2], first) + pattern[to+1:]
		}
	}
	return words.Replace(pattern, "*", "made-up", "?", "1")
}

func (p *planner) supplyTable(piece parser.Piece, written string) bool {
	name := ast.TableName{Name: written}
	if database, table, isQualified := strings.Cut(written, "."); isQualified {
		name = ast.TableName{Database: database, Name: table}
	}
	if len(p.supplied) >= mostTables || p.readBytes > mostReadBytes {
		return false
	}
	p.readBytes += len(piece.Script)
	supplied := &line{piece: piece, kind: diag.MissingTable}
	request := study.TableRequest{Script: p.script(piece), Database: name.Database, Name: name.Name, Known: map[string][]types.Field{}}
	for table := range p.fork.State().Catalog.Tables {
		if p.mayName(piece, table.Name) {
			request.Known[table.Name] = warehouse.Fields(table.AllColumns())
		}
	}
	inferred, _ := study.InferTable(p.ctx, request) // without an answer there is no definition
	sample, hasSample := samples.Find(written)
	lacks := func(column string) bool { return !strings.Contains(sample.Script, column+" ") }
	if hasSample && !slices.ContainsFunc(inferred.Columns, lacks) {
		supplied.label, supplied.text = "Add the sample table "+words.Code(sample.Name), sample.Script
		p.supplied[name.Name] = true
		return p.add(supplied)
	}
	definition, isWritten := inferred.Definition, inferred.IsWritten
	if definition == "" {
		return false
	}
	supplied.label = "Create " + words.Code(written) + words.Either(isWritten, "", ", with made-up rows")
	supplied.text = definition + ";\n"
	if !p.add(supplied) {
		return false
	}
	p.supplied[name.Name], p.definitions[name.Name] = true, definition
	if table := p.fork.State().Catalog.Table(name.Database, name.Name); table != nil && !isWritten {
		supplied.rows = &rows{table: table, before: p.fork.State().Catalog}
	}
	return true
}
