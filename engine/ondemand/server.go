package ondemand

import (
	"context"
	"fmt"
	"iter"

	"hivelab/engine/budget"
)

// Server is the second module's end of Remote. A call into a wasm module cannot be interrupted, so requests run in a
// coroutine that pauses about every 50 ms. The engine then resumes it, or abandons it by asking for something else.
type Server struct {
	next func() (encoder, bool)
	// name is that of a request that has not been started, and request is the rest of it.
	name    string
	request decoder
	reply   encoder
}

// Answer keeps the request. Its reply is valid until the next one.
func (s *Server) Answer(request []byte) []byte {
	if s.next == nil {
		s.next, _ = iter.Pull(s.serve) // one for all requests, as a new stack would have to grow each time
	}
	s.request = request
	s.request.read(&s.name)
	reply, _ := s.next()
	return reply
}

func (s *Server) serve(send func(encoder) bool) {
	for {
		name, request := s.name, s.request
		s.name, s.request = "", nil
		s.run(name, request, send)
		if s.name == "" {
			send(s.reply)
		}
	}
}

func (s *Server) run(name string, encoded decoder, send func(encoder) bool) {
	service, known := handlers[name]
	if !known {
		s.reply.reset(&outcome{Failure: failureOf(fmt.Errorf("This build of hivelab lacks the service %q.", name))})
		return
	}
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	var last budget.Progress
	ctx = budget.Watch(ctx, func(now budget.Progress) {
		since := budget.Progress{Rows: now.Rows - last.Rows, Bytes: now.Bytes - last.Bytes, TotalBytes: now.TotalBytes - last.TotalBytes}
		last = now
		if s.name == "" {
			var paused encoder
			paused.reset(&outcome{Paused: &since})
			send(paused)
		}
		if s.name != "" {
			cancel()
		}
	})
	err := budget.Interruptibly(ctx, func() error {
		request, reply := service.newRequest(), service.newReply()
		encoded.read(request)
		err := callLinked(ctx, name, request, reply)
		if err == nil {
			s.reply.reset(&outcome{}, reply)
		}
		return err
	})
	if err != nil {
		s.reply.reset(&outcome{Failure: failureOf(err)})
	}
}
