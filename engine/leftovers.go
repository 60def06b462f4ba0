package engine

import (
	"context"
	"slices"
	"strings"

	"hivelab/engine/catalog"
	"hivelab/parser"
	"hivelab/parser/ast"
)

// Leftovers returns DROP statements for what the statements create and is there already, if some of it is older than
// the timeline, so that no step is left to rewind to.
func (s *Session) Leftovers(pieces []parser.Piece) (drops []string) {
	steps, current := s.Steps()
	metastore := s.State().Catalog
	present := slices.DeleteFunc(createdBy(pieces, metastore), func(each object) bool { return !each.in(steps[current]) })
	isOlder := func(each object) bool {
		return each != object{database: catalog.DefaultDatabase} && !slices.ContainsFunc(steps[:current], func(step *Step) bool { return !each.in(step) })
	}
	if !slices.ContainsFunc(present, isOlder) {
		return nil
	}
	for _, each := range slices.Backward(present) {
		drop := "DROP DATABASE " + ast.QuoteName(each.database) + " CASCADE"
		if name := (ast.TableName{Database: each.database, Name: each.name}).Quoted(); each.name != "" {
			if drop = "DROP TABLE " + name; metastore.Table(each.database, each.name).IsView() {
				drop = "DROP VIEW " + name
			}
		}
		if !slices.Contains(drops, drop) {
			drops = append(drops, drop)
		}
	}
	return drops
}

// DropLeftovers runs what Leftovers returned as one step, or not at all.
func (s *Session) DropLeftovers(ctx context.Context, drops []string) error {
	fork := s.Fork()
	defer fork.Close()
	for _, result := range fork.Run(ctx, strings.Join(drops, ";"), RunOptions{}) {
		if result.Error != nil {
			return result.Error
		}
	}
	return s.Adopt("Drop the earlier run's tables", fork.State())
}
