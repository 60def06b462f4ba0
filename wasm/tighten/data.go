package main

import "bytes"

// readData returns the program's memory as it starts.
func readData(content []byte) []byte {
	var memory []byte
	input := cursor{bytes: content}
	for range input.number() {
		input.at += 2 // memory 0, i32.const
		address := input.number()
		input.at++ // end
		segment := input.sized()
		memory = append(memory, make([]byte, max(0, address+len(segment)-len(memory)))...)
		copy(memory[address:], segment)
	}
	return memory
}

// writeData cuts the memory only at long runs of zeros. Go cuts at nearly all, which costs more once it is gzipped.
func writeData(memory []byte) []byte {
	gap := make([]byte, 256)
	var segments []byte
	count := 0
	for rest := bytes.TrimLeft(memory, "\x00"); len(rest) > 0; count++ {
		segment, after, _ := bytes.Cut(rest, gap)
		segments = appendConstant(append(segments, 0), len(memory)-len(rest))
		segments = appendSized(append(segments, opEnd), segment)
		rest = bytes.TrimLeft(after, "\x00")
	}
	return append(appendNumber(nil, count), segments...)
}
