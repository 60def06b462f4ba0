//go:build js && wasm

// Command codecs is the second wasm module, which the engine loads when it first needs Parquet or
// a rarer codec. It answers one request at a time and keeps nothing.
package main

import (
	"syscall/js"
	_ "time/tzdata" // Hive records the writer's time zone in Parquet files

	"hivelab/engine/serde/heavy/server"
)

func main() {
	js.Global().Call("hivelabCodecsReady", js.FuncOf(func(_ js.Value, args []js.Value) any {
		request := make([]byte, args[0].Length())
		js.CopyBytesToGo(request, args[0])
		reply := server.Serve(request)
		array := js.Global().Get("Uint8Array").New(len(reply))
		js.CopyBytesToJS(array, reply)
		return array
	}))
	select {}
}
