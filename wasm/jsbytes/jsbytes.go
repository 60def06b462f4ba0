//go:build js && wasm

// Package jsbytes carries bytes between Go and JavaScript, for both wasm modules.
package jsbytes

import "syscall/js"

// sharedBytes holds a full stripe, which ends a little past 64 MB. The browser commits only the pages that are used.
const sharedBytes = 72 << 20

var (
	uint8Array = js.Global().Get("Uint8Array")
	shared     js.Value
)

// Give returns a new Uint8Array.
func Give(bytes []byte) js.Value {
	array := uint8Array.New(len(bytes))
	js.CopyBytesToJS(array, bytes)
	return array
}

// Lend is Give for an array that is read before the next Lend. Fresh memory costs several times more than the copy.
func Lend(bytes []byte) js.Value {
	if len(bytes) > sharedBytes {
		return Give(bytes)
	}
	if shared.IsUndefined() {
		shared = uint8Array.New(sharedBytes)
	}
	return shared.Call("subarray", 0, js.CopyBytesToJS(shared, bytes))
}

// Take copies a Uint8Array.
func Take(array js.Value) []byte {
	bytes := make([]byte, array.Length())
	js.CopyBytesToGo(bytes, array)
	return bytes
}
