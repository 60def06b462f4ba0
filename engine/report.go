package engine

import (
	"hivelab/engine/catalog"
	"hivelab/engine/exec"
	"hivelab/engine/explain/change"
	"hivelab/engine/jsonform"
	"hivelab/engine/plan"
	"hivelab/engine/tasks"
	"hivelab/engine/warehouse"
)

// reportedChanges bounds a report's list of changes. The tree shows the rest.
const reportedChanges = 500

// reportedLevels bounds a report's plan, as JSON is written and drawn by recursion, on a browser's small stack.
const reportedLevels = 150

// Report is a Result as JSON, for the command and the site alike.
type Report struct {
	// ID is for `rows` and other requests about this result. Only recent results are kept.
	ID        int           `json:"id"`
	Statement jsonform.Span `json:"statement"`
	// Title is like "INSERT OVERWRITE staff".
	Title string `json:"title"`
	// Summary is like "5 rows → 2 new partitions, 1 replaced".
	Summary      string            `json:"summary"`
	Milliseconds float64           `json:"milliseconds"`
	Columns      []jsonform.Column `json:"columns,omitempty"`
	// Rows is the first page.
	Rows     [][]jsonform.Cell `json:"rows,omitempty"`
	RowCount *int              `json:"rowCount,omitempty"`
	// PlainText says that the rows are lines of text, to be shown without a grid.
	PlainText bool            `json:"plainText,omitempty"`
	Error     *jsonform.Error `json:"error,omitempty"`
	Notes     []jsonform.Note `json:"notes,omitempty"`
	// Changes holds the first changes; ChangeCount counts them all.
	Changes     change.Set  `json:"changes,omitempty"`
	ChangeCount int         `json:"changeCount,omitempty"`
	Written     *written    `json:"written,omitempty"`
	Reads       *exec.Reads `json:"reads,omitempty"`
	Plan        *plan.Tree  `json:"plan,omitempty"`
	Joins       []join      `json:"joins,omitempty"`
	// Job is left out if the statement runs no query, or Hive answers it from the metastore.
	Job *tasks.Job `json:"job,omitempty"`
	// Step is the step of the timeline that the statement made. A failed one makes none.
	Step int `json:"step,omitempty"`
}

type written struct {
	Table    string            `json:"table"`
	Columns  []jsonform.Column `json:"columns"`
	Rows     []writtenRow      `json:"rows"`
	RowCount int64             `json:"rowCount"`
}

type writtenRow struct {
	Cells     []jsonform.Cell `json:"cells"`
	Path      string          `json:"path"`
	ShortPath string          `json:"shortPath"`
}

// Brief describes the result without its rows, changes and plan. script is the text that was run.
func (r *Result) Brief(script *jsonform.Script) *Report {
	return &Report{
		ID: r.ID, Statement: script.Span(r.Statement), Title: r.Title, Summary: r.Summary, Step: r.Step,
		Milliseconds: float64(r.Elapsed.Microseconds()) / 1000,
		Error:        script.Error(r.Error), Notes: script.Notes(r.Notes),
	}
}

// Report describes the whole result, with its first rows.
func (r *Result) Report(script *jsonform.Script, rows int) *Report {
	report := r.Brief(script)
	report.Rows, report.PlainText, report.Reads = r.Rows(0, rows), r.PlainText, r.Reads
	if r.Plan != nil {
		report.Plan = r.Plan.Top(reportedLevels)
	}
	report.Joins, report.Job = reportJoins(r.Joins, script), r.Job
	report.Changes, report.ChangeCount = r.Changes[:min(len(r.Changes), reportedChanges)], len(r.Changes)
	for _, column := range r.Columns {
		report.Columns = append(report.Columns, jsonform.Column{Name: column.Name, Type: column.Type.String(), Role: column.Role})
	}
	if len(r.Columns) > 0 {
		report.RowCount = new(r.RowCount) // a pointer into the result would keep all its rows
	}
	if r.Written != nil {
		report.Written = reportWritten(r.Written, r.profile)
	}
	return report
}

func reportWritten(sample *warehouse.Written, profile *catalog.Profile) *written {
	data := len(sample.Columns) - sample.PartitionColumns
	report := &written{
		Table: sample.Table, RowCount: sample.RowCount, Rows: make([]writtenRow, len(sample.Rows)),
		Columns: jsonform.Columns(sample.Columns[:data], sample.Columns[data:], sample.BucketColumns),
	}
	for i, row := range sample.Rows {
		report.Rows[i] = writtenRow{Path: row.Path, ShortPath: row.ShortPath}
		for _, value := range row.Values {
			report.Rows[i].Cells = append(report.Rows[i].Cells, jsonform.CellOf(value, profile))
		}
	}
	return report
}
