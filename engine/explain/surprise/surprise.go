// Package surprise looks inside files for what Hive lets pass in silence, and adds notes that name the cause.
package surprise

import (
	"context"

	"hivelab/engine/command"
	"hivelab/engine/warehouse"
	"hivelab/parser/ast"
)

// Check adds notes about a statement that has just succeeded.
func Check(ctx context.Context, tx *warehouse.Tx, statement ast.Statement, result *command.Result) {}
