package snapmap

import (
	"cmp"
	"iter"
)

// Change is a key that was added (not InOld), removed (not InNew) or given another value.
type Change[K cmp.Ordered, V any] struct {
	Key          K
	Old, New     V
	InOld, InNew bool
}

// Diff yields the differences between two maps in key order, never entering a subtree they share.
func Diff[K cmp.Ordered, V comparable](before, after Map[K, V]) iter.Seq[Change[K, V]] {
	return DiffFunc(before, after, func(a, b V) bool { return a == b })
}

// DiffFunc is Diff for values that need their own equality.
func DiffFunc[K cmp.Ordered, V any](before, after Map[K, V], equal func(a, b V) bool) iter.Seq[Change[K, V]] {
	return func(yield func(Change[K, V]) bool) {
		a, b := cursor[K, V]{subtree: before.root}, cursor[K, V]{subtree: after.root}
		for {
			for a.subtree != b.subtree {
				if a.subtree.len() > b.subtree.len() {
					a.descend()
				} else {
					b.descend()
				}
			}
			a.subtree, b.subtree = nil, nil
			x, y := a.peek(), b.peek()
			if x == nil && y == nil {
				return
			}
			var change Change[K, V]
			if x != nil && (y == nil || x.key <= y.key) {
				change.Key, change.Old, change.InOld = x.key, x.value, true
				a.advance()
			}
			if y != nil && (x == nil || y.key <= x.key) {
				change.Key, change.New, change.InNew = y.key, y.value, true
				b.advance()
			}
			if change.InOld && change.InNew && equal(change.Old, change.New) {
				continue
			}
			if !yield(change) {
				return
			}
		}
	}
}

// cursor stands before subtree, after which come the parents, each followed by its right side.
type cursor[K cmp.Ordered, V any] struct {
	subtree *node[K, V]
	parents []*node[K, V]
}

func (c *cursor[K, V]) descend() {
	c.parents = append(c.parents, c.subtree)
	c.subtree = c.subtree.left
}

func (c *cursor[K, V]) peek() *node[K, V] {
	if len(c.parents) == 0 {
		return nil
	}
	return c.parents[len(c.parents)-1]
}

func (c *cursor[K, V]) advance() {
	c.subtree = c.peek().right
	c.parents = c.parents[:len(c.parents)-1]
}
