//go:build !js

package heavy

import "hivelab/engine/serde/heavy/server"

func init() { linked = server.Handle }
