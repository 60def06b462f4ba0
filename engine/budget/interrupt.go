package budget

import (
	"context"

	"hivelab/parser/stack"
)

type interruption struct{ error }

// Interruptibly lets a cancel end work at any stack.Poll, so that parsing and planning need no context. The work must
// change nothing that outlives it. Without a Yield there may be other threads, and only Tick and a lack of memory end it.
func Interruptibly(ctx context.Context, work func() error) (err error) {
	if Yield != nil {
		defer func(outer func()) { stack.Interrupt = outer }(stack.Interrupt)
		stack.Interrupt = func() {
			if err := Tick(ctx); err != nil {
				panic(interruption{err})
			}
		}
	}
	defer func() {
		fault := recover()
		if stopped, is := fault.(interruption); is {
			err = stopped.error
		} else if fault != nil {
			panic(fault)
		}
	}()
	return work()
}

// MustGrow is Grow for interruptible work, which it ends if there is no room.
func (a *Account) MustGrow(bytes int64) { Must(a.Grow(bytes)) }

// Must ends interruptible work with an error, if there is one.
func Must(err error) {
	if err != nil {
		panic(interruption{err})
	}
}

// MustFit ends interruptible work that is about to make a large allocation for which there is no room. It is for a buffer
// that doubles, whose owner pays for it only afterwards.
func MustFit(bytes int64) {
	const large = 32 << 20
	if bytes < large {
		return
	}
	var trial Account
	trial.MustGrow(bytes)
	trial.Close()
}
