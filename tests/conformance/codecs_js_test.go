package conformance

import (
	"context"

	"hivelab/engine/serde/heavy"
	"hivelab/engine/serde/heavy/server"
	"hivelab/engine/serde/heavy/wire"
)

// A browser has Parquet in a second module. Here the same messages go to a copy in this one.
func init() {
	heavy.Remote = func(ctx context.Context, request []byte) ([]byte, error) {
		return server.ReplyOf(server.Handle(ctx, wire.Unmarshal(request))).Marshal(nil), nil
	}
}
