// Package heavy is the door to the codecs that are too large for the first download: Parquet,
// Zstandard and legacy character sets. Natively they are linked in. In the browser they live in a
// second wasm module, which keeps no state between calls.
package heavy

import "context"

// Remote sends one request to the second module, which it may first have to download. The wasm
// build sets it at start-up.
var Remote func(ctx context.Context, request []byte) ([]byte, error)
