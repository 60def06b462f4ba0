package snapmap

import "cmp"

// node belongs to a weight-balanced tree, whose subtree sizes also answer At and Index.
type node[K cmp.Ordered, V any] struct {
	key         K
	value       V
	left, right *node[K, V]
	size        int
	owner       *Owner
}

// The only whole-number parameters that keep the tree balanced (Hirai and Yamamoto, 2011).
const (
	maxImbalance   = 3
	doubleRotation = 2
)

func (n *node[K, V]) len() int {
	if n == nil {
		return 0
	}
	return n.size
}

func (n *node[K, V]) weight() int { return n.len() + 1 }

func (n *node[K, V]) editable(owner *Owner) *node[K, V] {
	if owner != nil && n.owner == owner {
		return n
	}
	clone := *n
	clone.owner = owner
	return &clone
}

func (n *node[K, V]) link(left, right *node[K, V]) *node[K, V] {
	n.left, n.right, n.size = left, right, left.len()+right.len()+1
	return n
}

// balance needs n to be editable.
func (n *node[K, V]) balance(owner *Owner) *node[K, V] {
	left, right := n.left, n.right
	switch {
	case right.weight() > maxImbalance*left.weight():
		right = right.editable(owner)
		if right.left.weight() < doubleRotation*right.right.weight() {
			return right.link(n.link(left, right.left), right.right)
		}
		top := right.left.editable(owner)
		return top.link(n.link(left, top.left), right.link(top.right, right.right))
	case left.weight() > maxImbalance*right.weight():
		left = left.editable(owner)
		if left.right.weight() < doubleRotation*left.left.weight() {
			return left.link(left.left, n.link(left.right, right))
		}
		top := left.right.editable(owner)
		return top.link(left.link(left.left, top.left), n.link(top.right, right))
	}
	return n.link(left, right)
}

func (n *node[K, V]) set(owner *Owner, key K, value V) *node[K, V] {
	if n == nil {
		return &node[K, V]{key: key, value: value, size: 1, owner: owner}
	}
	n = n.editable(owner)
	switch order := cmp.Compare(key, n.key); {
	case order < 0:
		n.left = n.left.set(owner, key, value)
	case order > 0:
		n.right = n.right.set(owner, key, value)
	default:
		n.value = value
	}
	return n.balance(owner)
}

// delete needs key to be present.
func (n *node[K, V]) delete(owner *Owner, key K) *node[K, V] {
	order := cmp.Compare(key, n.key)
	if order == 0 && n.left == nil {
		return n.right
	}
	if order == 0 && n.right == nil {
		return n.left
	}
	n = n.editable(owner)
	switch {
	case order < 0:
		n.left = n.left.delete(owner, key)
	case order > 0:
		n.right = n.right.delete(owner, key)
	default:
		n.key, n.value = Map[K, V]{n.right}.At(0)
		n.right = n.right.delete(owner, n.key)
	}
	return n.balance(owner)
}

func (n *node[K, V]) walk(skip int, yield func(K, V) bool) bool {
	if n == nil || skip >= n.size {
		return true
	}
	before := n.left.len()
	return n.left.walk(skip, yield) &&
		(skip > before || yield(n.key, n.value)) &&
		n.right.walk(skip-before-1, yield)
}
