// Times the page, and prints the figures: make bench-page
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import type { Course } from "../../site/src/protocol/lessons";
import { expect, siteDirectory, test } from "./support";
import { digits, manyFiles, numbers } from "./support/scripts";

test.describe.configure({ mode: "serial", timeout: 900_000 });

function report(name: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor((sorted.length - 1) * share)]?.toFixed(1);
  console.log(`${name}: median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms, most ${at(1)} ms, of ${times.length}`);
}

/** From a key's event to the last change that it makes in the results or the tree, plus the drawing of that frame. */
async function timeKey(page: Page, key: string): Promise<number> {
  const watch = await page.evaluateHandle(() => {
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
          port1.onmessage = () => (times.drawing = performance.now() - began);
          port2.postMessage(null);
        });
        clearTimeout(quiet);
        if (results.dataset.runs === runs) return;
        quiet = setTimeout(() => {
          observer.disconnect();
          resolve(times.changed - times.pressed + times.drawing);
        }, 200);
      });
      observer.observe(results, { attributeFilter: ["data-runs"] });
      observer.observe(document.querySelector("[role=tree]") as HTMLElement, {
        subtree: true,
        childList: true,
        characterData: true,
      });
    });
    return { done };
  });
  await page.keyboard.press(key);
  return watch.evaluate(({ done }) => done);
}

test("a lesson's statement, from key press to painted tree", async ({ playground, page }) => {
  const course: Course = JSON.parse(readFileSync(join(siteDirectory, "course.json"), "utf8"));
  const times: number[] = [];
  for (const { slug, title, starter } of course.chapters.flatMap(({ lessons }) => lessons)) {
    if (!starter?.includes(";")) continue;
    await page.goto(`./#/lesson/${slug}`);
    await expect(page).toHaveTitle(`${title} · hivelab`);
    await playground.ready();
    await playground.editor.focus();
    await page.waitForTimeout(500);
    do times.push(await timeKey(page, "Alt+Enter"));
    while (await page.locator(".next-statement").count());
  }
  console.log(`The first after loading: ${times[0]?.toFixed(1)} ms`);
  report("Key press to painted tree", times);
});

test("cancelling", async ({ playground, page }) => {
  await playground.open();
  await playground.run(digits);
  const times: number[] = [];
  for (const work of [
    `SELECT max(md5(CAST(n AS STRING))) FROM ${numbers(8)}`,
    `SELECT n % 99991, count(*) FROM ${numbers(8)} GROUP BY n % 99991`,
    `CREATE TABLE sorted AS SELECT md5(CAST(n AS STRING)) AS m FROM ${numbers(7)} ORDER BY m`,
  ]) {
    await playground.write(work);
    for (const wait of [0, 150, 300]) {
      await page.keyboard.press("ControlOrMeta+Enter");
      await page.getByRole("progressbar").waitFor();
      await page.waitForTimeout(wait);
      times.push(await timeKey(page, "Escape"));
      await expect(playground.results).toContainText("cancelled");
    }
  }
  report("Escape to cancelled", times);
});

test("tasks of the main thread over 50 ms, on large data", async ({ playground, page }) => {
  await playground.open();
  await playground.run(digits);
  const tasks = await page.evaluateHandle(() => {
    const durations: number[] = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    return durations;
  });
  async function during(name: string, work: () => Promise<unknown>) {
    await work();
    await page.waitForTimeout(700);
    console.log(`${name}: ${(await tasks.evaluate((all) => all.splice(0))).join(", ") || "none"}`);
  }
  async function scroll(role: "tree" | "grid") {
    await page.getByRole(role).first().hover();
    for (let turn = 0; turn < 40; turn++) await page.mouse.wheel(0, turn < 20 ? 300 : 40_000);
  }
  await during("A result of 1,000,000 rows", () => playground.run(`SELECT n, n * 2, 'row' FROM ${numbers(6)};`));
  await during("Scrolling it", () => scroll("grid"));
  await during("An insert into 50,000 files", () => playground.run(manyFiles));
  await during("Filtering to all of them", async () => {
    await page.getByRole("searchbox", { name: "Filter paths" }).fill("_0");
    await playground.node("many/p=100/000001_0").waitFor();
  });
  await during("Scrolling them", () => scroll("tree"));
  await during("Their map", () => playground.showTab("Map").then(() => page.locator(".tile").first().waitFor()));
  await during("Zooming in", () => page.getByRole("button", { name: /^many:/ }).click());
  await during("The metastore", () => playground.showTab("Metastore"));
  await page.context().grantPermissions(["clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("SELECT d FROM digits;\n".repeat(10_000)));
  await playground.editor.press("ControlOrMeta+a");
  await during("Pasting 10,000 statements", () => page.keyboard.press("ControlOrMeta+v"));
  await during("Running them", () => playground.run());
});
