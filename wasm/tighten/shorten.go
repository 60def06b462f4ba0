package main

import (
	"cmp"
	"slices"
)

// A browser must read all the code before it runs any, so Go's two longest habits are put in fewer bytes.

// neverReturning lists the runtime's most called functions that leave only by unwinding the stack.
var neverReturning = []string{
	"sigpanic", "morestack", "morestack_noctxt", "gopanic", "throw", "panicrangestate",
	"goPanicIndex", "goPanicSliceB", "goPanicSliceAcap", "goPanicSliceAlen",
}

// takesAddress is the type of a stub: it takes the return address, and answers as any Go function does.
var takesAddress = []byte{funcType, 1, i64, 1, i32}

// stubOf is the body of a function that pushes a return address and calls another.
func stubOf(callee int) []byte {
	const noLocals = 0
	code := []byte{noLocals, opGlobalGet, 0, opConst, 8, opSubtract, opGlobalSet, 0, opGlobalGet, 0, opLocalGet, 0, opStore64, 3, 0}
	return append(appendNumber(append(code, opConst, 0, opCall), callee), opEnd)
}

// goCall is how Go calls a function: it pushes the return address, calls, and sees whether to unwind.
var goCall = []byte{
	opLocalGet, opConst, opSubtract, opLocalTee, opGlobalSet, opLocalGet, opConst64, opStore64,
	opConst, opCall, opGlobalGet, opLocalSet, opBrIf,
}

const addressInCall, calleeInCall = 6, 9

func shorten(code []instruction, known runtimeFunctions) (short []instruction) {
	// All of a function's nil checks get one return address, so that their bytes repeat. The runtime uses it only for
	// the frame's size, which is the same throughout, and for the line.
	var nilAddress *instruction
	for len(code) > 0 {
		switch {
		case begins(code, goCall...) && known.stubs[code[calleeInCall].operand] > 0:
			address, callee := &code[addressInCall], code[calleeInCall].operand
			if callee == known.sigpanic {
				nilAddress = cmp.Or(nilAddress, address)
				address = nilAddress
			}
			short = append(short, *address, callOf(known.stubs[callee]), instruction{op: opReturn, bytes: []byte{opReturn}})
			code = code[len(goCall):]
		case begins(code, opExtend, opConst64, opAdd64, opWrap) && foldOffset(code[1], code[4:]):
			code = code[4:]
		default:
			short, code = append(short, withShortMove(code[0], known)), code[1:]
		}
	}
	return short
}

func callOf(function int) instruction {
	return instruction{opCall, function, appendNumber([]byte{opCall}, function)}
}

// foldOffset adds a constant to the offset of the load or store that takes the address on top of the stack.
// It gives up at any instruction that does more than compute the value to store.
func foldOffset(constant instruction, code []instruction) bool {
	if negative := constant.bytes[len(constant.bytes)-1]&0x40 != 0; negative {
		return false
	}
	above := 0
	for at, each := range code {
		switch op := each.op; {
		case isLoad(op) && above == 0, isStore(op) && above == 1:
			input := cursor{each.bytes, 2} // past the alignment
			code[at].bytes = appendNumber(slices.Clone(each.bytes[:2]), input.number()+constant.operand)
			return true
		case op == opLocalGet, op == opGlobalGet, op >= opConst && op <= opConstDouble:
			above++
		case (isLoad(op) || op == opWrap || op == opExtend) && above > 0:
		case op >= opAdd64 && op <= opRotate64 && above > 1: // arithmetic on two i64
			above--
		default:
			return false
		}
	}
	return false
}

func isLoad(op byte) bool  { return op >= 0x28 && op <= 0x35 }
func isStore(op byte) bool { return op >= 0x36 && op <= 0x3e }
