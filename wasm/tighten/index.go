package main

import (
	"encoding/binary"
	"errors"
)

// lookupIndex is where runtime.findfunctab lies in memory. For each stretch of addresses it holds the number of the
// function at which a search starts. In wasm every function has the same span, so the index is megabytes of counting,
// which a few instructions can write as the module starts.
type lookupIndex struct{ start, stretches int }

const (
	stretchBytes = 20
	// A function spans 1<<16 addresses and a stretch 1<<12.
	stretchesShift = 4
)

// blank checks that counting gives the same index, and clears it.
func (index lookupIndex) blank(memory []byte) error {
	for stretch := range index.stretches {
		entry := memory[index.start+stretchBytes*stretch:][:stretchBytes]
		if int(binary.LittleEndian.Uint32(entry)) != stretch>>stretchesShift {
			return errors.New("this release of Go indexes its functions in a way that tighten does not know")
		}
		clear(entry)
	}
	return nil
}

// filler is the body of a function that writes the index.
func (index lookupIndex) filler() []byte {
	const store, notEqual, times, shift = 0x36, 0x47, 0x6c, 0x76
	code := []byte{1, 1, i32, opLoop, noResult}
	code = append(code, opLocalGet, 0, opConst, stretchBytes, times, opLocalGet, 0, opConst, stretchesShift, shift)
	code = appendNumber(append(code, store, 2), index.start)
	code = appendConstant(append(code, opLocalGet, 0, opConst, 1, opAdd, opLocalTee, 0), index.stretches)
	return append(code, notEqual, opBrIf, 0, opEnd, opEnd)
}
