// Package warehouse knows where rows live: it ties the catalog to the filesystem, names partition directories
// and bucket files, routes rows to them, and publishes files into tables.
//
// A statement maps one State to the next. It works on a Tx, and a Tx that fails is dropped, so it changes nothing.
package warehouse

import (
	"cmp"
	"time"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/parser/diag"
	"hivelab/vfs"
)

// ScratchDir holds what belongs to the session, such as temporary tables.
const ScratchDir = "/tmp/hive/" + catalog.User + "/session"

// State is everything that a statement can see or change. It is immutable.
type State struct {
	Catalog     catalog.Catalog
	Settings    catalog.Settings
	HDFS, Local vfs.Snapshot
	// Seed feeds rand(). A statement that draws from it leaves the next one another.
	Seed uint64
}

// NewState returns an empty metastore over these disks. It adds the warehouse directory and /tmp to HDFS.
func NewState(version catalog.Version, hdfs, local vfs.Snapshot, now time.Time) (*State, error) {
	state := &State{Catalog: catalog.New(), Settings: catalog.Settings{Version: version}, HDFS: hdfs, Local: local}
	tx := state.Begin(Options{Now: now})
	profile, home := tx.Profile(), *tx.Catalog.Database(catalog.DefaultDatabase)
	home.Location = profile.WarehouseDir()
	tx.Catalog = tx.Catalog.WithDatabase(&home)
	for _, dir := range []string{home.Location, cmp.Or(profile.ExternalDir(), home.Location), "/tmp"} {
		if err := tx.HDFS.MkdirAll(dir); err != nil {
			return nil, err
		}
	}
	return tx.State(), nil
}

// Profile returns the behaviours of the state's version of Hive.
func (s *State) Profile() *catalog.Profile { return s.Settings.Profile() }

// EndSession returns the state that Hive leaves behind when its client quits: without temporary tables.
func (s *State) EndSession() (*State, error) {
	tx := s.Begin(Options{Now: s.HDFS.Stat("/").ModTime()})
	if err := tx.dropTemporaryTables(); err != nil {
		return nil, err
	}
	return tx.State(), nil
}

// Options are a statement's inputs from the outside world.
type Options struct {
	// Now is the time for the whole statement. Its location is the session's time zone.
	Now time.Time
	// Exact turns off the kindnesses that real Hive lacks.
	Exact bool
	// Fault is asked before each change to either disk; see vfs.Options.
	Fault func(op, name string) error
	// Pacer lets the functions that a statement calls be cancelled. It may be nil.
	Pacer *budget.Pacer
	// Memory pays for what those functions make, and for the text of a command. It may be nil.
	Memory *budget.Account
}

// Tx is one statement's working copy of a state, with what the statement has to tell.
type Tx struct {
	Options
	// Before is the state that the statement started from.
	Before *State

	Catalog     catalog.Catalog
	Settings    catalog.Settings
	HDFS, Local *vfs.Disk
	Seed        uint64

	Notes []diag.Note
	Facts Facts
	// Latest is the last time that the statement gave to anything. Each new partition moves it on, as their times keep their order.
	Latest time.Time

	transaction transaction
}

// Begin starts a statement.
func (s *State) Begin(options Options) *Tx {
	disk := vfs.Options{Clock: func() time.Time { return options.Now }, Fault: options.Fault}
	return &Tx{
		Options:  options,
		Before:   s,
		Catalog:  s.Catalog,
		Settings: s.Settings,
		HDFS:     s.HDFS.Edit(disk),
		Local:    s.Local.Edit(disk),
		Seed:     s.Seed,
		Latest:   options.Now,
	}
}

// State returns the working copy as it is now, in constant time. Keeping it commits the statement.
func (tx *Tx) State() *State {
	return &State{
		Catalog:  tx.Catalog,
		Settings: tx.Settings,
		HDFS:     tx.HDFS.Snapshot(),
		Local:    tx.Local.Snapshot(),
		Seed:     tx.Seed,
	}
}

// Profile returns the behaviours of the version of Hive in use.
func (tx *Tx) Profile() *catalog.Profile { return tx.Settings.Profile() }

// Disk returns the local disk or HDFS.
func (tx *Tx) Disk(local bool) *vfs.Disk {
	if local {
		return tx.Local
	}
	return tx.HDFS
}

// Note adds a note, unless the statement already has the same one.
func (tx *Tx) Note(note diag.Note) {
	for _, had := range tx.Notes {
		if had.ID == note.ID && had.Message == note.Message {
			return
		}
	}
	tx.Notes = append(tx.Notes, note)
}
