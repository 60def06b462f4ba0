package vector

import "sync/atomic"

// A Stamp names the value of a constant, so that what was computed from it need not be computed again. 0 names nothing.
type Stamp uint64

var stamps atomic.Uint64

// Stamp returns the name of v's value, if it has one.
func (v *Vector) Stamp() Stamp { return v.stamp }

// Seal makes a vector of one entry a constant, and gives it a new stamp. That lasts until the next Resize.
//
//go:noinline
func (v *Vector) Seal() { v.Const, v.stamp = true, Stamp(stamps.Add(1)) }
