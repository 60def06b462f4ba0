//go:build !firstmodule

package parquet

import (
	"context"

	"hivelab/engine/vector"
)

func init() {
	describeService.Serve(func(_ context.Context, r describeRequest) (*description, error) { return describe(r.Footer, r.Offset) })
	readService.Serve(func(_ context.Context, r readRequest) ([]*vector.Vector, error) {
		return readGroup(r.Group, r.Columns, r.Chunks)
	})
	writeService.Serve(func(ctx context.Context, r writeRequest) (group writtenGroup, err error) {
		group.Data, group.Metadata, err = writeGroup(ctx, r.Columns, r.Vectors, r.Codec, r.Offset)
		return group, err
	})
	finishService.Serve(func(_ context.Context, r finishRequest) ([]byte, error) { return joinFooter(r.Columns, r.Groups) })
}
