package main

import "slices"

// To a browser's compiler, Go's one loop around a table means that any segment may follow any other, so it keeps
// little in registers. Here a forward jump becomes a branch out of a block, and the segments that a backward jump
// spans become a loop. Only a loop that is entered in its middle keeps a table, which its own turns skip.

// region is a run of segments: the whole function, a loop, or one segment.
type region struct {
	first, last int
	isLoop      bool
	parts       []*region
	// labelled means that a block ends just before the region, for branches to it.
	labelled bool
	// entries are the segments in the middle of the region that are reached from outside it.
	entries map[int]bool
}

func (r *region) holds(segment int) bool { return r.first <= segment && segment <= r.last }

func (r *region) partWith(segment int) *region {
	index, _ := slices.BinarySearchFunc(r.parts, segment, func(part *region, segment int) int { return part.last - segment })
	return r.parts[index]
}

// enter records a way in from outside the region.
func (r *region) enter(segment int) {
	if segment == r.first && r.isLoop || r.parts == nil {
		return
	}
	r.entries[segment] = true
	part := r.partWith(segment)
	part.labelled = true
	part.enter(segment)
}

// route returns the region whose label a jump branches to: the loop that it repeats, or the later part that it enters.
func (r *region) route(from, to int) *region {
	if r.isLoop && to == r.first {
		return r
	}
	part := r.partWith(to)
	if part.holds(from) {
		return part.route(from, to)
	}
	return part
}

func (f *function) eachJump(visit func(from, to int)) {
	for from, segment := range f.segments {
		for _, step := range segment.steps {
			if step.kind == jump || step.kind == jumpIf {
				visit(from, f.target(step.position))
			}
		}
	}
}

func (f *function) structure() *region {
	loopEnds := map[int]int{}
	f.eachJump(func(from, to int) {
		if to <= from {
			loopEnds[to] = max(loopEnds[to], from)
		}
	})
	// A loop grows to hold every loop that starts inside it.
	var gather func(whole *region)
	gather = func(whole *region) {
		for next := whole.first; next <= whole.last; {
			part := &region{first: next, last: next}
			if last, found := loopEnds[next]; found {
				delete(loopEnds, next)
				part.last, part.isLoop, part.entries = last, true, map[int]bool{}
				gather(part)
			}
			whole.parts, whole.last, next = append(whole.parts, part), max(whole.last, part.last), part.last+1
		}
	}
	whole := &region{last: len(f.segments) - 1, entries: map[int]bool{}}
	gather(whole)
	f.eachJump(func(from, to int) {
		if to > from {
			part := whole.route(from, to)
			part.labelled = true
			part.enter(to)
		}
	})
	for index, segment := range f.segments[1:] {
		if segment.resumed {
			whole.enter(index + 1)
		}
	}
	return whole
}

// label names an open block or loop.
type label struct {
	*region
	repeats bool
}

type encoder struct {
	*function
	whole *region
	open  []label
	code  []byte
}

func (f *function) appendTo(code []byte) []byte {
	e := encoder{function: f, whole: f.structure(), code: code}
	e.region(e.whole)
	return append(e.code, opUnreachable, opEnd)
}

func (e *encoder) emit(code ...byte) { e.code = append(e.code, code...) }

func (e *encoder) begin(op byte, name label) {
	e.emit(op, noResult)
	e.open = append(e.open, name)
}

func (e *encoder) end() {
	e.emit(opEnd)
	e.open = e.open[:len(e.open)-1]
}

func (e *encoder) depthOf(name label) int { return len(e.open) - 1 - slices.Index(e.open, name) }

func (e *encoder) setPosition(position int) {
	e.code = append(appendConstant(e.code, position), opLocalSet, 0)
}

func (e *encoder) region(r *region) {
	if r.parts == nil {
		e.segment(r.first)
		return
	}
	if r.isLoop {
		e.begin(opLoop, label{r, true})
		defer e.end()
	}
	r.parts[0].labelled = len(r.entries) > 0
	for _, part := range slices.Backward(r.parts) {
		if part.labelled {
			e.begin(opBlock, label{region: part})
		}
	}
	if len(r.entries) > 0 {
		e.table(r)
	}
	for index, part := range r.parts {
		if index > 0 && len(part.entries) > 0 {
			e.setPosition(0)
		}
		if part.labelled {
			e.end()
		}
		e.region(part)
	}
}

// table sends a position to the part that holds it. Position 0, and any that is not an entry, is the region's start.
func (e *encoder) table(r *region) {
	var labels []int
	lowest := 0
	for position, segment := range e.segmentAt {
		if !r.entries[segment] {
			continue
		}
		if labels == nil && r.isLoop {
			lowest = position
		}
		// No position before this one is ever asked for but the region's start, so the rest may repeat, which packs well.
		depth := e.depthOf(label{region: r.partWith(segment)})
		for len(labels) <= position-lowest {
			if e.target(lowest+len(labels)) == r.first {
				labels = append(labels, 0)
			} else {
				labels = append(labels, depth)
			}
		}
	}
	if r.isLoop {
		e.emit(opLocalGet, 0, opIsZero, opBrIf, 0)
	}
	e.emit(opLocalGet, 0)
	if lowest > 0 {
		e.code = append(appendConstant(e.code, lowest), opSubtract)
	}
	e.code = appendNumber(append(e.code, opBrTable), len(labels))
	for _, depth := range labels {
		e.code = appendNumber(e.code, depth)
	}
	e.emit(0)
}

func (e *encoder) segment(index int) {
	for _, step := range e.segments[index].steps {
		switch step.kind {
		case plain:
			e.emit(step.code...)
		case unwindIf:
			e.emit(opIf, noResult, opConst, 1, opReturn, opEnd)
		case jump, jumpIf:
			e.jump(index, step)
		}
	}
}

func (e *encoder) jump(from int, step step) {
	to := e.target(step.position)
	part := e.whole.route(from, to)
	// Setting the position is harmless when the branch is then not taken: every way into a table sets it.
	if len(part.entries) > 0 && to == part.first {
		e.setPosition(0)
	} else if len(part.entries) > 0 {
		e.setPosition(slices.Index(e.segmentAt, to))
	}
	op := byte(opBr)
	if step.kind == jumpIf {
		op = opBrIf
	}
	e.code = appendNumber(append(e.code, op), step.depth+e.depthOf(label{part, to <= from}))
}
