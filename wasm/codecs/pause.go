//go:build js && wasm

package main

import (
	"context"
	"iter"

	"hivelab/engine/budget"
	codecs "hivelab/engine/serde/heavy/server"
	"hivelab/engine/serde/heavy/wire"
	"hivelab/engine/transfer/offload/server"
)

// The request that is under way. A call into this module cannot be interrupted, so long work runs as a
// coroutine that replies Paused about every 50 ms. The engine then resumes it, or abandons it by asking for something else.
var (
	resume  func() (*wire.Message, bool)
	abandon = func() {}
)

func advance(request *wire.Message) *wire.Message {
	if request.Op != wire.Resume {
		abandon()
		resume, abandon = iter.Pull(func(reply func(*wire.Message) bool) {
			ctx, cancel := context.WithCancel(context.Background())
			defer cancel()
			var last budget.Progress
			watched := budget.Watch(ctx, func(now budget.Progress) {
				since := []int64{now.Rows - last.Rows, now.Bytes - last.Bytes, now.TotalBytes - last.TotalBytes}
				if last = now; !reply(&wire.Message{Op: wire.Paused, Numbers: since}) {
					cancel()
				}
			})
			reply(codecs.ReplyOf(server.Handle(watched, request)))
		})
	}
	reply, _ := resume()
	return reply
}
