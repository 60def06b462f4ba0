import { openWork, type Work } from "../saving";
import type { ScriptStore } from "../store";

export async function openLesson(_slug: string | undefined): Promise<{ slug: string; title: string; work: Work }> {
  return { slug: "first", title: "First", work: await openWork("lesson/first", { title: "First", script: "", samples: true }) };
}

export function LessonPane(_: { slug: string; script: ScriptStore }) {
  return null;
}
