package define

import (
	"path"
	"slices"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/command/stmt"
	"hivelab/engine/setting"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

func (r *runner) msck(s *ast.Msck) (*stmt.Result, error) {
	table, err := r.StoredTable(s.Table, 0)
	if err != nil {
		return nil, err
	}
	if s.Mode != "" && !r.Rules.RepairDrops {
		return nil, r.NeedsLaterHive(r.Span, "MSCK … "+s.Mode+" PARTITIONS").
			WithHint("Its MSCK REPAIR only adds. `ALTER TABLE … DROP PARTITION` forgets a partition.")
	}
	c, err := r.Clause(table, s.Partition)
	if err != nil {
		return nil, err
	}
	if !table.IsPartitioned() {
		return stmt.Summary("`%s` has no partitions to check", table.Name), nil
	}
	survey := warehouse.SurveyTable(r.tx.HDFS.Snapshot(), table)
	if err := r.checkStrays(table, survey); err != nil {
		return nil, err
	}
	if survey.Unregistered, err = r.readNames(table, survey.Unregistered); err != nil {
		return nil, err
	}
	if !r.Rules.RepairChecksNames {
		survey.Unregistered = append(survey.Unregistered, r.inOtherOrder(table, survey)...)
	}
	outside := func(values []string) bool {
		return slices.ContainsFunc(c.Terms, func(each stmt.Term) bool { return !each.IsDynamic() && values[each.Index] != each.Text })
	}
	survey.Unregistered = slices.DeleteFunc(survey.Unregistered, func(found warehouse.Unregistered) bool { return outside(found.Values) })
	survey.Missing = slices.DeleteFunc(survey.Missing, func(partition *catalog.Partition) bool { return outside(partition.Values) })
	if r.Rules.RepairMissesPlaced {
		r.noteMissed(table, outside)
	}
	return r.repair(table, s, survey)
}

// noteMissed names a partition that Hive would take for missing. Where a location starts with the text of the table's, Hive does
// not look for it, and expects it among the `column=value` directories, each of which counts for one partition.
func (r *runner) noteMissed(table *catalog.Table, outside func(values []string) bool) {
	taken := make(map[string]bool, table.Partitions.Len())
	for partition := range table.Partitions.Values() {
		rest, startsAlike := strings.CutPrefix(partition.Location, table.Location)
		names, inside := strings.CutPrefix(rest, "/")
		depth := len(table.PartitionColumns)
		found := inside && !taken[names] && strings.Count(names, "/") == depth-1 && strings.Count(names, "=") == depth
		taken[names] = true
		if startsAlike && !found && !outside(partition.Values) && r.tx.HDFS.Exists(partition.Location) {
			r.Note(diag.Warnf(warehouse.NoteReleaseBug, diag.Span{},
				"Hive %s takes %s for missing, as its path starts like the table's, and SYNC PARTITIONS forgets it. hivelab keeps it.",
				r.Rules.Version.Release(), words.Code(partition.Name)).WithPath(partition.Location))
			return
		}
	}
}

func (r *runner) repair(table *catalog.Table, s *ast.Msck, survey warehouse.Survey) (*stmt.Result, error) {
	adds, drops := s.Repair && s.Mode != "DROP", s.Repair && (s.Mode == "DROP" || s.Mode == "SYNC")
	edit := r.tx.Edit(table)
	var unregistered, missing, added, dropped []string
	for _, found := range survey.Unregistered {
		if err := budget.Tick(r.Ctx); err != nil {
			return nil, err
		}
		unregistered = append(unregistered, table.Name+":"+found.Name)
		if !adds {
			continue
		}
		if validation := r.tx.Settings.Get(setting.MsckPathValidation); stmt.IsEscaped(found) && !strings.EqualFold(validation, "ignore") {
			const problem = "MSCK registers an escaped name such as %s only when `%s` is `ignore`."
			fix := r.SetFirst(setting.MsckPathValidation, "ignore")
			if strings.EqualFold(validation, "throw") {
				return nil, diag.Errorf(stmt.KindStrayDirectory, diag.Span{}, problem, words.Code(found.Name), setting.MsckPathValidation).
					WithFix(fix)
			}
			r.NoteOnce(stmt.NoteRepairEscaped, func() diag.Note {
				return diag.Warnf(stmt.NoteRepairEscaped, diag.Span{}, problem, words.Code(found.Name), setting.MsckPathValidation).
					WithPath(found.Path).WithFix(fix)
			})
			continue
		}
		partition, err := edit.NewPartition(found.Values)
		if err != nil {
			return nil, err
		}
		if err := stmt.MakeDirectory(r.tx, found.Path, nil); err != nil {
			return nil, err
		}
		partition.Location, partition.Stats = found.Path, r.Measure(found.Path, false)
		edit.Put(partition)
		added = append(added, "Repair: Added partition to metastore "+table.Name+":"+found.Name)
	}
	for _, partition := range survey.Missing {
		missing = append(missing, table.Name+":"+partition.Name)
		if drops {
			edit.Remove(partition)
			dropped = append(dropped, "Repair: Dropped partition from metastore "+r.Rules.CatalogPrefix+table.FullName()+":"+partition.Name)
		}
	}
	edit.Save()
	var report []string
	if len(unregistered) > 0 {
		report = append(report, "Partitions not in metastore:\t"+strings.Join(unregistered, "\t"))
	}
	if len(missing) > 0 {
		report = append(report, "Partitions missing from filesystem:\t"+strings.Join(missing, "\t"))
	}
	if !s.Repair && len(unregistered) > 0 {
		r.Note(diag.Infof(stmt.NoteRepairOnlyReports, diag.Span{}, "Without REPAIR, MSCK only reports.").
			WithFix(diag.Replace("Add REPAIR", r.Span, "MSCK REPAIR TABLE "+s.Table.Quoted())))
	}
	if !drops && len(missing) > 0 {
		r.noteMissing(table, survey.Missing)
	}
	outcome := "The metastore and the directories agree"
	switch {
	case len(added)+len(dropped) > 0:
		outcome = "Registered " + words.Plural(len(added), "partition") + words.Either(drops, ", forgot "+budget.Count(int64(len(dropped))),
			"")
	case len(report) > 0:
		outcome = "Found " + words.Plural(len(unregistered)+len(missing), "difference") + "; nothing changed"
	}
	return stmt.TextResult("result", slices.Concat(report, added, dropped), outcome), nil
}

func (r *runner) noteMissing(table *catalog.Table, missing []*catalog.Partition) {
	fix := r.RunNext("Forget it", "ALTER TABLE "+r.SpellTable(table)+" DROP "+stmt.SpellClause(table, missing[0].Values))
	if r.Rules.RepairDrops {
		fix = diag.Replace("Use SYNC PARTITIONS", r.Span, "MSCK REPAIR TABLE "+r.SpellTable(table)+" SYNC PARTITIONS")
	}
	r.Note(diag.Infof(stmt.NoteRepairKeepsMissing, diag.Span{},
		"The directory of %s is gone, but the partition stays listed: a plain MSCK REPAIR only adds.", words.Code(missing[0].Name)).
		WithPath(missing[0].Location).WithFix(fix))
}

// checkStrays stops at, or notes, the first thing that does not fit the layout of partition directories.
func (r *runner) checkStrays(table *catalog.Table, survey warehouse.Survey) error {
	throws := strings.EqualFold(r.tx.Settings.Get(setting.MsckPathValidation), "throw")
	for i, stray := range slices.Concat(survey.Strays, survey.Hollow) {
		name, expected := words.Code(path.Base(stray.Path)), "`"+stray.Column+"=value`"
		problem, advice, fatal := name+" is a file, where the "+expected+" directories belong", "Move it into a partition's directory.",
			throws
		switch {
		case i >= len(survey.Strays):
			problem, advice = name+" holds no "+expected+" directory", "Remove it with `dfs -rmdir`."
		case stray.Directory:
			problem, fatal = name+" is not named "+expected, throws && r.Rules.RepairChecksNames
			advice = "Rename it, or register it with `ALTER TABLE " + table.Name + " ADD " + stmt.ExampleClause(table) + " LOCATION " +
				ast.QuoteString(stray.Path) + "`."
			// Hive 2 goes on into the directory, and stops at what it finds there.
			fatal = fatal || throws && !r.reachesDepth(stray.Path,
				len(table.PartitionColumns)-1-catalog.ColumnIndex(table.PartitionColumns, stray.Column))
		}
		if fatal {
			return diag.Errorf(stmt.KindStrayDirectory, diag.Span{}, "MSCK stopped in `%s`, as %s.", path.Dir(stray.Path), problem).
				WithHint("%s", advice).WithFix(r.SetFirst(setting.MsckPathValidation, "skip"))
		}
		if column, _, _ := warehouse.SplitDirectoryName(path.Base(stray.Path)); i < len(survey.Strays) && stray.Directory &&
			!r.Rules.RepairChecksNames &&
			catalog.ColumnIndex(table.PartitionColumns, column) >= 0 {
			continue // inOtherOrder takes it
		}
		r.NoteOnce(stmt.NoteRepairSkipped, func() diag.Note {
			return diag.Warnf(stmt.NoteRepairSkipped, diag.Span{}, "MSCK passed over %s, as %s. %s",
				words.Plural(len(survey.Strays)+len(survey.Hollow), "entry"), problem, advice).WithPath(stray.Path)
		})
	}
	return nil
}

// inOtherOrder finds directories that name every partition column, but not in the table's order. Hive 2 takes
// their values, and registers each partition where the table's order puts it.
func (r *runner) inOtherOrder(table *catalog.Table, survey warehouse.Survey) (found []warehouse.Unregistered) {
	seen := map[string]bool{}
	for _, each := range survey.Unregistered {
		seen[each.Name] = true
	}
	var descend func(directory string, values []string)
	descend = func(directory string, values []string) {
		if slices.Contains(values, "") {
			for name, child := range r.tx.HDFS.Stat(directory).Children().All() {
				column, value, _ := warehouse.SplitDirectoryName(name)
				if i := catalog.ColumnIndex(table.PartitionColumns, column); i >= 0 && values[i] == "" && child.IsDir() &&
					strings.HasPrefix(name, table.PartitionColumns[i].Name) {
					descend(vfs.Join(directory, name), slices.Replace(slices.Clone(values), i, i+1, value))
				}
			}
			return
		}
		name := warehouse.PartitionName(table.PartitionColumns, values)
		if place := vfs.Join(table.Location, name); !seen[name] && table.Partition(name) == nil && !r.tx.HDFS.Exists(place) {
			found, seen[name] = append(found, warehouse.Unregistered{Name: name, Values: values, Path: place}), true
			r.NoteOnce(stmt.NoteRepairReordered, func() diag.Note {
				return diag.Warnf(stmt.NoteRepairReordered, diag.Span{},
					"`%s` has the partition columns in another order than `%s` does. MSCK takes it for %s, which has no files.",
					directory, table.Name, words.Code(name)).WithPath(directory)
			})
		}
	}
	if len(survey.Strays) > 0 {
		descend(table.Location, make([]string, len(table.PartitionColumns)))
	}
	return found
}

// reachesDepth reports whether a directory holds only directories for so many levels down.
func (r *runner) reachesDepth(directory string, levels int) bool {
	node := r.tx.HDFS.Stat(directory)
	if levels == 0 || !node.IsDir() {
		return node.IsDir()
	}
	for name := range node.Children().Keys() {
		if !warehouse.IsHidden(name) && !r.reachesDepth(vfs.Join(directory, name), levels-1) {
			return false
		}
	}
	return warehouse.HasData(node)
}

// readNames gives the directories that MSCK found the names that this version would register them under.
func (r *runner) readNames(table *catalog.Table, found []warehouse.Unregistered) ([]warehouse.Unregistered, error) {
	if register := r.RegisterDefaults(table, found); register != nil {
		return nil, diag.Errorf(stmt.KindStrayDirectory, diag.Span{}, "MSCK stopped, as Hive %s tries to read `%s` as a number.",
			r.Rules.Version.Release(), r.tx.Settings.DefaultPartition()).
			WithHint("`ADD PARTITION` can register the default partition of a number, and MSCK then passes over it.").
			WithFix(r.RunFirst("Register it first", strings.Join(register, ";\n")))
	}
	var kept []warehouse.Unregistered
	seen := map[string]bool{}
	for _, each := range found {
		if !r.Rules.RepairNormalises {
			if relative := strings.TrimPrefix(each.Path, table.Location+"/"); relative != each.Name &&
				strings.EqualFold(relative, each.Name) {
				r.NoteOnce(stmt.NoteRepairSkipped, func() diag.Note {
					return diag.Warnf(stmt.NoteRepairSkipped, diag.Span{},
						"MSCK passed over %s: Hive %s looks for column names in lower case only.", words.Code(relative),
						r.Rules.Version.Release()).
						WithPath(each.Path)
				})
			} else {
				kept = append(kept, each)
			}
			continue
		}
		for i, column := range table.PartitionColumns {
			if text := each.Values[i]; column.Type.IsNumeric() {
				value := warehouse.PartitionValue(text, column.Type, r.Rules)
				if value.IsNull() {
					return nil, diag.Errorf(stmt.KindStrayDirectory, diag.Span{},
						"MSCK stopped at `%s`, as %s is not a value of type `%s`.", each.Path, words.Code(text), column.Type).
						WithHint("Rename or remove the directory.")
				}
				each.Values[i] = warehouse.PartitionText(value, r.tx.Settings)
			}
		}
		each.Name = warehouse.PartitionName(table.PartitionColumns, each.Values)
		if table.Partition(each.Name) == nil && !seen[each.Name] {
			kept, seen[each.Name] = append(kept, each), true
		}
	}
	return kept, nil
}
