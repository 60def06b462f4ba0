// Package command runs statements: it checks each one as Hive would, changes the working copy, and says what it did.
package command

import (
	"context"

	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/warehouse"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

// Column is a column of a result.
type Column struct {
	Name string
	Type types.Type
	// Role is "partition", "bucket" or empty.
	Role string
}

// Result is what a statement answers. Its notes, and facts about files, are in the Tx.
type Result struct {
	// Summary says what happened: "5 rows → 2 new partitions, 1 replaced".
	Summary string
	Columns []Column
	// Rows are dense batches, which the result owns.
	Rows     []*vector.Batch
	RowCount int
	// PlainText says that the rows are lines of text, to be shown without a grid.
	PlainText bool
}

// Run runs any statement but dfs and SOURCE. After an error, which is a *diag.Error unless the work was cancelled,
// met a stated limit or hit a disk fault, the Tx must be dropped.
func Run(ctx context.Context, tx *warehouse.Tx, statement ast.Statement) (*Result, error) {
	return nil, diag.Errorf(diag.KindUnsupported, statement.Span(), "This statement is not supported.")
}

// Title names a statement in a few words, whether or not it runs: "INSERT OVERWRITE staff".
func Title(statement ast.Statement) string { return "" }
