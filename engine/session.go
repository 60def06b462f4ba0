// Package engine is where the command and the worker enter: a Session runs HiveQL and remembers its states.
//
// One statement, end to end: parser.Split cuts it from the script and parser.Parse reads it. The current
// warehouse.State begins a Tx, on which command.Run works; a query in it is bound, optimised and executed in
// batches, and an insert routes those to files. If nothing failed, the Tx's state becomes the next Step, and
// its diff with the one before says what changed. If anything failed, the Tx is dropped.
package engine

import (
	"fmt"
	"runtime"
	"time"

	"hivelab/engine/budget"
	"hivelab/engine/catalog"
	"hivelab/engine/command"
	"hivelab/engine/explain/pathindex"
	"hivelab/engine/warehouse"
	"hivelab/vfs"
)

// Options describe a new session. The zero value is an empty warehouse on the default profile.
type Options struct {
	Hive catalog.Version
	// Exact refuses the pasted forms that real Hive refuses.
	Exact bool
	// Local and HDFS are the starting disks.
	Local, HDFS vfs.Snapshot
	// Clock gives each statement its time and zone. Without one, it is the present in UTC.
	Clock func() time.Time
	// NoHistory keeps only the current state, for sessions that never undo.
	NoHistory bool
}

// Session is a warehouse and its history. It is for one goroutine at a time.
type Session struct {
	clock func() time.Time
	// latest is the last time that a step gave to anything.
	latest  time.Time
	history *history
	// command is command.Run, but for a trial that watches the statements.
	command commandRunner
	results int
	index   *pathindex.Index
	// aborted maps the state in which a statement last failed to that state with the write ids that it spent.
	aborted map[*warehouse.State]*warehouse.State
}

// Open starts a session.
func Open(options Options) (*Session, error) {
	if options.Clock == nil {
		options.Clock = func() time.Time { return time.Now().UTC() }
	}
	if err := checkVersion(options.Hive); err != nil {
		return nil, err
	}
	state, err := warehouse.NewState(options.Hive, options.HDFS, options.Local, options.Clock())
	if err != nil {
		return nil, err
	}
	return start(StartAt("Start", state, options.Exact), options.Clock, options.NoHistory), nil
}

func start(timeline Timeline, clock func() time.Time, noHistory bool) *Session {
	limit := budget.MaxHistory
	if noHistory {
		limit = 1
	}
	session := &Session{clock: clock, command: command.Run, history: newHistory(timeline, limit)}
	runtime.AddCleanup(session, (*history).close, session.history)
	return session
}

func checkVersion(version catalog.Version) error {
	if catalog.ProfileOf(version) == nil {
		return fmt.Errorf("There is no Hive profile %q. Choose %s.", version, catalog.ProfileChoices())
	}
	return nil
}

// Close gives the session's memory back to the budget now, which otherwise waits for the collector.
func (s *Session) Close() { s.history.close() }

// Fork returns a session without history that starts from the current state and changes nothing here.
func (s *Session) Fork() *Session { return s.ForkAt(s.State()) }

// ForkAt is Fork from any state.
func (s *Session) ForkAt(state *warehouse.State) *Session {
	fork := start(StartAt("Start", state, s.Exact()), s.clock, true)
	fork.latest = s.latest
	return fork
}

// State returns the current state.
func (s *Session) State() *warehouse.State { return s.Step().State }

// Exact reports whether pasted forms are refused.
func (s *Session) Exact() bool { return s.Step().Exact }

// Now is the time for the next step. It is later than the last one's even if the clock is coarse or stopped,
// so that what is listed by age comes in the order in which it was made.
func (s *Session) Now() time.Time {
	now := s.clock()
	if now.After(s.latest) {
		return now
	}
	return s.latest.Add(time.Nanosecond).In(now.Location())
}

// StopClock makes later statements run at one instant, but for the nanoseconds that keep them in order.
func (s *Session) StopClock(now time.Time) {
	s.clock, s.latest = func() time.Time { return now }, time.Time{}
}

// Configure switches the version of Hive and exact mode, as a step. Tables and files stay as they are.
func (s *Session) Configure(version catalog.Version, exact bool) error {
	if err := checkVersion(version); err != nil {
		return err
	}
	title := "Hive " + string(version)
	if same := version == s.State().Profile().Version; same && exact {
		title = "Exact on"
	} else if same {
		title = "Exact off"
	}
	return s.edit(StepSwitch, title, func(tx *warehouse.Tx) error {
		tx.Settings.Version, tx.Exact = version, exact
		return nil
	})
}

// edit makes a step out of something that the user did by hand.
func (s *Session) edit(kind StepKind, title string, change func(*warehouse.Tx) error) error {
	tx := s.State().Begin(warehouse.Options{Now: s.Now(), Exact: s.Exact()})
	if err := change(tx); err != nil {
		return err
	}
	s.latest = tx.Latest
	return s.history.push(&Step{Kind: kind, Title: title, State: tx.State(), Exact: tx.Exact})
}
