package warehouse

import (
	"strings"

	"hivelab/engine/catalog"
)

// Environment starts the names of the shell's variables among Settings.Variables, as it does in `${env:HOME}`.
const Environment = "env:"

// Nested runs part of a statement on a working copy of its own, and keeps what that did only if it succeeds.
func (tx *Tx) Nested(run func(inner *Tx) error) error {
	inner := tx.State().Begin(tx.Options)
	inner.Latest = tx.Latest
	if err := run(inner); err != nil {
		return err
	}
	outer := *tx
	*tx = *inner
	tx.Before, tx.Notes, tx.Facts = outer.Before, outer.Notes, outer.Facts
	for _, note := range inner.Notes {
		tx.Note(note)
	}
	tx.Facts.Marks = append(tx.Facts.Marks, inner.Facts.Marks...)
	return nil
}

// EndSession forgets what lasts only as long as Hive's client: temporary tables, USE, settings and Hive's variables.
func (tx *Tx) EndSession() error {
	for name := range tx.Settings.Variables.Keys() {
		if !strings.HasPrefix(name, Environment) {
			tx.Settings.Variables = tx.Settings.Variables.Delete(name)
		}
	}
	tx.resetSession()
	return tx.dropTemporaryTables()
}

func (tx *Tx) resetSession() {
	tx.Settings = catalog.Settings{Version: tx.Settings.Version, Variables: tx.Settings.Variables}
	tx.Catalog.Current = catalog.DefaultDatabase
}

// InOwnSession runs statements as a second client would, and then returns to this one's database, settings and
// temporary tables. The second client is given this one's variables.
func (tx *Tx) InOwnSession(run func() error) error {
	settings, database := tx.Settings, tx.Catalog.Current
	temporary := tx.temporaryTables()
	scratch := tx.HDFS.Stat(ScratchDir + "/" + temporarySpace)
	if err := tx.dropTemporaryTables(); err != nil {
		return err
	}
	tx.resetSession()
	if err := run(); err != nil {
		return err
	}
	if err := tx.dropTemporaryTables(); err != nil {
		return err
	}
	tx.Settings, tx.Catalog.Current = settings, catalog.DefaultDatabase
	if tx.Catalog.Database(database) != nil {
		tx.Catalog.Current = database
	}
	for _, table := range temporary {
		if tx.Catalog.Database(table.Database) != nil {
			tx.Catalog = tx.Catalog.WithTable(table)
		}
	}
	if len(temporary) == 0 || scratch == nil {
		return nil
	}
	return tx.HDFS.Graft(ScratchDir+"/"+temporarySpace, scratch)
}

func (tx *Tx) temporaryTables() (tables []*catalog.Table) {
	for table := range tx.Catalog.Tables {
		if table.Temporary {
			tables = append(tables, table)
		}
	}
	return tables
}

func (tx *Tx) dropTemporaryTables() error {
	for _, table := range tx.temporaryTables() {
		if err := tx.DropTable(table); err != nil {
			return err
		}
	}
	return tx.removeEmpty(ScratchDir+"/"+temporarySpace, "/tmp")
}
