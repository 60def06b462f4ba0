// The playground itself: how soon a key press is on the screen, and whether large data blocks the page.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Course } from "../../site/src/protocol";
import { Playground } from "../browser/support/playground";
import { digits, manyFiles, numbers } from "../browser/support/scripts";
import { siteDirectory } from "../browser/support/server";
import { median } from "./page/contender";
import { milliseconds } from "./report";
import type { Run } from "./run";

const frameMilliseconds = 1000 / 60;
const address = "site/#/playground";

/** Runs in the page: from a key's event to the last change in the results or the tree, plus the drawing of that frame. */
function watchKey(): { done: Promise<number> } {
  const results = document.querySelector(".results") as HTMLElement;
  const runs = results.dataset.runs;
  const times = { pressed: 0, changed: 0, drawing: 0 };
  addEventListener("keydown", (event) => (times.pressed = event.timeStamp), true);
  const done = new Promise<number>((resolve) => {
    let quiet: ReturnType<typeof setTimeout>;
    const observer = new MutationObserver(() => {
      times.changed = performance.now();
      requestAnimationFrame(() => {
        const began = performance.now();
        const { port1, port2 } = new MessageChannel();
        port1.addEventListener("message", () => (times.drawing = performance.now() - began));
        port1.start();
        port2.postMessage(null);
      });
      clearTimeout(quiet);
      if (results.dataset.runs === runs) return;
      quiet = setTimeout(() => {
        observer.disconnect();
        resolve(performance.measure("timed", { start: times.pressed, end: times.changed + times.drawing }).duration);
      }, 200);
    });
    observer.observe(results, { attributeFilter: ["data-runs"] });
    const everything = { subtree: true, childList: true, characterData: true, attributeFilter: ["class"] };
    observer.observe(document.querySelector("[role=tree]") as HTMLElement, everything);
  });
  return { done };
}

export async function timeKey(page: Page, key: string): Promise<number> {
  const watch = await page.evaluateHandle(watchKey);
  await page.keyboard.press(key);
  return watch.evaluate(({ done }) => done);
}

export async function runKeypress({ stage, goals, wants }: Run): Promise<void> {
  if (!wants("keypress")) return;
  const course: Course = JSON.parse(readFileSync(join(siteDirectory, "course.json"), "utf8"));
  const taken: [slug: string, time: number][] = [];
  await stage.visit(async (page) => {
    const playground = new Playground(page);
    for (const { slug, title, exercise } of course.chapters.flatMap((chapter) => chapter.lessons)) {
      const task = exercise.tasks?.find(({ ask }) => !ask);
      if (!task) continue;
      await page.evaluate((lesson) => location.assign(lesson), `#/lesson/${slug}`);
      await page.getByRole("heading", { level: 2, name: title }).waitFor();
      await playground.ready();
      await playground.write(task.script);
      await page.waitForTimeout(400); // the editor's own questions about the new text
      do taken.push([slug, await timeKey(page, "Alt+Enter")]);
      while ((await page.locator(".next-statement").count()) && !(await page.locator(".outcome .failed").count()));
    }
  }, address);
  const [slug, worst = 0] = taken.toSorted((a, b) => b[1] - a[1])[0] ?? [];
  const within = taken.filter(([, time]) => time <= 2 * frameMilliseconds).length;
  const measured = `median ${milliseconds(median(taken.map(([, time]) => time)))} ms, worst ${milliseconds(worst)} (\`${slug}\`); ${within} of ${taken.length} within it`;
  goals.push([
    "A lesson's statement, from key press to painted tree",
    "95% within two frames",
    measured,
    within >= 0.95 * taken.length,
  ]);
}

export async function runCancel({ stage, goals, wants }: Run): Promise<void> {
  if (!wants("cancel")) return;
  const times: number[] = [];
  await stage.visit(async (page) => {
    const playground = new Playground(page);
    await playground.run(digits);
    for (const work of [
      `SELECT max(md5(CAST(n AS STRING))) FROM ${numbers(8)}`,
      `SELECT n % 99991, count(*) FROM ${numbers(8)} GROUP BY n % 99991`,
      `CREATE TABLE sorted AS SELECT md5(CAST(n AS STRING)) AS m FROM ${numbers(7)} ORDER BY m`,
      `CREATE TABLE packed STORED AS PARQUET AS SELECT n, md5(CAST(n AS STRING)) AS m FROM ${numbers(7)}`,
    ]) {
      await playground.write(work);
      for (const wait of [0, 150, 300]) {
        await page.keyboard.press("ControlOrMeta+Enter");
        await page.getByRole("progressbar").waitFor();
        await page.waitForTimeout(wait);
        times.push(await timeKey(page, "Escape"));
        await playground.results.getByText("cancelled").first().waitFor();
      }
    }
  }, address);
  const worst = Math.max(...times);
  const measured = `median ${milliseconds(median(times))} ms, worst ${milliseconds(worst)} of ${times.length}`;
  goals.push(["From Escape to a cancelled statement", "200 ms", measured, worst <= 200]);
}

/** Large data in each view. */
function heavyUse(page: Page): Record<string, () => Promise<unknown>> {
  const playground = new Playground(page);
  const run = async (script: string) => {
    await playground.write(script);
    await timeKey(page, "ControlOrMeta+Enter");
  };
  const scroll = async (selector: string) => {
    await page.locator(selector).first().hover();
    for (let turn = 0; turn < 40; turn++) await page.mouse.wheel(0, turn < 20 ? 300 : 40_000);
  };
  const show = async (tab: string, drawn: string) => {
    await page.locator("[role=tab]", { hasText: tab }).click();
    await page.locator(drawn).first().waitFor();
  };
  return {
    "a result of 1,000,000 rows": () => run(`SELECT n, n * 2, 'row' FROM ${numbers(6)};`),
    "scrolling the result": () => scroll("[role=grid]"),
    "an insert into 50,000 files": () => run(manyFiles),
    "filtering the tree": async () => {
      await page.locator("[type=search]").fill("_0");
      await page.locator('[data-path$="many/p=100/000001_0"]').waitFor();
    },
    "scrolling the tree": () => scroll("[role=tree]"),
    "the map": () => show("Map", ".tile"),
    "the metastore": () => show("Metastore", ".metastore"),
  };
}

export async function runLongTasks({ stage, goals, wants }: Run): Promise<void> {
  if (!wants("longtask")) return;
  const long: string[] = [];
  await stage.visit(async (page) => {
    await new Playground(page).run(`${digits} SELECT * FROM digits`);
    const durations = await page.evaluateHandle(() => {
      const seen: number[] = [];
      const observer = new PerformanceObserver((list) => seen.push(...list.getEntries().map((task) => task.duration)));
      observer.observe({ type: "longtask" });
      return seen;
    });
    for (const [name, work] of Object.entries(heavyUse(page))) {
      await work();
      await page.waitForTimeout(1000); // saving
      const longest = Math.max(0, ...(await durations.evaluate((seen) => seen.splice(0))));
      if (longest) long.push(`${milliseconds(longest)} ms in ${name}`);
    }
  }, address);
  const measured = long.join("; ") || "none over 50 ms";
  goals.push(["The page's longest task, at 50,000 files and 1,000,000 rows", "50 ms", measured, long.length === 0]);
}
