package eval

import (
	"hivelab/engine/function"
	"hivelab/engine/plan"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/engine/vector/distinct"
)

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func nullTest() function.Kernel {
	out, never := vector.New(types.Boolean), vector.Constant(types.BoolValue(false))
	return func(args []*vector.Vector, _ int) (*vector.Vector, error) {
		if !args[0].HasNulls() {
			return never, nil
		}
		out.Resize(args[0].Len())
		for i, null := range args[0].Nulls {
			out.Ints[i] = truth(null)
		}
		out.Const = args[0].Const
		return out, nil
	}
}

// constantSet indexes the members that are not NULL.
func constantSet(members []*plan.Expr) (set *distinct.Index, hasNull bool) {
	values := vector.New(members[0].Type)
	for _, member := range members {
		if member.Value.IsNull() {
			hasNull = true
		} else {
			values.Append(member.Value)
		}
	}
	set = new(distinct.Index)
	set.Add([]*vector.Vector{values}, vector.All(values.Len()))
	return set, hasNull
}

func membership(members []*plan.Expr) function.Kernel {
	set, hasNull := constantSet(members)
	out := vector.New(types.Boolean)
	return func(args []*vector.Vector, n int) (*vector.Vector, error) {
		ids := set.Find(args, vector.All(n))
		out.Resize(n)
		for k, id := range ids {
			out.Ints[k] = truth(id != distinct.Absent)
		}
		if hasNull || args[0].HasNulls() {
			nulls := out.NullFlags()
			for k, id := range ids {
				nulls[k] = id == distinct.Absent && (hasNull || args[0].IsNull(int32(k)))
			}
		}
		return out, nil
	}
}

func field(t types.Type, number int) function.Kernel {
	out := vector.New(t)
	return func(args []*vector.Vector, n int) (*vector.Vector, error) {
		out.Resize(n)
		for _, row := range vector.All(n) {
			out.Set(row, fieldOf(args[0].Value(row), t, number))
		}
		return out, nil
	}
}

func fieldOf(value types.Value, t types.Type, number int) types.Value {
	switch {
	case value.IsNull():
		return types.Null(t)
	case value.Type.Kind == types.KindStruct:
		return value.Items()[number]
	}
	fields := make([]types.Value, len(value.Items()))
	for i, item := range value.Items() {
		fields[i] = fieldOf(item, t.Elem(), number)
	}
	return types.NestedValue(t, fields)
}

func bucket(version, buckets int) function.Kernel {
	out := vector.New(types.Int)
	var hashes []int32
	return func(args []*vector.Vector, n int) (*vector.Vector, error) {
		hashes = sized(hashes, n)
		vector.BucketHashes(version, args, vector.All(n), hashes)
		out.Resize(n)
		for k, hash := range hashes {
			out.Ints[k] = int64(types.Bucket(hash, buckets))
		}
		return out, nil
	}
}
