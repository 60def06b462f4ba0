import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import type { Course, Exercise, Lesson, Output, Part } from "../protocol";
import type { Run, ScriptStore } from "../store";
import { afterPaint } from "../ui";
import { exerciseOf } from "./course";

/** Where one lesson's solved tasks are kept. */
export interface LessonProgress {
  solved: ReadonlySignal<string[]>;
  /** By task, the option that was chosen or the script that passed. */
  answers: ReadonlySignal<Record<string, string>>;
  mark(task: string, answer?: string): void;
  forget(): void;
}

/** One lesson on one editor: what is solved, and what the last attempt missed. */
export class LessonStore {
  readonly exercise: Exercise;
  /** The verdict on the last run of the editor's script. */
  readonly review = signal<Output<"lessonReview"> | undefined>(undefined);
  /** How many attempts have been judged. */
  readonly reviews = signal(0);
  /** Grows when the lesson starts over. */
  readonly round = signal(0);
  /** The index of the part that the learner has come to: the first open one after the last that is done. */
  readonly reached = computed(() => {
    const { parts } = this.lesson;
    const lastDone = parts.findLastIndex((part) => this.isDone(part));
    const open = parts.findIndex((part, index) => index > lastDone && part.id);
    return open < 0 ? parts.length : open;
  });

  /** The steps before and after the last run, if that was a prediction's. */
  #demonstration?: { from: number; to: number };
  /** The editor's text as the lesson last left it. */
  #given: string;

  constructor(
    readonly course: Course,
    readonly lesson: Lesson,
    readonly script: ScriptStore,
    readonly progress: LessonProgress,
  ) {
    this.exercise = exerciseOf(course, lesson);
    this.#given = lesson.starter ?? "";
  }

  /** Makes the script run from the lesson's start, and judges its runs. Returns the function that stops the judging. */
  attach(): () => void {
    const { script } = this;
    const { beforeRun } = script;
    script.name = "lesson";
    script.beforeRun = async (input) => {
      await beforeRun?.(input);
      if (input.range) await this.#undoDemonstration();
    };
    const stop = script.onRun((run) => void this.#judge(run));
    return () => {
      script.beforeRun = beforeRun;
      stop();
    };
  }

  isDone({ id }: Part): boolean {
    return id !== undefined && this.progress.solved.value.includes(id);
  }

  scriptOf({ id }: Part): string {
    return this.exercise.tasks?.find((task) => task.id === id)?.script ?? "";
  }

  answerTo({ id = "" }: Part): string | undefined {
    const answers = this.progress.answers.value;
    return Object.hasOwn(answers, id) ? answers[id] : undefined;
  }

  finish(ids: string[], answer?: string): void {
    batch(() => {
      for (const id of ids) this.progress.mark(id, answer);
    });
    const starter = this.lesson.parts[this.reached.peek()]?.starter?.trim();
    if (!starter || this.script.text.peek().includes(starter)) return;
    this.script.append(starter);
    this.#given = this.script.text.peek();
  }

  /** Runs a prediction's script on the state that the question assumes. */
  async demonstrate(part: Part): Promise<void> {
    const { script, exercise } = this;
    const start = () => script.lab.call("lessonStart", { exercise, mode: "task", task: part.id });
    const from = this.#stepBeforeDemonstration() ?? script.lab.status.peek()?.step;
    const to = (await script.execute({ script: this.scriptOf(part) }, start))?.stepAfter;
    if (from !== undefined && to !== undefined) this.#demonstration = { from, to };
  }

  /** An assignment has no solutions, so it cannot set the scene for a prediction that follows a task. */
  canDemonstrate(part: Part): boolean {
    const { parts } = this.lesson;
    return !this.course.assignment || !parts.slice(0, parts.indexOf(part)).some(({ kind }) => kind === "task");
  }

  /** Writes the solutions up to a task into the editor, above the learner's attempt, which becomes a comment. */
  useSolution(part: Part): void {
    const kept = this.#solutionsBefore(part);
    const attempt = this.script.text.peek().trim();
    const comment = attempt && `\n-- Your attempt:\n${attempt.replace(/^(?!--)/gm, "-- ").replace(/ +$/gm, "")}\n`;
    batch(() => {
      this.script.text.value = `${[...kept, this.scriptOf(part)].join("\n\n")}\n${comment}`;
      this.script.spotlight.value = { from: 0, to: 0 };
    });
  }

  /** Asks again, since the script may have been edited after it was judged. */
  async restoreEarlier(): Promise<void> {
    const { script, exercise } = this;
    const question = {
      exercise,
      script: script.text.peek(),
      earlier: this.#passed,
      solved: this.progress.solved.peek(),
    };
    const review = await script.lab.attempt(() => script.lab.call("lessonReview", question));
    if (review?.restored && script.text.peek() === question.script) script.text.value = review.restored;
    this.review.value = undefined;
  }

  async startOver(): Promise<void> {
    const { script, exercise, progress } = this;
    const before = { text: script.text.peek(), solved: progress.solved.peek(), answers: progress.answers.peek() };
    const status = await script.lab.attempt(() => script.lab.call("lessonStart", { exercise, mode: "reset" }));
    if (!status) return;
    batch(() => {
      script.forget();
      script.text.value = this.lesson.starter ?? "";
      this.#given = this.script.text.peek();
      progress.forget();
      this.review.value = undefined;
      this.round.value++;
    });
    const undo = () => {
      script.text.value = before.text;
      for (const id of before.solved) progress.mark(id, before.answers[id]);
      void script.goto(status.step - 1);
    };
    script.offerUndo("The lesson is back at its start.", status.step, undo);
  }

  /** The script that passed the latest task. One that was to be refused cannot be built on. */
  get #passed(): string | undefined {
    const isRefused = (part: Part) =>
      this.exercise.tasks?.find(({ id }) => id === part.id)?.checks?.some(({ kind }) => kind === "error");
    const last = this.lesson.parts.findLast((part) => part.kind === "task" && this.answerTo(part) && !isRefused(part));
    return last && this.answerTo(last);
  }

  /** Answers only if nothing has happened since. */
  #stepBeforeDemonstration(): number | undefined {
    const { from, to } = this.#demonstration ?? {};
    return to === this.script.lab.status.peek()?.step ? from : undefined;
  }

  /** A part of the script runs on the warehouse as it is, which should be as the learner left it. */
  async #undoDemonstration(): Promise<void> {
    const step = this.#stepBeforeDemonstration();
    if (step !== undefined) await this.script.lab.call("goto", { step });
  }

  /** A solution that is meant to be refused would stop the script, so it is left out. */
  #solutionsBefore({ id }: Part): string[] {
    const tasks = this.exercise.tasks ?? [];
    const index = tasks.findIndex((task) => task.id === id);
    return tasks
      .slice(0, index)
      .filter(({ ask, checks }) => !ask && !checks?.some(({ kind }) => kind === "error"))
      .map((task) => task.script);
  }

  async #judge({ input, results }: Run): Promise<void> {
    const { script, exercise } = this;
    this.#demonstration = undefined;
    if (this.#isOwn(input.script) && input.script !== script.text.peek()) return;
    // The script as it came is a look, and not yet an attempt. One that was stopped must not be run again to judge it.
    if (input.script.trim() === this.#given.trim() || results.at(-1)?.error?.kind === "cancelled") {
      this.review.value = undefined;
      return;
    }
    await afterPaint(); // judging takes a core, which a small machine needs for drawing the run
    const solved = this.progress.solved.peek();
    const question = { exercise, script: input.script, range: input.range, earlier: this.#passed, solved };
    const review = await script.lab.attempt(() => script.lab.call("lessonReview", question));
    if (!review) return;
    batch(() => {
      // Whoever has just solved a task has not tried the next yet, and whoever runs a part has not finished.
      const unfinished = input.range !== undefined && script.next.peek() !== undefined;
      this.review.value = review.passed || unfinished ? { passed: review.passed } : review;
      this.reviews.value++;
      if (review.passed) this.finish(review.passed, review.script);
    });
  }

  /** Whether a script is one of the lesson's examples or predictions, which are not attempts. */
  #isOwn(text: string): boolean {
    const shows = ({ body = [], hints = [], explanation = [] }: Part) =>
      [...body, ...hints.flat(), ...explanation].some((node) => node.kind === "example" && node.text === text);
    return this.lesson.parts.some(
      (part) => shows(part) || (part.kind === "prediction" && this.scriptOf(part) === text),
    );
  }
}
