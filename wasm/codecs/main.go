//go:build js && wasm

// Command codecs is the second wasm module, which the engine loads when it first needs Parquet, a rarer
// codec, the importer or a zip archive. It answers one request at a time.
package main

import (
	"context"
	"syscall/js"
	_ "time/tzdata" // Hive records the writer's time zone in Parquet files

	"hivelab/engine/serde/heavy"
	"hivelab/engine/serde/heavy/server"
	"hivelab/engine/serde/heavy/wire"
	"hivelab/wasm/collector"
	"hivelab/wasm/ferry"
)

func main() {
	collector.Pace()
	heavy.Remote = func(ctx context.Context, request []byte) ([]byte, error) {
		return answer(ctx, request).Marshal(nil), nil
	}
	var reply []byte
	js.Global().Call("hivelabCodecsReady", js.FuncOf(func(_ js.Value, args []js.Value) any {
		reply = answer(context.Background(), ferry.Take(args[0])).Marshal(reply)
		return ferry.Lend(reply)
	}))
	select {}
}

func answer(ctx context.Context, encoded []byte) *wire.Message {
	request := wire.Unmarshal(encoded)
	if request.Op >= wire.Resume {
		return advance(request)
	}
	return server.ReplyOf(server.Handle(ctx, request))
}
