// Package snapmap is a persistent ordered map: a change returns a new map that shares all but
// O(log n) nodes with the old one, so keeping and comparing versions costs what changed.
package snapmap

import (
	"cmp"
	"iter"
)

// Map is an immutable map ordered by key. The zero value is empty. Two maps that are == hold the
// same entries.
type Map[K cmp.Ordered, V any] struct {
	root *node[K, V]
}

// An Owner marks the nodes made by one run of changes, which that run may then edit in place.
// Stop using an Owner before sharing any map made with it.
type Owner struct{ _ byte }

// Len returns the number of entries.
func (m Map[K, V]) Len() int { return m.root.len() }

// Get returns the value stored under key.
func (m Map[K, V]) Get(key K) (value V, ok bool) {
	for n := m.root; n != nil; {
		switch order := cmp.Compare(key, n.key); {
		case order < 0:
			n = n.left
		case order > 0:
			n = n.right
		default:
			return n.value, true
		}
	}
	return value, false
}

// Has reports whether key is present.
func (m Map[K, V]) Has(key K) bool {
	_, ok := m.Get(key)
	return ok
}

// Set returns the map with value stored under key.
func (m Map[K, V]) Set(key K, value V) Map[K, V] { return m.SetAs(nil, key, value) }

// SetAs is Set for bulk changes. It may alter maps made earlier with the same owner.
func (m Map[K, V]) SetAs(owner *Owner, key K, value V) Map[K, V] {
	return Map[K, V]{m.root.set(owner, key, value)}
}

// Delete returns the map without key.
func (m Map[K, V]) Delete(key K) Map[K, V] { return m.DeleteAs(nil, key) }

// DeleteAs is Delete for bulk changes. It may alter maps made earlier with the same owner.
func (m Map[K, V]) DeleteAs(owner *Owner, key K) Map[K, V] {
	if !m.Has(key) {
		return m
	}
	return Map[K, V]{m.root.delete(owner, key)}
}

// At returns the entry with index entries before it. It panics if there is none.
func (m Map[K, V]) At(index int) (K, V) {
	for n := m.root; n != nil; {
		switch before := n.left.len(); {
		case index < before:
			n = n.left
		case index > before:
			n, index = n.right, index-before-1
		default:
			return n.key, n.value
		}
	}
	panic("snapmap: index out of range")
}

// Index returns the number of keys less than key, and whether key is present.
func (m Map[K, V]) Index(key K) (index int, found bool) {
	for n := m.root; n != nil; {
		switch order := cmp.Compare(key, n.key); {
		case order < 0:
			n = n.left
		case order > 0:
			n, index = n.right, index+n.left.len()+1
		default:
			return index + n.left.len(), true
		}
	}
	return index, false
}

// All yields the entries in key order.
func (m Map[K, V]) All() iter.Seq2[K, V] { return m.FromIndex(0) }

// From yields the entries whose key is at least key, in order.
func (m Map[K, V]) From(key K) iter.Seq2[K, V] {
	index, _ := m.Index(key)
	return m.FromIndex(index)
}

// FromIndex yields the entries in order, leaving out the first skip.
func (m Map[K, V]) FromIndex(skip int) iter.Seq2[K, V] {
	return func(yield func(K, V) bool) { m.root.walk(skip, yield) }
}

// Keys yields the keys in order.
func (m Map[K, V]) Keys() iter.Seq[K] {
	return func(yield func(K) bool) {
		m.root.walk(0, func(key K, _ V) bool { return yield(key) })
	}
}

// Values yields the values in key order.
func (m Map[K, V]) Values() iter.Seq[V] {
	return func(yield func(V) bool) {
		m.root.walk(0, func(_ K, value V) bool { return yield(value) })
	}
}
