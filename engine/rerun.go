package engine

import (
	"fmt"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/engine/warehouse"
	"hivelab/parser"
	"hivelab/parser/ast"
)

// object is a table or view, or a database if the name is empty.
type object struct{ database, name string }

func (o object) in(step *Step) bool {
	metastore := step.State.Catalog
	if o.name == "" {
		return metastore.Database(o.database) != nil
	}
	return metastore.Table(o.database, o.name) != nil
}

// RerunFrom reports whether the statements would fail by creating what an earlier run created, and if so
// returns the step from which that run started.
func (s *Session) RerunFrom(pieces []parser.Piece) (number int, offered bool) {
	steps, current := s.Steps()
	first := current + 1
	for _, each := range createdBy(pieces, steps[current].State.Catalog) {
		maker := current + 1
		for maker > 0 && each.in(steps[maker-1]) {
			maker--
		}
		if maker <= current && maker > 0 && steps[maker].Result != nil {
			first = min(first, maker)
		}
	}
	if first > current {
		return 0, false
	}
	texts := make(map[string]bool, len(pieces))
	for _, piece := range pieces {
		texts[piece.Text] = true
	}
	// Earlier statements count if the script still has them, or if they ran with it and may have been edited.
	// One that created something and has left the script is kept, as the rest probably builds on it.
	for ; first > 1 && steps[first-1].Result != nil; first-- {
		earlier := steps[first-1]
		ranTogether := earlier.runStart == steps[first].runStart
		if !texts[earlier.Result.Text] && (!ranTogether || strings.HasPrefix(earlier.Title, "CREATE")) {
			break
		}
	}
	return steps[first-1].Number, true
}

// createdBy lists what the statements insist on creating without having dropped it first.
func createdBy(pieces []parser.Piece, metastore catalog.Catalog) (created []object) {
	database, dropped := metastore.Current, map[object]bool{}
	named := func(name ast.TableName) object {
		if name.Database == "" {
			return object{database, name.Name}
		}
		return object{name.Database, name.Name}
	}
	create := func(each object, tolerant bool) {
		if !tolerant && !dropped[each] && !dropped[object{database: each.database}] {
			created = append(created, each)
		}
	}
	for _, piece := range pieces {
		if verb := strings.ToLower(piece.Text[:min(3, len(piece.Text))]); verb != "cre" && verb != "dro" && verb != "use" {
			continue
		}
		statement := parser.Recognize(piece) // one that does not parse creates nothing
		switch statement := statement.(type) {
		case *ast.Use:
			database = statement.Database.Name
		case *ast.DropDatabase:
			dropped[object{database: statement.Name.Name}] = true
		case *ast.DropTable:
			dropped[named(statement.Name)] = true
		case *ast.CreateDatabase:
			create(object{database: statement.Name.Name}, statement.IfNotExists)
		case *ast.CreateTable:
			create(named(statement.Name), statement.IfNotExists)
		case *ast.CreateView:
			create(named(statement.Name), statement.IfNotExists || statement.OrReplace)
		}
	}
	return created
}

// Rewind makes a new step with an earlier step's state, so that a script can run again and the rewind itself can
// be undone.
func (s *Session) Rewind(number int) error {
	state, err := s.Rewound(number)
	if err != nil {
		return err
	}
	return s.Adopt(fmt.Sprint("Back to step ", number), state)
}

// Rewound returns an earlier step's state, with the files that were added or deleted by hand since then and
// any change of version, so that only statements are undone.
func (s *Session) Rewound(number int) (*warehouse.State, error) {
	steps, current := s.Steps()
	index := number - steps[0].Number
	if index < 0 || index > current {
		return nil, fmt.Errorf("Step %d is not an earlier step of the timeline.", number)
	}
	tx := steps[index].State.Begin(warehouse.Options{Now: s.clock()})
	for _, step := range steps[index+1 : current+1] {
		if step.byHand != nil {
			if err := step.byHand(tx); err != nil {
				return nil, err
			}
		}
	}
	return tx.State(), nil
}
