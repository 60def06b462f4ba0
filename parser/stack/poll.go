package stack

const pollsPerInterrupt = 512

// Interrupt is called now and then by Poll, and may panic to end the work. It is set only where there is one thread.
var Interrupt func()

var polls int

// Poll belongs in long loops that have no context to ask, such as the scanner's. Guard calls it too.
func Poll() {
	if Interrupt == nil {
		return
	}
	polls++
	if polls%pollsPerInterrupt == 0 {
		Interrupt()
	}
}

// longStretch is how many bytes or rows a tight loop handles in well under a millisecond.
const longStretch = 1 << 16

// PollAt is Poll for a loop whose turns are too short to count one by one.
func PollAt(turn int) {
	if turn&(longStretch-1) == longStretch-1 {
		PollIfLong(longStretch)
	}
}

// PollIfLong belongs between passes over this many bytes or rows, such as copies, which cannot poll as they go.
//
//go:noinline
func PollIfLong(length int) {
	if length >= longStretch && Interrupt != nil {
		Interrupt()
	}
}

// InPieces makes a pass over many rows in stretches, and polls between them, for a loop too hot to poll as it goes.
//
//go:noinline
func InPieces(length int, pass func(from, to int)) {
	for from := 0; from < length; from += longStretch {
		PollIfLong(from)
		pass(from, min(from+longStretch, length))
	}
}

// HoldInterrupts lets work that must not be left half done run to its end. It returns the function to call then.
func HoldInterrupts() (release func()) {
	held := Interrupt
	if held == nil {
		return func() {}
	}
	Interrupt = nil
	return func() { Interrupt = held }
}
