package main

import (
	"bytes"
	"slices"
)

// Go compiles every function to one shape, so that a goroutine can be resumed in the middle of it:
//
//	block                  ; left to unwind the stack, if the function makes calls
//	  loop                 ; if it has jumps
//	    block block block
//	      br_table (local 0)
//	    end segment 0
//	    end segment 1
//	    end segment 2
//	  end
//	  unreachable
//	end
//	i32.const 1
//
// Local 0 is a position in the function. A jump sets it and goes round the loop.
type function struct {
	segments []segment
	// segmentAt is the table: the segment for each position.
	segmentAt []int
}

type segment struct {
	steps []step
	// resumed means that the function may be entered here.
	resumed bool
}

type stepKind int

const (
	plain stepKind = iota
	jump
	jumpIf
	unwindIf
)

type step struct {
	kind stepKind
	code []byte // of a plain step
	// position is where a jump goes, and depth is how many of the segment's own blocks it is in.
	position, depth int
}

// runtimeFunctions holds indexes of functions.
type runtimeFunctions struct {
	deferReturn, sigpanic, copy, fill int
	// stubs is by callee.
	stubs map[int]int
}

// copyStackPointer is global.get 0, local.set 1.
var copyStackPointer = []byte{opGlobalGet, 0, opLocalSet, 1}

func rewriteFunction(body []byte, known runtimeFunctions) []byte {
	input := cursor{bytes: body}
	for range input.number() { // locals
		input.number()
		input.byte()
	}
	if bytes.HasPrefix(body[input.at:], copyStackPointer) {
		input.at += len(copyStackPointer)
	}
	output := slices.Clone(body[:input.at])
	var code []instruction
	for !input.done() {
		code = append(code, input.instruction())
	}
	code = shorten(code, known)
	if parsed := parseFunction(code, known); parsed != nil {
		return parsed.appendTo(output)
	}
	for _, each := range code {
		output = append(output, each.bytes...)
	}
	return output
}

// parseFunction returns nil for a function of another shape, which only hand-written ones have.
func parseFunction(code []instruction, known runtimeFunctions) *function {
	parsed := &function{}
	opened := slices.IndexFunc(code, func(each instruction) bool { return each.op != opBlock && each.op != opLoop })
	if !begins(code[opened:], opLocalGet, opBrTable, opEnd) || code[opened].operand != 0 {
		return nil
	}
	table := cursor{code[opened+1].bytes, 1}
	for range table.number() + 1 {
		parsed.segmentAt = append(parsed.segmentAt, table.number())
	}
	hasLoop := slices.ContainsFunc(code[:opened], func(each instruction) bool { return each.op == opLoop })
	if !parsed.split(code[opened+3:], hasLoop) {
		return nil
	}
	// A recovered panic resumes just before this call, at a position that only the runtime's tables hold.
	defers := slices.ContainsFunc(code, func(each instruction) bool { return each.op == opCall && each.operand == known.deferReturn })
	for index := range parsed.segments {
		parsed.segments[index].resumed = index == 0 || defers || parsed.segments[index-1].endsInCall()
	}
	return parsed
}

// split cuts the code after the table into segments, and recognises the branches that leave them.
func (f *function) split(code []instruction, hasLoop bool) bool {
	f.segments = make([]segment, f.segmentAt[len(f.segmentAt)-1]+1)
	for index := range f.segments {
		var steps []step
		for depth := 0; depth > 0 || code[0].op != opEnd; {
			// The labels of the blocks that are still open come first, then the loop's, then the one for unwinding.
			loopLabel := depth + len(f.segments) - 1 - index
			unwindLabel := loopLabel
			if hasLoop {
				unwindLabel++
			}
			jumps := func(code []instruction, label int) bool {
				return hasLoop && begins(code, opConst, opLocalSet, opBr) && code[1].operand == 0 && code[2].operand == label
			}
			next, length := step{code: code[0].bytes}, 1
			switch first := code[0]; {
			case first.op == opIf && jumps(code[1:], loopLabel+1) && code[4].op == opEnd:
				next, length = step{kind: jumpIf, position: code[1].operand, depth: depth}, 5
			case jumps(code, loopLabel):
				next, length = step{kind: jump, position: code[0].operand, depth: depth}, 3
			case first.op == opBrIf && first.operand == unwindLabel:
				next = step{kind: unwindIf, depth: depth}
			case first.op == opBrTable, (first.op == opBr || first.op == opBrIf) && first.operand >= depth:
				return false
			case first.op >= opBlock && first.op <= opIf:
				depth++
			case first.op == opEnd:
				depth--
			}
			steps, code = append(steps, next), code[length:]
		}
		f.segments[index].steps, code = steps, code[1:]
	}
	return true
}

func (s segment) endsInCall() bool {
	return len(s.steps) > 0 && s.steps[len(s.steps)-1].kind == unwindIf
}

func (f *function) target(position int) int { return f.segmentAt[min(position, len(f.segmentAt)-1)] }

func begins(code []instruction, ops ...byte) bool {
	return len(code) >= len(ops) && slices.EqualFunc(code[:len(ops)], ops, func(each instruction, op byte) bool { return each.op == op })
}
