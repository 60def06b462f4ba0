package write

import (
	"fmt"
	"slices"
	"strings"

	"hivelab/engine/bind"
	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/command/read"
	"hivelab/engine/command/stmt"
	"hivelab/engine/exec"
	"hivelab/engine/plan"
	"hivelab/engine/serde"
	"hivelab/engine/setting"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/diag"
)

// write is a query on its way into a target.
type write struct {
	target
	query *plan.Query
	job   *exec.Job
	// hash is the one that picks a row's bucket.
	hash plan.Hash

	// The rest is set by running it.
	router      *warehouse.Router
	directories []*warehouse.Directory
	tally       tally
}

// prepare plans a query whose columns are lined up with the target's. The query reads source.
func (r *runner) prepare(source *warehouse.Tx, query *plan.Query, to target) (*write, error) {
	if err := r.checkMutable(to); err != nil {
		return nil, err
	}
	if err := stmt.CheckBucketColumns(to.table.Storage, to.clause); err != nil {
		return nil, err
	}
	wanted := to.columns()
	if err := bareNull(query, wanted); err != nil {
		return nil, err.WithHint("List the other columns after the table's name and leave this one out, which fills it with NULL.")
	}
	for i := len(to.table.Columns); i < len(wanted); i++ {
		if output := query.Columns[i]; !output.Type.IsPrimitive() && !r.Rules.NamesDirectoriesByAnyValue {
			return nil, diag.Errorf(stmt.KindBadInsert, output.Span,
				"This is `%s`, which cannot name the directories of partition column `%s`.", output.Type, wanted[i].Name).
				WithHint("The last columns of each row give the dynamic partition values.")
		}
		if !r.tx.Settings.Bool(setting.DynamicPartitionConversion) {
			wanted[i].Type = types.Void
		}
	}
	sameTypes := slices.EqualFunc(query.Columns, wanted, func(from plan.Output, to catalog.Column) bool { return from.Type == to.Type })
	if err := bind.Convert(source, query, wanted); err != nil {
		return nil, err
	}
	if to.table.Buckets.Count == 0 {
		query.Transactional = to.table.IsTransactional() && !to.table.IsPartitioned() && !to.isNew
		for _, output := range query.Columns[len(to.table.Columns):] {
			query.PartitionedBy = append(query.PartitionedBy, output.Column)
		}
	}
	mayCopy := !to.table.IsTransactional() || isLoad(query)
	if to.table.Buckets.Count > 0 && len(to.dynamic()) == 0 && mayCopy && (sameTypes || r.Rules.CopiesWhileConverting) {
		query.Bucketed = to.table.Storage
	}
	// The shuffle into buckets pads every decimal.
	pads := to.table.Buckets.Count > 0 && (!r.Rules.UnpadsBucketsOfNoTable || len(query.Root.Scans()) > 0)
	query.Delimited = to.table.Format.SerDe == serde.LazySimpleSerDe && !pads
	job, err := exec.Prepare(r.Ctx, source, query)
	if err != nil {
		return nil, err
	}
	job.Graph.WriteTo(words.Either(to.isDirectory(), to.table.Location, to.table.Name), to.table.Buckets)
	r.queries.Planned = append(r.queries.Planned, read.Planned{Job: job, Sink: describeSink(to), Staged: source != r.tx})
	return &write{target: to, query: query, job: job, hash: r.bucketHash(query, to.table, r.tx.Settings)}, nil
}

// checkMutable refuses to append to a table marked immutable, unless the place is still empty.
func (r *runner) checkMutable(to target) error {
	if to.overwrite || !to.table.Properties.IsTrue("immutable") {
		return nil
	}
	location := to.table.Location
	if to.table.IsPartitioned() {
		partition := to.table.Partition(to.path())
		if partition == nil {
			return nil
		}
		location = partition.Location
	}
	if !warehouse.HasData(r.tx.HDFS.Stat(location)) {
		return nil
	}
	return diag.Errorf(stmt.KindBadInsert, to.clause, "`%s` has the property `immutable`, so rows cannot be added to those it has.",
		to.table.Name).
		WithCode(10256).WithHint("INSERT OVERWRITE is still allowed.")
}

func describeSink(to target) *plan.Tree {
	details := []string{words.Either(to.overwrite, "overwrite", "append")}
	if len(to.static) > 0 {
		details = append(details, "in "+to.path())
	}
	if len(to.dynamic()) > 0 {
		details = append(details, "a directory for each "+strings.Join(catalog.ColumnNames(to.dynamic()), ", "))
	}
	if buckets := to.table.Buckets; buckets.Count > 0 {
		details = append(details, words.Plural(buckets.Count, "bucket")+" by "+strings.Join(buckets.Columns, ", "))
	}
	return &plan.Tree{Title: "Write " + words.Either(to.isDirectory(), to.table.Location, to.table.Name),
		Detail: strings.Join(details, "; ")}
}

// perform runs writes and publishes their files.
func (r *runner) perform(writes ...*write) (*stmt.Result, error) {
	if r.queries.Explaining {
		return &stmt.Result{}, nil
	}
	r.noteBugsOfTargets(writes)
	var summaries []string
	for _, w := range writes {
		r.takeWriteID(w.target) // even if it fails, or has no rows
		if err := r.runWrite(w); err != nil {
			return nil, err
		}
		summaries = append(summaries, w.summary(len(writes) > 1))
	}
	return &stmt.Result{Summary: strings.Join(summaries, "; ")}, nil
}

func (r *runner) runWrite(w *write) error {
	format, err := warehouse.Describe(w.table, nil, r.tx.Settings)
	if err != nil {
		return err
	}
	route := warehouse.Route{Format: format, Dynamic: w.dynamic(), Buckets: w.table.Buckets,
		BucketVersion: w.hash.Version}
	skew := r.newSkewSorter(w.target)
	if skew != nil {
		route.Dynamic = append(slices.Clip(route.Dynamic), catalog.Column{Name: "skew", Type: types.String})
	}
	output, current := w.job.Graph.Output, 0
	output.KeepsFiles = w.table.IsTransactional()
	route.Tasks, route.Owed = output.Names, output.Owed
	if output.Copied() != nil {
		route.Buckets = catalog.Buckets{}
	}
	route.Bucketed = func(columns []*vector.Vector, rows, buckets []int32) {
		output.CountBucketed(current, columns, rows, buckets)
	}
	if w.router, err = warehouse.NewRouter(route, r.tx.Settings); err != nil {
		return err
	}
	defer w.router.Close()
	limits := r.writeLimits()
	required := slices.ContainsFunc(w.table.Columns, func(c catalog.Column) bool { return c.NotNull }) &&
		r.tx.Settings.Bool(setting.EnforceNotNull)
	err = w.job.Run(r.Ctx, func(task int, columns []*vector.Vector, rows []int32) error {
		if required {
			if err := checkNotNull(w.table, w.job, columns, rows); err != nil {
				return err
			}
		}
		current = task
		if err := w.router.Add(r.Ctx, output.Writer(task), skew.withDirectories(columns, rows), rows); err != nil {
			return err
		}
		output.Follow(len(w.router.Sample), task, w.job.Trail())
		return r.checkLimits(w, limits)
	})
	if err != nil {
		return err
	}
	if w.directories, err = w.router.Finish(r.Ctx); err != nil {
		return err
	}
	if err := r.checkLimits(w, limits); err != nil {
		return err
	}
	if len(w.directories) == 0 && r.tx.Settings.Bool(setting.ErrorOnEmptyPartition) {
		return diag.Errorf(stmt.KindBadInsert, w.clause,
			"This dynamic insert has no rows, and `hive.error.on.empty.partition` makes that an error.")
	}
	notes, err := output.Finish(r.Ctx, w.router, w.directories)
	if err != nil {
		return err
	}
	for _, note := range notes {
		r.Note(note)
	}
	skew.regroup(w)
	return r.publishWrite(w)
}

func checkNotNull(table *catalog.Table, job *exec.Job, columns []*vector.Vector, rows []int32) error {
	for i, column := range table.Columns {
		if column.NotNull && columns[i].HasNulls() && slices.ContainsFunc(rows, columns[i].IsNull) {
			return diag.Errorf(stmt.KindConstraint, job.Columns[i].Span, "Column `%s` is NOT NULL, and a row has no value for it.",
				column.Name)
		}
	}
	return nil
}

// writeLimits are the settings that stop a runaway dynamic insert.
type writeLimits struct{ perTask, partitions, files int64 }

func (r *runner) writeLimits() writeLimits {
	return writeLimits{r.tx.Settings.Int(setting.MaxPartitionsPerNode), r.tx.Settings.Int(setting.MaxDynamicPartitions),
		r.tx.Settings.Int(setting.MaxCreatedFiles)}
}

func (r *runner) checkLimits(w *write, limits writeLimits) error {
	partitions, perTask, files := w.router.Counts()
	if files > limits.files {
		return diag.Errorf(stmt.KindTooManyFiles, w.clause, "This would write more than %s, the limit that `%s` sets.",
			words.Plural(limits.files, "file"), setting.MaxCreatedFiles).
			WithHint("Each partition gets a file for each bucket or task. Use fewer partitions or buckets.")
	}
	// A task looks at its limit before it opens a partition, and so lets one more through.
	if len(w.dynamic()) == 0 || perTask <= limits.perTask+1 && partitions <= limits.partitions {
		return nil
	}
	what, limit, name, code := "This", limits.partitions, setting.MaxDynamicPartitions, 0
	if perTask > limits.perTask+1 {
		what, limit, name, code = "One task", limits.perTask, setting.MaxPartitionsPerNode, 20004
	}
	raised := fmt.Sprint(min(max(10*partitions, limits.partitions, 1000), budget.MaxPartitions))
	return diag.Errorf(stmt.KindTooManyPartitions, w.clause, "%s would write more than %s, the limit that `%s` sets.", what,
		words.Plural(limit, "partition"), name).WithCode(code).
		WithHint("Each distinct value of %s makes a directory. Check that the last selected columns are the ones you meant; "+
			"a column with many values is better bucketed than partitioned.", words.Names(catalog.ColumnNames(w.dynamic()))).
		WithFix(r.RunFirst("Raise the limits to "+raised,
			setting.MaxDynamicPartitions.Set(raised)+";\n"+setting.MaxPartitionsPerNode.Set(raised)))
}

// bareNull refuses a NULL of no type for an array, a map or a struct.
func bareNull(query *plan.Query, columns []catalog.Column) *diag.Error {
	for i, column := range columns {
		if output := query.Columns[i]; output.Type == types.Void && !column.Type.IsPrimitive() {
			return diag.Errorf(bind.KindCannotConvert, output.Span, "Hive cannot store a bare NULL in column `%s` of type `%s`.",
				column.Name, column.Type).WithCode(10044)
		}
	}
	return nil
}
