// The playground itself: how soon a run is on the screen, and whether large data blocks the page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Course } from "../../site/src/protocol/lessons";
import { Playground } from "../browser/support/playground";
import { digits, manyFiles, numbers } from "../browser/support/scripts";
import { siteDirectory } from "../browser/support/server";
import { median } from "./page/contender";
import { milliseconds } from "./report";
import type { Run } from "./run";

declare const times: number[];

/** Runs in the page. Each run's time goes into `times`, from its key press to the layout after the tree's answer. */
function watchRuns(): void {
  Object.assign(window, { times: [] });
  let pressed: number | undefined;
  let asked: number | undefined;
  const heard = ({ data }: MessageEvent) =>
    data.id === asked &&
    data.kind === "reply" &&
    scheduler.postTask(
      () => {
        document.body.getBoundingClientRect();
        if (pressed !== undefined) times.push(performance.measure("timed", { start: pressed }).duration);
        pressed = undefined;
      },
      { priority: "user-blocking" },
    );
  const { postMessage } = Worker.prototype;
  let ran = false;
  Worker.prototype.postMessage = function (this: Worker, message, transfer) {
    if (message.url?.startsWith("/run?")) ran = true;
    if (message.url?.startsWith("/tree?") && ran) [asked, ran] = [message.id, false];
    this.addEventListener("message", heard);
    postMessage.call(this, message, transfer as StructuredSerializeOptions);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key === "Enter") pressed = event.timeStamp;
  };
  addEventListener("keydown", onKey, true);
}

async function timeRun(page: Page, script: string): Promise<number> {
  const playground = new Playground(page);
  await playground.write(script);
  await page.waitForTimeout(400); // the editor's own questions about the new text
  await page.keyboard.press("Control+Enter");
  await page.waitForTimeout(300); // Playwright's own polling would run in the page meanwhile
  return Number(await (await page.waitForFunction(() => times.pop())).jsonValue());
}

export async function runKeypress({ stage, goals, wants }: Run): Promise<void> {
  if (!wants("keypress")) return;
  const course: Course = JSON.parse(readFileSync(join(siteDirectory, "course.json"), "utf8"));
  const taken: [slug: string, time: number][] = [];
  await stage.visit(async (page) => {
    // tsx names inner functions through a helper that the page lacks.
    await page.evaluate(`{ const __name = (named) => named; (${watchRuns})() }`);
    for (const { slug, title, exercise } of course.chapters.flatMap((chapter) => chapter.lessons)) {
      const task = exercise.tasks?.find(({ ask }) => !ask);
      if (!task) continue;
      await page.evaluate((address) => location.assign(address), `#/lesson/${slug}`);
      await page.getByRole("heading", { level: 2, name: title }).waitFor();
      await page.getByRole("button", { name: /^Hive \d/, disabled: false }).waitFor();
      taken.push([slug, await timeRun(page, task.script)]);
    }
  }, "site/#/playground");
  const [slug, worst = 0] = taken.toSorted((a, b) => b[1] - a[1])[0] ?? [];
  const within = taken.filter(([, time]) => time <= 16).length;
  const measured = `median ${milliseconds(median(taken.map(([, time]) => time)))} ms, worst ${milliseconds(worst)} (\`${slug}\`); ${within} of ${taken.length} lessons within it`;
  goals.push(["A lesson's script, from key press to drawn tree", "16 ms", measured, worst <= 16]);
}

export async function runLongTasks({ stage, goals, wants }: Run): Promise<void> {
  if (!wants("longtask")) return;
  await stage.visit(async (page) => {
    const playground = new Playground(page);
    await playground.attempt(`${digits} SELECT * FROM digits`);
    const durations = await page.evaluateHandle(() => {
      const seen: number[] = [];
      const observer = new PerformanceObserver((list) => seen.push(...list.getEntries().map((task) => task.duration)));
      observer.observe({ type: "longtask" });
      return seen;
    });
    for (const script of [manyFiles, `SELECT n FROM ${numbers(6)}`]) await playground.attempt(script);
    await page.waitForTimeout(1000); // saving
    const longest = Math.max(0, ...(await durations.jsonValue()));
    const measured = longest ? `${milliseconds(longest)} ms` : "none over 50 ms";
    goals.push(["The page's longest task, at 50,000 files and 1,000,000 rows", "50 ms", measured, longest === 0]);
  }, "site/#/playground");
}
