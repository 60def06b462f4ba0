import type { Locator } from "@playwright/test";
import { expect, test } from "./support";
import { digits, manyFiles, numbers } from "./support/scripts";

/** A screenful and its margins. */
const mostDrawnRows = 80;

function scrollToShare(list: Locator, share: number): Promise<void> {
  return list.evaluate((element, to) => element.scrollTo(0, (element.scrollHeight - element.clientHeight) * to), share);
}

test.beforeEach(({ playground }) => playground.open());

test("a grid of 1,000,000 rows draws a screenful, and reaches every row", async ({ playground, page }) => {
  await playground.run(`${digits} SELECT n FROM ${numbers(6)} ORDER BY n;`);
  const grid = page.getByRole("grid", { name: "Result" });
  await expect(grid).toHaveAttribute("aria-rowcount", "1000001");

  await scrollToShare(grid, 0.5);
  await expect.poll(async () => Math.round(Number((await playground.cells())[0]?.[1]) / 1000)).toBe(500);
  expect(await grid.getByRole("row").count()).toBeLessThan(mostDrawnRows);

  await grid.press("End");
  await expect(grid.locator("[data-active]")).toHaveText("1,000,000999999");
  await expect(grid.locator("[data-active]")).toBeInViewport({ ratio: 0.9 });
  await grid.press("ArrowUp");
  await expect(grid.locator("[data-active]")).toHaveText("999,999999998");
});

test("a grid of 500 columns draws only those in view", async ({ playground, page }) => {
  const columns = Array.from({ length: 500 }, (_, index) => `d + ${index} AS c${index}`);
  await playground.run(`${digits} SELECT ${columns.join(", ")} FROM digits;`);
  const grid = page.getByRole("grid", { name: "Result" });
  expect(await grid.getByRole("columnheader").count()).toBeLessThan(60);
  await grid.evaluate((element) => element.scrollTo(element.scrollWidth, 0));
  await expect(grid.getByRole("columnheader", { name: "c499" })).toBeInViewport();
  await expect(grid.getByRole("row").nth(1).getByRole("gridcell").last()).toHaveText("499");
});

test("any statement of a long script shows its rows", async ({ playground, page }) => {
  await playground.run(Array.from({ length: 300 }, (_, index) => `SELECT 'row ${index + 1}';`).join("\n"));
  await page.getByRole("button", { name: "Previous statement" }).click();
  await expect.poll(() => playground.cells()).toEqual([["row 299"]]);
});

test("a tree of 50,000 files draws a screenful, and finds any of them", async ({ playground, page }) => {
  await playground.run(digits + manyFiles);
  await expect(playground.node("many")).toContainText("100,000 rows");

  const filter = page.getByRole("searchbox", { name: "Filter paths" });
  await filter.fill("_0");
  await playground.tree.press("Home");
  await expect.poll(() => playground.tree.evaluate((tree) => tree.scrollHeight)).toBeGreaterThan(50_000 * 20);
  await scrollToShare(playground.tree, 1);
  await expect(playground.node("many/p=199/000499_0")).toBeInViewport();
  expect(await playground.tree.getByRole("treeitem").count()).toBeLessThan(mostDrawnRows);

  await filter.fill("p=150/000123");
  await expect.poll(() => playground.pathsIn("many")).toEqual(["p=150", "p=150/000123_0"]);
});
