package main

import (
	"encoding/binary"
	"fmt"
)

// cursor reads wasm's binary format. Its input is the linker's output, so running off the end is a panic.
type cursor struct {
	bytes []byte
	at    int
}

func (c *cursor) done() bool { return c.at == len(c.bytes) }

func (c *cursor) byte() byte {
	c.at++
	return c.bytes[c.at-1]
}

// number reads LEB128. A negative number is passed over correctly, but its value means nothing.
func (c *cursor) number() int {
	value := 0
	for shift := 0; ; shift += 7 {
		next := c.byte()
		value |= int(next&0x7f) << shift
		if next < 0x80 {
			return value
		}
	}
}

func (c *cursor) sized() []byte {
	length := c.number()
	c.at += length
	return c.bytes[c.at-length : c.at]
}

func appendNumber(to []byte, value int) []byte { return binary.AppendUvarint(to, uint64(value)) }

func appendSized(to, content []byte) []byte {
	return append(appendNumber(to, len(content)), content...)
}

// appendConstant writes i32.const for a value that is not negative.
func appendConstant(to []byte, value int) []byte {
	to = append(to, opConst)
	for ; value >= 0x40; value >>= 7 {
		to = append(to, byte(value)|0x80)
	}
	return append(to, byte(value))
}

const (
	opUnreachable  = 0x00
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opLocalTee     = 0x22
	opGlobalGet    = 0x23
	opGlobalSet    = 0x24
	opStore64      = 0x37
	opConst        = 0x41
	opConst64      = 0x42
	opConstDouble  = 0x44
	opIsZero       = 0x45
	opAdd          = 0x6a
	opSubtract     = 0x6b
	opOr           = 0x72
	opAdd64        = 0x7c
	opRotate64     = 0x8a
	opWrap         = 0xa7
	opExtend       = 0xad

	i64      = 0x7e
	i32      = 0x7f
	funcType = 0x60
	// noResult is the type of a block that leaves nothing on the stack.
	noResult = 0x40
)

type instruction struct {
	op byte
	// operand is the first immediate, if there is one.
	operand int
	bytes   []byte
}

func (c *cursor) instruction() instruction {
	start := c.at
	next := instruction{op: c.byte()}
	switch op := next.op; {
	case op >= opBlock && op <= opIf, op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= opGlobalSet,
		op >= 0x3f && op <= 0x42: // locals, globals, the memory's size, and whole constants
		next.operand = c.number()
	case op == opCallIndirect, isLoad(op), isStore(op):
		c.number()
		c.number()
	case op == opBrTable:
		for range c.number() + 1 {
			c.number()
		}
	case op == 0x43: // f32.const
		c.at += 4
	case op == opConstDouble:
		c.at += 8
	case op == 0xfc:
		c.extended()
	case op > 0xc4, op >= 0x06 && op <= 0x0a, op >= 0x12 && op <= 0x19, op >= 0x1c && op <= 0x27:
		panic(fmt.Sprintf("this release of Go uses instruction %#x, which tighten does not know", op))
	}
	next.bytes = c.bytes[start:c.at]
	return next
}

func (c *cursor) extended() {
	switch op := c.number(); {
	case op <= 7: // saturating conversions
	case op == 10: // memory.copy
		c.at += 2
	case op == 11: // memory.fill
		c.at++
	default:
		panic(fmt.Sprintf("this release of Go uses instruction 0xfc %d, which tighten does not know", op))
	}
}
