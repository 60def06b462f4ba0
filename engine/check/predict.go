package check

import (
	"context"
	"fmt"
	"strings"

	"hivelab/engine"
)

// Refused is the answer to any question whose script fails.
const Refused = "error"

// Ask says what is to be predicted about a script. With no unit it is the rows of the last statement, or the
// names of Table's partitions.
type Ask struct {
	// Count is counted in Table if there is one, in what the last statement read if Read is set, and else in its rows.
	Count Unit   `json:"count,omitempty"`
	Table string `json:"table,omitempty"`
	Read  bool   `json:"read,omitempty"`
}

// Answer works out what a prediction's script does.
func (j *Judge) Answer(ctx context.Context, task string) (string, error) {
	g, err := j.goal(task)
	switch {
	case err != nil:
		return "", err
	case g.Ask == nil:
		return "", fmt.Errorf("`%s` is not a prediction.", task)
	case g.last.Error != nil:
		return Refused, nil //nolint:nilerr // the refusal is the answer
	case g.Ask.Table != "":
		return g.answerAboutTable(ctx)
	case g.Ask.Read:
		return fmt.Sprint(readOf(g.last, g.Ask.Count)), nil
	case g.Ask.Count != "":
		return fmt.Sprint(g.last.RowCount), nil
	}
	var rows []string
	for _, each := range rowsOf(g.last) {
		rows = append(rows, strings.Join(engine.Texts(each), " | "))
	}
	return strings.Join(rows, "; "), nil
}

func (g *goal) answerAboutTable(ctx context.Context) (string, error) {
	table := sideOf(g.after, g.Ask.Table)
	if table.Table == nil {
		return "", fmt.Errorf("The question is about `%s`, and there is no such table.", g.Ask.Table)
	}
	if g.Ask.Count != "" {
		return fmt.Sprint(table.count(ctx, g.Ask.Count)), nil
	}
	var names []string
	for name := range table.Partitions.All() {
		names = append(names, name)
	}
	return strings.Join(names, "; "), nil
}
