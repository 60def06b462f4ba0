package command

import (
	"path"
	"slices"
	"strings"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/warehouse"
	"hivelab/engine/words"
	"hivelab/parser/ast"
	"hivelab/parser/diag"
)

const pathValidation = "hive.msck.path.validation"

func (r *runner) msck(s *ast.Msck) (*Result, error) {
	table, err := r.storedTable(s.Table, 0)
	if err != nil {
		return nil, err
	}
	if s.Mode != "" && !r.rules.RepairDrops {
		return nil, r.unlike(r.span, "MSCK … "+s.Mode+" PARTITIONS").WithHint("Its MSCK REPAIR only adds. `ALTER TABLE … DROP PARTITION` forgets a partition.")
	}
	c, err := r.clause(table, s.Partition)
	if err != nil {
		return nil, err
	}
	if !table.IsPartitioned() {
		return summary("`%s` has no partitions to check", table.Name), nil
	}
	survey := warehouse.SurveyTable(r.HDFS.Snapshot(), table)
	if err := r.checkStrays(table, survey.Strays); err != nil {
		return nil, err
	}
	outside := func(values []string) bool {
		return slices.ContainsFunc(c.terms, func(each term) bool { return !each.isDynamic() && values[each.index] != each.text })
	}
	survey.Unregistered = slices.DeleteFunc(survey.Unregistered, func(found warehouse.Unregistered) bool { return outside(found.Values) })
	survey.Missing = slices.DeleteFunc(survey.Missing, func(partition *catalog.Partition) bool { return outside(partition.Values) })
	return r.repair(table, s, survey)
}

func (r *runner) repair(table *catalog.Table, s *ast.Msck, survey warehouse.Survey) (*Result, error) {
	adds, drops := s.Repair && s.Mode != "DROP", s.Repair && (s.Mode == "DROP" || s.Mode == "SYNC")
	edit := r.Edit(table)
	var unregistered, missing, added, dropped []string
	for _, found := range survey.Unregistered {
		if err := budget.Tick(r.ctx); err != nil {
			return nil, err
		}
		unregistered = append(unregistered, table.Name+":"+found.Name)
		if !adds {
			continue
		}
		partition, err := edit.NewPartition(found.Values)
		if err != nil {
			return nil, err
		}
		partition.Location, partition.Stats = found.Path, r.measure(found.Path, false)
		edit.Put(partition)
		added = append(added, "Repair: Added partition to metastore "+table.Name+":"+found.Name)
	}
	for _, partition := range survey.Missing {
		missing = append(missing, table.Name+":"+partition.Name)
		if drops {
			edit.Remove(partition)
			dropped = append(dropped, "Repair: Dropped partition from metastore "+table.FullName()+":"+partition.Name)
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
		r.Note(diag.Infof(NoteRepairOnlyReports, diag.Span{}, "Without REPAIR, MSCK only reports.").WithFix(diag.Replace("Add REPAIR", r.span, "MSCK REPAIR TABLE "+s.Table.Quoted())))
	}
	if !drops && len(missing) > 0 {
		r.noteMissing(table, survey.Missing)
	}
	outcome := "The metastore and the directories agree"
	switch {
	case len(added)+len(dropped) > 0:
		outcome = "Registered " + words.Plural(len(added), "partition") + either(drops, ", forgot "+budget.Count(int64(len(dropped))), "")
	case len(report) > 0:
		outcome = "Found " + words.Plural(len(unregistered)+len(missing), "difference") + "; nothing changed"
	}
	return lines("result", slices.Concat(report, added, dropped), outcome), nil
}

func (r *runner) noteMissing(table *catalog.Table, missing []*catalog.Partition) {
	fix := r.runNext("Forget it", "ALTER TABLE "+r.spell(table)+" DROP "+spellClause(table, missing[0].Values))
	if r.rules.RepairDrops {
		fix = diag.Replace("Use SYNC PARTITIONS", r.span, "MSCK REPAIR TABLE "+r.spell(table)+" SYNC PARTITIONS")
	}
	r.Note(diag.Infof(NoteRepairKeepsMissing, diag.Span{}, "The directory of %s is gone, but the partition stays listed: a plain MSCK REPAIR only adds.", words.Code(missing[0].Name)).
		WithPath(missing[0].Location).WithFix(fix))
}

func (r *runner) checkStrays(table *catalog.Table, strays []warehouse.Stray) error {
	if len(strays) == 0 {
		return nil
	}
	stray := strays[0]
	problem := words.Code(path.Base(stray.Path)) + " is " + either(stray.Directory, "not named `"+stray.Column+"=value`", "a file, where the `"+stray.Column+"=value` directories belong")
	advice := "Move it into a partition's directory."
	if stray.Directory {
		advice = "Rename it, or register it with `ALTER TABLE " + table.Name + " ADD " + exampleClause(table) + " LOCATION " + ast.QuoteString(stray.Path) + "`."
	}
	if r.rules.RepairChecksNames && strings.EqualFold(r.Settings.Get(pathValidation), "throw") {
		return diag.Errorf(KindStrayDirectory, diag.Span{}, "MSCK stopped in `%s`, as %s.", path.Dir(stray.Path), problem).
			WithHint("%s", advice).WithFix(r.setFirst(pathValidation, "skip"))
	}
	r.Note(diag.Warnf(NoteRepairSkipped, diag.Span{}, "MSCK passed over %s, as %s. %s", words.Plural(len(strays), "entry"), problem, advice).WithPath(stray.Path))
	return nil
}
