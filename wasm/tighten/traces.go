package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"maps"
	"slices"
)

// tableMark starts the runtime's table of functions (runtime.pcHeader), in the layout that Go has had since 1.20.
var tableMark = []byte{0xf1, 0xff, 0xff, 0xff, 0, 0, 1, 8}

// Indexes of words in runtime.pcHeader and in runtime.moduledata.
const (
	countWord, namesWord, valuesWord, recordsWord    = 1, 4, 7, 8
	recordBytesWord, indexWord, objectsWord, endWord = 14, 19, 40, 41
)

// Offsets in a function's record (runtime._func). It ends with the offsets of its tables, then those of its objects.
const (
	nameField        = 4
	stackField       = 16
	fileField        = 20
	lineField        = 24
	tableCountField  = 28
	unitField        = 32
	startLineField   = 36
	specialField     = 40
	objectCountField = 43
	tablesField      = 44
	noObject         = 0xffffffff
)

var (
	// Tables that say which call was inlined, and which arguments may be printed.
	traceTables = []int{2, 3}
	// Objects that describe inlined calls, arguments, and what a wrapper wraps.
	traceObjects = []int{3, 5, 6, 7}
)

// symbols is the runtime's table of functions in a program's memory.
type symbols struct {
	memory, original []byte
	count            int
	// Each is the address at which one kind of thing starts, in this order.
	names, values, records, objects int
	index                           lookupIndex
}

// dropTraceDetail blanks names, files, lines and inlined calls, which the runtime then treats as unknown.
// The command has the same engine with full stack traces.
func (s *symbols) dropTraceDetail() {
	clear(s.memory[s.names:s.records])
	needed := map[int]bool{}
	for index := range s.count {
		record := s.records + s.read(s.records+8*index+4)
		s.trimName(record)
		s.trimTables(record)
		s.trimObjects(record, needed)
	}
	starts := append(slices.Sorted(maps.Keys(needed)), s.index.start-s.objects)
	for index, start := range starts[:len(starts)-1] {
		if !needed[start] {
			clear(s.memory[s.objects+start : s.objects+starts[index+1]])
		}
	}
}

func findSymbols(memory []byte) (*symbols, error) {
	word := func(start, index int) int { return int(binary.LittleEndian.Uint64(memory[start+8*index:])) }
	if header := bytes.Index(memory, tableMark); header >= 0 {
		s := &symbols{memory: memory, original: slices.Clone(memory), count: word(header, countWord)}
		s.names, s.values, s.records = header+word(header, namesWord), header+word(header, valuesWord), header+word(header, recordsWord)
		addresses := binary.LittleEndian.AppendUint64(binary.LittleEndian.AppendUint64(nil, uint64(header)), uint64(s.names))
		if module := bytes.Index(memory, addresses); module >= 0 {
			s.objects, s.index.start = word(module, objectsWord), word(module, indexWord)
			s.index.stretches = (word(module, endWord) - s.index.start) / stretchBytes
			if padding := s.objects - s.records - word(module, recordBytesWord); padding >= 0 && padding < 64 && s.index.start > s.objects && s.index.stretches > 0 {
				return s, nil
			}
		}
	}
	return nil, errors.New("this release of Go lays out its table of functions in a way that tighten does not know")
}

func (s *symbols) read(at int) int { return int(binary.LittleEndian.Uint32(s.memory[at:])) }

func (s *symbols) write(at int, value uint32) { binary.LittleEndian.PutUint32(s.memory[at:], value) }

func (s *symbols) restore(from, to int) { copy(s.memory[from:to], s.original[from:]) }

// trimName keeps the names by which the runtime recognises functions: its own, reflect's and wrappers.
func (s *symbols) trimName(record int) {
	start := s.names + s.read(record+nameField)
	name, _, _ := bytes.Cut(s.original[start:], []byte{0})
	if s.memory[record+specialField] != 0 || bytes.HasPrefix(name, []byte("runtime.")) || bytes.HasPrefix(name, []byte("reflect.")) {
		s.restore(start, start+len(name))
	} else {
		s.write(record+nameField, 0)
	}
}

func (s *symbols) trimTables(record int) {
	for _, field := range []int{fileField, lineField, unitField, startLineField} {
		s.write(record+field, 0)
	}
	s.restoreTable(s.read(record + stackField))
	for index := range s.read(record + tableCountField) {
		if field := record + tablesField + 4*index; slices.Contains(traceTables, index) {
			s.write(field, 0)
		} else {
			s.restoreTable(s.read(field))
		}
	}
}

// restoreTable passes over pairs of a change in value and a change in position, up to a later change in value of zero.
func (s *symbols) restoreTable(offset int) {
	if offset == 0 {
		return
	}
	input := cursor{s.original, s.values + offset}
	input.number()
	for input.number(); input.number() != 0; {
		input.number()
	}
	s.restore(s.values+offset, input.at)
}

// trimObjects notes whether each object is needed. Functions share objects, so none can be blanked yet.
func (s *symbols) trimObjects(record int, needed map[int]bool) {
	first := record + tablesField + 4*s.read(record+tableCountField)
	for index := range int(s.memory[record+objectCountField]) {
		offset, forTraces := s.read(first+4*index), slices.Contains(traceObjects, index)
		if offset != noObject {
			needed[offset] = needed[offset] || !forTraces
		}
		if forTraces {
			s.write(first+4*index, noObject)
		}
	}
}
