package lessons

import (
	"context"
	"errors"
	"slices"
	"strings"

	"hivelab/engine"
	"hivelab/engine/check"
	"hivelab/engine/warehouse"
)

type verifier struct {
	ctx      context.Context
	lesson   *Lesson
	judge    *check.Judge
	mistakes Mistakes
	// state is where the solutions so far have led, and seen is every state that the lesson's scripts reached.
	state  *warehouse.State
	seen   []*warehouse.State
	solved []string
}

// Verify runs everything in a lesson, as strictly as real Hive would, and returns what is wrong with it.
func (p *Pack) Verify(ctx context.Context, lesson *Lesson) Mistakes {
	v := &verifier{ctx: ctx, lesson: lesson}
	judge, err := check.Open(ctx, p.Exercise(lesson), true)
	if err != nil {
		v.reportUnopened(err)
		return v.mistakes
	}
	defer judge.Close()
	v.judge, v.state, v.seen = judge, judge.Start(), []*warehouse.State{judge.Start()}
	for _, part := range lesson.Parts {
		v.examples(part)
		switch part.Kind {
		case Task:
			v.task(part)
		case Prediction:
			v.prediction(part)
		}
	}
	for _, path := range lesson.paths {
		if !slices.ContainsFunc(v.seen, func(state *warehouse.State) bool { return state.HDFS.Exists(path.target) }) {
			v.mistakes.add(path.file, path.line, "Nothing is ever at `%s` in this lesson. If it is not a path, put quotes inside the backticks.", path.target)
		}
	}
	return v.mistakes
}

func (v *verifier) reportUnopened(err error) {
	var fault *check.Fault
	if !errors.As(err, &fault) {
		v.mistakes.add(v.lesson.file, 0, "%v", err)
		return
	}
	for _, part := range v.lesson.Parts {
		if part.Kind != Prose && part.ID == fault.Task {
			v.reportFailure(part.script, fault.Result.Error.Span.From, "solution", fault.Result)
			return
		}
	}
	offset := fault.Result.Error.Span.From
	for i, block := range v.lesson.setup {
		if size := len(ended(block.text)); offset >= size && i < len(v.lesson.setup)-1 {
			offset -= size
			continue
		}
		v.reportFailure(block, offset, "setup", fault.Result)
		return
	}
}

func (v *verifier) reportFailure(block script, offset int, what string, result *engine.Result) {
	line := block.line + strings.Count(block.text[:min(offset, len(block.text))], "\n")
	v.mistakes.add(block.file, line, "The %s fails: %s", what, result.Error.Message)
}

// try runs a script from where the solutions so far have led, and returns the statement that failed, if any.
func (v *verifier) try(text string) (check.Attempt, *engine.Result) {
	attempt := v.judge.Try(v.ctx, v.state, text)
	v.seen = append(v.seen, attempt.Passing...)
	if last := len(attempt.Results) - 1; last >= 0 && attempt.Results[last].Error != nil {
		return attempt, attempt.Results[last]
	}
	return attempt, nil
}

func (v *verifier) examples(part *Part) {
	for _, example := range part.examples {
		switch _, failed := v.try(example.text); {
		case failed != nil && !example.fails:
			v.reportFailure(example, failed.Error.Span.From, "example", failed)
		case failed == nil && example.fails:
			v.mistakes.add(example.file, example.line, "This example is marked `fails`, and runs.")
		}
	}
}

func (v *verifier) task(part *Part) {
	verdict := func(text string) (passed bool, said string) {
		attempt, _ := v.try(text)
		review := v.judge.Review(v.ctx, attempt, v.solved)
		return slices.Contains(review.Passed, part.ID), strings.TrimSpace(strings.Join(review.Misses, " ") + " " + review.Advice)
	}
	starter := part.Starter
	if len(v.solved) == 0 {
		starter = v.lesson.Starter
	}
	if idle, _ := verdict(""); idle {
		v.mistakes.add(v.lesson.file, part.line, "`%s` passes with nothing done. Do its checks name what the solution changes?", part.ID)
	} else if passed, _ := verdict(starter); passed {
		v.mistakes.add(v.lesson.file, part.line, "The starter already passes `%s`.", part.ID)
	}
	for _, right := range append([]script{part.script}, part.rights...) {
		if passed, said := verdict(right.text); !passed {
			v.mistakes.add(right.file, right.line, "This answer does not pass: %s", said)
		}
	}
	for _, wrong := range part.wrongs {
		if passed, said := verdict(wrong.text); passed {
			v.mistakes.add(wrong.file, wrong.line, "This wrong answer passes.")
		} else if !strings.Contains(said, wrong.says) {
			v.mistakes.add(wrong.file, wrong.line, "This wrong answer is told something else: %s", said)
		}
	}
	attempt, _ := v.try(part.script.text)
	v.state, v.solved = attempt.State, append(v.solved, part.ID)
}

func (v *verifier) prediction(part *Part) {
	_, failed := v.try(part.script.text)
	answer, err := v.judge.Answer(v.ctx, part.ID)
	right := slices.DeleteFunc(slices.Clone(part.Options), func(option Option) bool { return option.Value != answer })
	switch {
	case err != nil:
		v.mistakes.add(v.lesson.file, part.line, "%v", err)
	case len(right) == 0 && failed != nil:
		v.reportFailure(part.script, failed.Error.Span.From, "prediction's script", failed)
	case len(right) != 1:
		v.mistakes.add(v.lesson.file, part.line, "The answer is `%s`. Exactly one option must have that value, and %d do.", answer, len(right))
	}
}
