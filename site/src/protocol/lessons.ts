// The compiled course (lessons/pack.go) and the operations that check it (engine/api/lessons.go).
import type { Cell, HiveVersion, Role } from "./common";
import type { Status } from "./run";
import type { TreeNode } from "./tree";

/** The version of course.json that this page reads. */
export const courseFormat = 1;

/** Prose is a tree of these and never HTML. */
export interface ProseNode {
  kind:
    | ("paragraph" | "heading" | "aside" | "list" | "numbered" | "item" | "table" | "header" | "row" | "cell")
    /** Blocks of `text`: HiveQL that runs on a click, HiveQL that does not, and anything else. */
    | ("example" | "sql" | "listing")
    | ("text" | "emphasis" | "strong" | "code")
    /** `target` is a web address, a slug, a term of the glossary, an HDFS path or a local one. */
    | ("link" | "lesson" | "term" | "path" | "localPath");
  text?: string;
  target?: string;
  role?: Role;
  children?: ProseNode[];
}

export interface LessonFile {
  local?: boolean;
  path: string;
  text?: string;
  /** Base64, for content that is not UTF-8. */
  bytes?: string;
}

export interface ExerciseTask {
  id: string;
  /** The solution, or the statements whose outcome is to be predicted. */
  script: string;
  /** Without any, the tables that the solution changed are checked, or else its answer. */
  checks?: { kind: string }[];
  ask?: object;
}

/** All that the engine needs of a lesson. */
export interface Exercise {
  hive?: HiveVersion;
  files?: LessonFile[];
  setup?: string;
  tasks?: ExerciseTask[];
}

export interface Part {
  kind: "prose" | "task" | "prediction";
  id?: string;
  body?: ProseNode[];
  /** Added to the editor when the task is reached. */
  starter?: string;
  hints?: ProseNode[][];
  options?: { label: ProseNode[]; value: string }[];
  explanation?: ProseNode[];
}

export interface Lesson {
  slug: string;
  title: string;
  summary?: string;
  starter?: string;
  parts: Part[];
  /** Names the shared files that come before the exercise's own. */
  data?: string[];
  exercise: Exercise;
}

export interface Chapter {
  title: string;
  intro?: ProseNode[];
  lessons: Lesson[];
}

export interface Section {
  title: string;
  body?: ProseNode[];
}

export interface Course {
  format: number;
  title: string;
  intro?: ProseNode[];
  chapters: Chapter[];
  data?: Record<string, LessonFile[]>;
  glossary?: Section[];
  cheatSheet?: Section[];
}

export interface Review {
  passed?: string[];
  /** The first task that is still open, and how the attempt differs from its goal. */
  task?: string;
  misses?: string[];
  advice?: string;
  /** The attempt also lacks what the task before had built. */
  lost?: boolean;
}

export interface Picture {
  nodes?: (TreeNode & { differs?: boolean })[];
  columns?: string[];
  rows?: Cell[][];
  notes?: string[];
}

export interface ExerciseInput {
  exercise: Exercise;
  /** Starts the tasks at this step of the timeline, in place of the exercise's files and setup. */
  fromStep?: number;
}

declare module "./index" {
  interface Operations {
    /**
     * Puts the lab at the exercise's start. "open" forgets the timeline, and the others can be undone. "again" keeps
     * files that were added by hand, and the version. "task" goes to where the solutions before `task` lead.
     */
    lessonStart: {
      input: ExerciseInput & { mode: "open" | "reset" | "again" | "task"; task?: string };
      output: Status;
    };
    /** Judges the present state, and the results of the run that led to it. */
    lessonReview: { input: ExerciseInput & { results: number[]; solved: string[] }; output: Review };
    lessonGoal: { input: ExerciseInput & { task: string }; output: Picture };
    /** The `value` of a prediction's right option. */
    lessonAnswer: { input: ExerciseInput & { task: string }; output: { answer: string } };
  }
}
