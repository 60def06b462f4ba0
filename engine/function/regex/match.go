package regex

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"hivelab/engine/budget"
	"hivelab/parser/stack"
)

// A matcher earns steps for each byte that it is given, and can save up only so many.
const (
	stepsPerByte = 1000
	mostPerText  = 500_000_000
	mostReserve  = 50_000_000
	mostChoices  = 4_000_000
	mostTried    = 1 << 28
	// mostCredit is the steps that may pass between two looks for a cancel.
	mostCredit = 1 << 16
)

// ErrTooSlow is the error of a pattern that backtracks without end.
var ErrTooSlow = errors.New("the pattern backtracks too much")

// Matcher finds the matches of one pattern in one text at a time. It is for one goroutine.
type Matcher struct {
	// Pacer lets a long match be cancelled. It may be nil.
	Pacer *budget.Pacer

	code       []instruction
	first      *byteSet
	groups     []string
	linear     linear
	refersBack bool

	text    string
	from    int   // where the next search starts
	slots   []int // where each group starts and ends, then where each loop's turn began
	choices []choice
	// credit is the steps that may be taken before refill is asked for more. Of them, the text may take linearSteps
	// before Go's regexp is asked to take over, and reserve if it cannot.
	credit, linearSteps, reserve int
	needsSpans, handedOver       bool
	// tookBack says that Go found a match whose spans may not be Java's, so that backtracking must find them.
	tookBack bool
	// reread is the steps that Go's regexp has taken beyond the ends of its matches, which the next search takes again.
	reread int
	// tried has a bit for each instruction at each position, where neither Go's regexp nor plain backtracking will do.
	tried []uint64
	err   error
}

// choice is a place to go back to: instruction pc at any position from at down to lowest. A negative pc
// instead gives slot ^pc its old value at.
type choice struct{ pc, at, lowest int32 }

// Reset starts on a new text.
func (m *Matcher) Reset(text string) {
	m.text, m.from, m.needsSpans, m.handedOver, m.err = text, 0, true, false, nil
	m.tried, m.reread, m.tookBack = nil, 0, false
	m.linearSteps = m.linearAllowance()
	m.credit = min(m.linearSteps, mostCredit)
	m.linearSteps -= m.credit
	m.reserve = min(max(m.reserve, 0), mostReserve) + m.allowance()
}

func (m *Matcher) linearAllowance() int { return 4 * (len(m.code) + 4) * (len(m.text) + 4) }

func (m *Matcher) allowance() int { return min(stepsPerByte*(len(m.text)+1), mostPerText) }

// refill reports whether backtracking may go on, once the credit is used up.
func (m *Matcher) refill() bool {
	if m.err != nil || m.handedOver {
		return false
	}
	spent, isCrowded := mostCredit-m.credit, len(m.choices) > mostChoices
	wasLinear := m.linearSteps >= 0
	m.linearSteps, m.reserve = m.linearSteps-spent, m.reserve-spent
	isStuck := isCrowded || m.reserve < 0
	isSlow := isStuck || wasLinear && m.linearSteps < 0
	switch {
	case isSlow && !m.tookBack && m.linear.serves(m.text):
		m.handedOver = true
	case isSlow && !isCrowded && m.canRemember():
		m.remember()
	case isStuck:
		m.err = ErrTooSlow
	default:
		m.err = m.Pacer.Spend(spent)
	}
	m.credit = mostCredit
	if m.handedOver || m.err != nil {
		m.credit = -1
	}
	return m.credit > 0
}

func (m *Matcher) canRemember() bool {
	return m.tried == nil && m.linear.isRegular(m.needsSpans) && len(m.code) < mostTried/(len(m.text)+1)
}

// remember goes on by backtracking that never tries the same thing twice.
func (m *Matcher) remember() {
	m.tried = make([]uint64, len(m.code)*(len(m.text)+1)/64+1)
	m.handedOver, m.credit, m.linearSteps = false, mostCredit, -1
	m.reserve = max(m.reserve, 0) + m.linearAllowance()
}

// wasTried notes that matching has been at an instruction and a position. From there it can only fail as it did before,
// so the time is linear in the text.
func (m *Matcher) wasTried(pc, at int) bool {
	if m.tried == nil {
		return false
	}
	bit := at*len(m.code) + pc
	was := m.tried[bit/64]&(1<<(bit%64)) != 0
	m.tried[bit/64] |= 1 << (bit % 64)
	return was
}

// mayGoOn is false once backtracking has stopped for this text.
func (m *Matcher) mayGoOn() bool { return m.credit >= 0 || m.refill() }

// Err tells whether Find or Matches gave up or was cancelled, as opposed to finding nothing.
func (m *Matcher) Err() error { return m.err }

// Matches reports whether the pattern matches the whole text.
func (m *Matcher) Matches() bool {
	m.forget()
	found := m.matchAt(0, len(m.text)) || m.handedOver && m.searchLinearly(whole, 0)
	if found && m.takeBack() {
		return m.Matches()
	}
	return found
}

// takeBack returns to backtracking if Go's regexp can tell only that there is a match, and where it starts.
func (m *Matcher) takeBack() bool {
	if !m.handedOver || m.linear.isRegular(m.needsSpans) {
		return false
	}
	m.handedOver, m.tookBack, m.credit, m.from = false, true, mostCredit, m.slots[0]
	m.reserve = m.allowance()
	return true
}

// Occurs is Find for a caller that asks for no span.
func (m *Matcher) Occurs() bool {
	m.needsSpans = false
	return m.Find()
}

func (m *Matcher) forget() {
	for i := range m.slots {
		m.slots[i] = -1
	}
}

// Find moves to the next match.
func (m *Matcher) Find() bool {
	for m.from < len(m.text) && !utf8.RuneStart(m.text[m.from]) {
		m.from++
	}
	if m.from > len(m.text) {
		return false
	}
	// Each search of Go's starts afresh, and may read to the end before it settles for a short match, as with `a*b|a`.
	switch {
	case m.reread > len(m.text) && m.canRemember():
		m.remember()
	case m.reread > m.allowance():
		m.err = ErrTooSlow
	}
	if m.err != nil {
		return false
	}
	found := m.backtrack()
	switch {
	case !m.handedOver:
	case m.from == 0:
		found = m.searchLinearly(fromStart, 0)
	default:
		_, before := utf8.DecodeLastRuneInString(m.text[:m.from])
		found = m.searchLinearly(fromSecond, m.from-before)
	}
	if found && m.takeBack() {
		return m.Find()
	}
	if found {
		m.from = max(m.slots[1], m.slots[0]+1)
		// The way to this match did not fail, and the next may start where it ends.
		for bit := m.slots[1] * len(m.code); m.tried != nil && bit < (m.slots[1]+1)*len(m.code); bit++ {
			m.tried[bit/64] &^= 1 << (bit % 64)
		}
	}
	return found
}

func (m *Matcher) backtrack() bool {
	lead, text := &m.code[0], m.text
	for i := 1; lead.op == opSave; i++ {
		lead = &m.code[i]
	}
	m.forget()
	for at := m.from; at <= len(text) && m.mayGoOn(); at++ {
		if lead.op == opText {
			skip := strings.Index(text[at:], lead.text)
			if skip < 0 {
				return false
			}
			at += skip
		} else if first := m.first; first != nil {
			for at < len(text) && !first[text[at]] {
				at++
			}
		}
		if at < len(text) && !utf8.RuneStart(text[at]) {
			continue
		}
		if m.matchAt(at, -1) {
			return true
		}
		if lead.op == opSet && lead.most == unbounded && !m.refersBack && m.tried == nil {
			_, at = m.span(lead, 0, at) // a later start in the same run would try only the same ends again
		}
	}
	return false
}

func (m *Matcher) matchAt(at, end int) bool {
	m.choices = m.choices[:0]
	m.slots[0], m.slots[1] = at, m.run(0, at, end)
	return m.slots[1] >= 0 && !m.handedOver && m.err == nil
}

// Groups is the number of groups, not counting the whole match.
func (m *Matcher) Groups() int { return len(m.groups) - 1 }

// Span returns where a group of the last match starts and ends, or -1 twice if it took no part. Group 0 is the whole.
func (m *Matcher) Span(group int) (start, end int) {
	start, end = m.slots[2*group], m.slots[2*group+1]
	if start < 0 || end < start {
		return -1, -1
	}
	return start, end
}

// Group returns the text of a group of the last match, and whether it took part.
func (m *Matcher) Group(group int) (string, bool) {
	start, end := m.Span(group)
	return m.text[max(start, 0):max(end, 0)], start >= 0
}

// NextPart cuts the first part from a replacement for the last match: plain text, or what `$1` or `${name}` stands for.
func (m *Matcher) NextPart(replacement string) (part, rest string, err error) {
	switch special := strings.IndexAny(replacement, `\$`); {
	case special < 0:
		return replacement, "", nil
	case special > 0:
		return replacement[:special], replacement[special:], nil
	case len(replacement) == 1:
		return "", "", errors.New("it ends in a lone `" + replacement + "`")
	case replacement[0] == '\\':
		return replacement[1:2], replacement[2:], nil
	}
	group := -1
	if replacement[1]-'0' <= 9 {
		group, rest = groupNumber(replacement[1:], len(m.groups))
	} else if name, after, closed := strings.Cut(replacement[2:], "}"); replacement[1] == '{' && closed && name != "" {
		group, rest = slices.Index(m.groups, name), after
	}
	if group < 0 || group >= len(m.groups) {
		return "", "", errors.New("a `$` in it names no group")
	}
	part, _ = m.Group(group)
	return part, rest, nil
}

// run matches from instruction pc up to an opEnd, and returns the position there or -1. Unless end is
// negative, that position must be end.
func (m *Matcher) run(pc, at, end int) int {
	base, text := len(m.choices), m.text
	for {
		step, ok := &m.code[pc], true
		pc++
		switch step.op {
		case opText:
			ok = strings.HasPrefix(text[at:], step.text)
			at += len(step.text)
		case opSet:
			var lowest int
			if lowest, at = m.span(step, pc-1, at); lowest >= 0 && at > lowest {
				m.choices = append(m.choices, choice{int32(pc), int32(at - 1), int32(lowest)})
			}
			ok = lowest >= 0
		case opEither:
			ok = !m.wasTried(pc-1, at)
			if !ok {
				break
			}
			m.choices = append(m.choices, choice{int32(pc - 1 + step.n), int32(at), int32(at)})
		case opRather:
			ok = !m.wasTried(pc-1, at)
			if !ok {
				break
			}
			m.choices = append(m.choices, choice{int32(pc), int32(at), int32(at)})
			pc += step.n - 1
		case opJump:
			pc += step.n - 1
			m.credit -= max(-step.n, 0)
			ok = m.mayGoOn()
		case opSave:
			m.choices = append(m.choices, choice{pc: ^int32(step.n), at: int32(m.slots[step.n])})
			m.slots[step.n] = at
		case opStalled:
			if m.slots[step.least] == at {
				pc += step.n - 1
			}
		case opAssert:
			ok = step.holds(text, at)
		case opRepeated:
			at, ok = m.again(step, at)
		case opEnd:
			ok = end < 0 || at == end
			if ok {
				return at
			}
		default:
			at, ok = m.look(step, pc, at)
			pc += step.n
		}
		for !ok {
			m.credit--
			if len(m.choices) == base || !m.mayGoOn() {
				return -1
			}
			last := &m.choices[len(m.choices)-1]
			if last.at > last.lowest {
				m.skipHopeless(last)
			}
			pc, at = int(last.pc), int(last.at)
			if pc < 0 {
				m.slots[^pc] = at
			} else if ok = last.at == last.lowest || utf8.RuneStart(text[at]); last.at > last.lowest {
				last.at--
				continue
			}
			m.choices = m.choices[:len(m.choices)-1]
		}
	}
}

// skipHopeless moves the choice of an opSet back past the places from which no match can go on.
func (m *Matcher) skipHopeless(last *choice) {
	if last.pc < 0 || m.code[last.pc-1].follow == nil {
		return
	}
	follow, text, at, lowest := m.code[last.pc-1].follow, m.text, last.at, last.lowest
	for at > lowest && !follow[text[at]] {
		at--
	}
	last.at = at
}

// span returns where the least and the most characters of an opSet end. lowest is -1 if there are too few.
func (m *Matcher) span(step *instruction, pc, at int) (lowest, highest int) {
	if m.tried != nil && step.most == unbounded {
		return m.untriedSpan(step, pc, at)
	}
	text, members, count := m.text, step.set, 0
	for lowest = -1; ; count++ {
		stack.PollAt(count)
		if count == step.least {
			lowest = at
		}
		if count == step.most || at == len(text) {
			break
		}
		if c := text[at]; c < utf8.RuneSelf {
			if !members.ascii[c] {
				break
			}
			at++
		} else if r, size := utf8.DecodeRuneInString(text[at:]); members.has(r) {
			at += size
		} else {
			break
		}
	}
	m.credit -= count
	return lowest, at
}

// untriedSpan is span as far as the first position that the instruction has reached before.
func (m *Matcher) untriedSpan(step *instruction, pc, at int) (lowest, highest int) {
	one := instruction{set: step.set, least: step.least, most: step.least}
	lowest, highest = m.span(&one, pc, at)
	if lowest < 0 || m.wasTried(pc, lowest) {
		return -1, at
	}
	one.least, one.most = 1, 1
	for {
		next, _ := m.span(&one, pc, highest)
		if next < 0 || m.wasTried(pc, next) {
			return lowest, highest
		}
		highest = next
	}
}

func (m *Matcher) again(step *instruction, at int) (int, bool) {
	if step.n >= len(m.groups) {
		return at, false
	}
	earlier, ok := m.Group(step.n)
	here := m.text[at:min(at+len(earlier), len(m.text))]
	m.credit -= len(here)
	return at + len(here), ok && (here == earlier || step.least == 1 && strings.EqualFold(here, earlier))
}

// look runs the body of a look-around or an atomic group. Of its choices, only those that restore slots are kept.
func (m *Matcher) look(step *instruction, pc, at int) (int, bool) {
	base, reached := len(m.choices), -1
	if step.op != opBehind {
		reached = m.run(pc, at, -1)
	}
	for from := at; step.op == opBehind && reached < 0 && from >= max(at-step.most, 0) && m.mayGoOn(); from-- {
		if from == at || utf8.RuneStart(m.text[from]) {
			reached = m.run(pc, from, at)
		}
	}
	m.choices = m.choices[:base+len(slices.DeleteFunc(m.choices[base:], func(c choice) bool { return c.pc >= 0 }))]
	if step.op == opAtomic {
		at = reached
	}
	return at, reached >= 0 != step.negated && m.mayGoOn()
}
