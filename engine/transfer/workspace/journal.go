package workspace

import (
	"context"
	"io"

	"hivelab/engine/warehouse"
)

const (
	// segmentOverhead is what a segment is taken to cost besides its bytes: each is a record to read at the next start.
	segmentOverhead = 4 << 10
	// slackBytes lets a small warehouse take a few hundred segments before it is written whole again.
	slackBytes = 1 << 20
	// storedEntryBytes is roughly what a file or directory, and its share of the catalog, takes in a segment.
	storedEntryBytes = 128
)

// Journal saves a changing workspace as segments. The zero value has saved nothing.
type Journal struct {
	shared *shared
	last   Workspace
	// bytes is the size of the last whole segment and of all since.
	bytes int64
}

// Append writes the segment that brings the earlier ones up to date, or nothing if they are.
// When they have grown to twice what they describe, it writes a whole segment to replace them.
// After an error, the next segment is whole.
func (j *Journal) Append(ctx context.Context, to io.Writer, workspace Workspace) error {
	if j.last.State != nil && same(j.last, workspace) {
		return nil
	}
	base := j.last.State
	if base == nil || j.bytes > 2*(estimate(workspace.State)+estimate(workspace.Added))+slackBytes {
		base, *j = nil, Journal{shared: newShared()}
	}
	written, err := writeSegment(ctx, to, j.shared, base, workspace, false)
	j.last, j.bytes = workspace, j.bytes+written+segmentOverhead
	if err != nil {
		*j = Journal{}
	}
	return err
}

// same sees through the new State that even a query makes.
func same(a, b Workspace) bool {
	first, second := *a.State, *b.State
	a.State, b.State = nil, nil
	return a == b && first == second
}

func estimate(state *warehouse.State) int64 {
	if state == nil {
		return 0
	}
	hdfs, local := state.HDFS.Root(), state.Local.Root()
	entries := hdfs.Files() + hdfs.Dirs() + local.Files() + local.Dirs()
	return hdfs.Bytes() + local.Bytes() + int64(entries)*storedEntryBytes
}
