package function

import (
	"slices"

	"hivelab/engine/types"
	"hivelab/parser/stack"
)

type bin struct{ centre, height float64 }

// histogram is the streaming histogram of Ben-Haim and Tom-Tov: each number makes a bin, and when
// there are too many the closest two merge.
type histogram []bin

// mostSteps bounds the work of following Hive number by number, which is numbers times bins.
const mostSteps = 50_000_000

func histogramOf(numbers []float64, bins int) (h histogram) {
	if bins < len(numbers) && len(numbers) > mostSteps/bins {
		return sortedHistogram(numbers, bins)
	}
	if bins >= len(numbers) {
		sortNumbers(numbers) // nothing will merge, and so each bin can go at the end
	}
	ties := javaRandom(31183 ^ javaMultiplier) // Hive's seed
	for _, x := range numbers {
		stack.Poll()
		at, found := slices.BinarySearchFunc(h, x, func(b bin, x float64) int { return types.CompareFloats(b.centre, x) })
		if found {
			h[at].height++
		} else if h = slices.Insert(h, at, bin{x, 1}); len(h) > bins {
			h = h.mergeClosest(&ties)
		}
	}
	return h
}

// sortedHistogram is for large inputs, where Hive's answer depends on how rows fall to tasks anyway. It
// gives each distinct number a bin if it can, and else makes bins of about equal height.
func sortedHistogram(numbers []float64, bins int) (h histogram) {
	sortNumbers(numbers)
	share := 1
	if len(slices.Compact(slices.Clone(numbers))) > bins {
		share = (len(numbers) + bins - 1) / bins
	}
	for i, x := range numbers {
		stack.PollAt(i)
		if last := len(h) - 1; i > 0 && (x == numbers[i-1] || h[last].height < float64(share)) {
			h[last].height++
			h[last].centre += (x - h[last].centre) / h[last].height
		} else {
			h = append(h, bin{x, 1})
		}
	}
	return h
}

func (h histogram) mergeClosest(ties *javaRandom) histogram {
	at, tied := 0, 1.0
	for i := 1; i < len(h)-1; i++ {
		switch gap, least := h[i+1].centre-h[i].centre, h[at+1].centre-h[at].centre; {
		case gap < least:
			at, tied = i, 1
		case gap == least:
			tied++
			if ties.float() <= 1/tied {
				at = i
			}
		}
	}
	a, b := h[at], h[at+1]
	height := a.height + b.height
	h[at] = bin{float64(a.centre*(a.height/height)) + float64(b.centre/height*b.height), height}
	return slices.Delete(h, at+1, at+2)
}

func (h histogram) quantile(share float64) float64 {
	var total, below float64
	for _, b := range h {
		total += b.height
	}
	at := 0
	for ; (below+h[at].height)/total < share; at++ {
		below += h[at].height
	}
	if at == 0 {
		return h[0].centre
	}
	return h[at-1].centre + (float64(share*total)-below)*(h[at].centre-h[at-1].centre)/h[at].height
}
