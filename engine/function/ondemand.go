package function

import (
	"hivelab/engine/budget"
	"hivelab/engine/ondemand"
	"hivelab/engine/types"
	"hivelab/engine/vector"
	"hivelab/parser/stack"
)

// rareKernel is made by onDemand or bindOnDemand. In the first module they drop the function, and so does the linker.
type rareKernel struct {
	isSet bool
	each  func(r *row)
	bind  func(c *Call)
}

type batchRequest struct {
	Name  string
	Rules *types.Rules
	Args  []Arg
	// Vectors has Rows entries in each, or one for a constant.
	Vectors []*vector.Vector
	Rows    int
}

type batchReply struct {
	Values *vector.Vector
	// TooLarge is the message of a LargeBatchError.
	TooLarge string
}

const batchService ondemand.Service[batchRequest, batchReply] = "function.batch"

func (c *Call) bindRare() {
	switch rare := c.builtin.rare; {
	case ondemand.Remote != nil:
		c.sendBatches()
	case rare.each != nil:
		c.eachRow(rare.each)
	default:
		rare.bind(c)
	}
}

func (c *Call) sendBatches() {
	c.fill = func(out *vector.Vector, args []*vector.Vector, n int) error {
		request := batchRequest{Name: c.Name, Rules: c.rules, Args: c.args, Rows: n}
		for _, arg := range args {
			rows := vector.All(n)
			if arg.Const {
				rows = rows[:1]
			}
			own := vector.New(arg.Type) // an argument may be a few strings of a large block
			own.AppendRows(arg, rows)
			stack.PollIfLong(len(own.Data))
			request.Vectors = append(request.Vectors, own)
		}
		reply, err := batchService.Call(c.env.Pacer.Context(), request)
		if reply.TooLarge != "" {
			err = LargeBatchError{&budget.Refusal{Message: reply.TooLarge}}
		}
		if err != nil {
			return err
		}
		out.Gather(reply.Values, vector.All(n))
		r := row{Call: c, out: out, paid: max(freeBytes, c.paid[out])}
		r.pay(reply.Values.Size())
		return r.err
	}
}
