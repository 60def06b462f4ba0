//go:build !js

package offload

import "hivelab/engine/transfer/offload/server"

func init() { linked = server.Handle }
