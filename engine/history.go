package engine

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"hivelab/engine/budget"
	"hivelab/engine/explain/change"
	"hivelab/engine/warehouse"
	"hivelab/vfs"
)

// Step is one state on the timeline, and how it came about.
type Step struct {
	// Number is one more than that of the step before.
	Number int
	Title  string
	State  *warehouse.State
	Exact  bool
	// Changes is what the step did to the disks.
	Changes change.Set
	Tally   string
	// Result is what the step's statement answered, without its rows. It is nil if no statement made the step.
	Result *Result
	// Added has on its disks only the files that were added by hand, where they were put.
	// It is nil unless KeepAdded asked for it.
	Added *warehouse.State

	runStart int // the step that was current when this step's script began
	adopted  bool
	byHand   func(*warehouse.Tx) error
	contents change.Contents
}

// Step returns the current step.
func (s *Session) Step() *Step {
	steps, current := s.Steps()
	return steps[current]
}

// Steps returns the steps that are kept, oldest first, and the index of the current one.
func (s *Session) Steps() (steps []*Step, current int) {
	s.history.mutex.Lock()
	defer s.history.mutex.Unlock()
	return s.history.steps, s.history.current
}

// Goto makes an earlier or later step current. The steps after it stay until a new one is made.
func (s *Session) Goto(number int) error {
	h := s.history
	h.mutex.Lock()
	defer h.mutex.Unlock()
	index := number - h.steps[0].Number
	if index < 0 || index >= len(h.steps) {
		return fmt.Errorf("Step %d is not on the timeline.", number)
	}
	h.current = index
	return nil
}

// history is the timeline. It charges the memory budget once for each file content that a kept step refers to.
type history struct {
	mutex      sync.Mutex // another session that runs short of memory may trim this history
	steps      []*Step
	current    int
	limit      int
	references map[*vfs.Content]int
	shed       int // steps given up for memory since the last note about it
	unregister func()
}

func newHistory(first *Step, limit int) *history {
	h := &history{steps: []*Step{first}, limit: limit, references: map[*vfs.Content]int{}}
	h.unregister = budget.OnPressure(budget.History, h.shedOldest)
	return h
}

// push puts step after the current one, in place of any that were undone.
func (h *history) push(step *Step, marks []warehouse.Mark) error {
	h.mutex.Lock()
	before := h.steps[h.current]
	changes, contents := change.Between(before.State, step.State, marks)
	fresh := h.retain(contents.Added)
	h.mutex.Unlock()

	err := budget.Reserve(fresh) // unlocked, because it may call shedOldest

	h.mutex.Lock()
	defer h.mutex.Unlock()
	if err != nil {
		h.release(contents.Added)
		return err
	}
	if undone := h.steps[h.current+1:]; len(undone) > 0 {
		for _, each := range undone {
			budget.Release(h.release(each.contents.Added))
		}
		h.steps = slices.Clone(h.steps[:h.current+1])
	}
	step.Number, step.contents = before.Number+1, contents
	step.Added = cmp.Or(step.Added, before.Added)
	if !step.adopted {
		step.Changes, step.Tally = changes, changes.Tally()
	}
	h.steps = append(h.steps, step)
	h.current++
	if len(h.steps) > h.limit {
		h.dropOldest()
	}
	return nil
}

// retain counts a reference to each content, and returns the bytes of those that had none.
func (h *history) retain(contents []*vfs.Content) (bytes int64) {
	for _, content := range contents {
		if h.references[content]++; h.references[content] == 1 {
			bytes += content.Len()
		}
	}
	return bytes
}

// release undoes retain. The starting disks were never counted, as their files may not be in memory.
func (h *history) release(contents []*vfs.Content) (bytes int64) {
	for _, content := range contents {
		switch h.references[content] {
		case 0:
		case 1:
			delete(h.references, content)
			bytes += content.Len()
		default:
			h.references[content]--
		}
	}
	return bytes
}

// dropOldest forgets the first step, which frees the files that the second one removed.
func (h *history) dropOldest() (freed int64) {
	h.steps[0] = nil
	h.steps, h.current = h.steps[1:], h.current-1
	freed = h.release(h.steps[0].contents.Removed)
	h.steps[0].contents.Removed = nil
	budget.Release(freed)
	return freed
}

func (h *history) shedOldest(need int64) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	lastUseful := h.current
	for lastUseful > 0 && len(h.steps[lastUseful].contents.Removed) == 0 {
		lastUseful--
	}
	for ; lastUseful > 0 && need > 0; lastUseful-- {
		need -= h.dropOldest()
		h.shed++
	}
}

// takeShed returns the number of steps given up for memory since it was last called.
func (h *history) takeShed() (steps int) {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	steps, h.shed = h.shed, 0
	return steps
}

func (h *history) forgetPast() {
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for h.current > 0 {
		h.dropOldest()
	}
	h.steps[0].Number = 0
}

func (h *history) close() {
	h.unregister()
	h.mutex.Lock()
	defer h.mutex.Unlock()
	for content := range h.references {
		budget.Release(content.Len())
	}
	clear(h.references)
}
