package vector

import (
	"encoding/binary"

	"hivelab/engine/types"
)

// BucketHashes sets out[k] to types.BucketHash of the columns at rows[k].
func BucketHashes(version int, columns []*Vector, rows []int32, out []int32) {
	out = out[:len(rows)]
	clear(out)
	for _, v := range columns {
		kind, class := v.Type.Kind, v.Type.Class()
		if class == types.Ints && !v.HasNulls() {
			types.HashInts(version, kind, v.Ints, v.Mask(), rows, out)
			continue
		}
		for k, row := range rows {
			var hash int32
			switch {
			case v.IsNull(row):
			case class == types.Ints:
				hash = types.HashInt(version, kind, v.Int(row))
			case class == types.Bytes:
				hash = types.HashText(version, kind, v.Text(row))
			default:
				hash = types.BucketHash(version, v.Peek(row))
			}
			out[k] = 31*out[k] + hash
		}
	}
}

// Hash mixes rows[k] into hashes[k], for hash tables. Rows that are Equal hash alike.
func (v *Vector) Hash(hashes []uint64, rows []int32) {
	class := v.Type.Class()
	var key []byte
	for k, row := range rows {
		switch {
		case v.IsNull(row):
			hashes[k] = mix(hashes[k], 0x5bd1e995)
		case class == types.Ints:
			hashes[k] = mix(hashes[k], uint64(v.Int(row)))
		case class == types.Bytes:
			hashes[k] = mixBytes(hashes[k], v.Bytes(row))
		case class == types.Floats:
			hashes[k] = mix(hashes[k], orderedFloat(v.Float(row)))
		case class == types.Wides:
			hashes[k] = mix(mix(hashes[k], uint64(v.Wide(row).Hi)), v.Wide(row).Lo)
		default:
			key = AppendValueKey(key[:0], v.Peek(row))
			hashes[k] = mixBytes(hashes[k], key)
		}
	}
}

func mix(hash, word uint64) uint64 {
	hash ^= word
	hash = (hash ^ hash>>32) * 0x9e3779b97f4a7c15
	return hash ^ hash>>29
}

func mixBytes(hash uint64, b []byte) uint64 {
	for ; len(b) >= 8; b = b[8:] {
		hash = mix(hash, binary.LittleEndian.Uint64(b))
	}
	tail := uint64(1)
	for _, c := range b {
		tail = tail<<8 | uint64(c)
	}
	return mix(hash, tail)
}
