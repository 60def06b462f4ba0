// Package api serves sessions as JSON over HTTP: POST /<operation>?lab=<id>.
// The TypeScript types of every request and reply are in site/src/protocol.
package api

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"sync"
)

// An operation answers one request with a value to send as JSON, or with a streamedReply.
type operation func(*call) (any, error)

// streamedReply writes a large download piece by piece, so that it is never held twice.
type streamedReply func(io.Writer) error

// empty is the reply of an operation with nothing to say.
type empty struct{}

var operations = map[string]operation{}

// register adds an operation. Each topic's file registers its own.
func register(name string, answer operation) { operations[name] = answer }

// call is one request.
type call struct {
	ctx     context.Context
	request *http.Request
	server  *server
	lab     *lab // nil for "open"
}

// decode reads the request's JSON. An empty body leaves input as it is.
func (c *call) decode(input any) error {
	if c.request.Body == nil {
		return nil
	}
	if err := json.NewDecoder(c.request.Body).Decode(input); err != nil && !errors.Is(err, io.EOF) {
		return fmt.Errorf("The request is not valid: %w.", err)
	}
	return nil
}

type server struct {
	mutex  sync.Mutex // a long statement gives way to the event loop, which may start another request
	labs   map[string]*lab
	opened int
}

// NewHandler returns an engine with no labs.
func NewHandler() http.Handler {
	return &server{labs: map[string]*lab{}}
}

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()

	name := strings.TrimPrefix(r.URL.Path, "/")
	answer, known := operations[name]
	if !known {
		refuse(w, http.StatusNotFound, fmt.Errorf("The engine has no operation called %q.", name))
		return
	}
	request := &call{ctx: r.Context(), request: r, server: s, lab: s.labs[r.URL.Query().Get("lab")]}
	if request.lab == nil && name != "open" {
		refuse(w, http.StatusNotFound, errors.New("This lab is closed."))
		return
	}
	output, err := answer(request)
	if err != nil {
		refuse(w, http.StatusBadRequest, err)
		return
	}
	reply(w, http.StatusOK, output)
}

func refuse(w http.ResponseWriter, status int, err error) {
	reply(w, status, struct {
		Message string `json:"message"`
	}{err.Error()})
}

func reply(w http.ResponseWriter, status int, output any) {
	if stream, is := output.(streamedReply); is {
		w.Header().Set("Content-Type", "application/octet-stream")
		if err := stream(w); err != nil {
			refuse(w, http.StatusBadRequest, err)
		}
		return
	}
	body, err := json.Marshal(output)
	if err != nil {
		refuse(w, http.StatusInternalServerError, err)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(body) // a client that has gone needs no reply
}
