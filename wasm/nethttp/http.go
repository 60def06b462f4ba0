// Package http stands in for net/http in the browser's build (site/build/engine.ts overlays it).
//
// The engine there is a handler that never opens a connection, yet importing net/http links TLS, X.509 and MIME
// and runs their initialisers. This holds the declarations that syumai/workers and engine/api use, with the same
// meaning. The toolchain's own status.go is kept beside it. Using anything else fails to compile.
package http

import (
	"context"
	"io"
	"net/url"
	"strings"
)

// Handler answers a request.
type Handler interface {
	ServeHTTP(ResponseWriter, *Request)
}

// DefaultServeMux is named by syumai/workers for a nil handler, which it is never given.
var DefaultServeMux Handler

// ResponseWriter takes a handler's reply.
type ResponseWriter interface {
	Header() Header
	Write([]byte) (int, error)
	WriteHeader(statusCode int)
}

// Flusher is a ResponseWriter that can send what it has so far.
type Flusher interface{ Flush() }

// Header holds values by name, whatever the name's case.
type Header map[string][]string

// Add appends a value.
func (h Header) Add(name, value string) {
	name = strings.ToLower(name)
	h[name] = append(h[name], value)
}

// Set replaces a name's values.
func (h Header) Set(name, value string) { h[strings.ToLower(name)] = []string{value} }

// Get returns a name's first value, or "".
func (h Header) Get(name string) string {
	if values := h[strings.ToLower(name)]; len(values) > 0 {
		return values[0]
	}
	return ""
}

// Request is what a handler is asked.
type Request struct {
	Method           string
	URL              *url.URL
	Header           Header
	Body             io.ReadCloser
	ContentLength    int64
	TransferEncoding []string
	Host, RemoteAddr string
	ctx              context.Context
}

// Context returns the request's context, which is never nil.
func (r *Request) Context() context.Context {
	if r.ctx == nil {
		return context.Background()
	}
	return r.ctx
}

// WithContext returns a shallow copy of the request with another context.
func (r *Request) WithContext(ctx context.Context) *Request {
	copied := *r
	copied.ctx = ctx
	return &copied
}

// Response is a reply that was received.
type Response struct {
	Status        string
	StatusCode    int
	Header        Header
	Body          io.ReadCloser
	ContentLength int64
}
