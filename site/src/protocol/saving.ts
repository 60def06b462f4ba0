import type { Empty } from "./common";
import type { Status } from "./run";

export interface Opened {
  status: Status;
  title?: string;
  script?: string;
}

declare module "./index" {
  interface Operations {
    /**
     * A download: the segment that brings the earlier ones up to date, or no bytes if nothing changed.
     * One that begins with `wholeSegmentMark` replaces them all.
     */
    checkpoint: { input: Empty; output: Empty };
    /** A download: the warehouse and a script as one file. */
    workspace: { input: { title?: string; script: string }; output: Empty };
    /** Takes a workspace file as its body. The lab's history starts anew there, and the next checkpoint is whole. */
    restore: { input: Empty; output: Opened };
    /** Like `restore`, from checkpoints joined end to end. The next checkpoint goes on from them. */
    resume: { input: Empty; output: Opened };
    /** `link` is absent when the files are too big for one. `files` counts those that it carries. */
    link: { input: { script: string; tables?: boolean }; output: { link?: string; files?: number } };
    /** Like `restore`, from a link's text. */
    openLink: { input: { link: string }; output: Opened };
  }
}

export const wholeSegmentMark = "hivelab workspace";
