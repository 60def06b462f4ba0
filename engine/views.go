package engine

import (
	"hivelab/engine/explain/atlas"
	"hivelab/engine/explain/tree"
)

// Atlas indexes the current state by path.
func (s *Session) Atlas() *atlas.Atlas {
	s.atlas = atlas.New(s.State(), s.atlas)
	return s.atlas
}

// Tree lays out a disk, marked with what the current step changed and read.
func (s *Session) Tree(options tree.Options) *tree.Tree {
	step := s.Step()
	marks := tree.Marks{Changes: step.Changes}
	if step.Result != nil {
		marks.Reads = step.Result.Reads
	}
	return tree.New(s.Atlas(), marks, options)
}
