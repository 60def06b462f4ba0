import { expect, type Page } from "@playwright/test";
import { Playground } from "./playground";

/** Waits until the last change is stored. Opening the dialog takes any checkpoint that is due. */
export async function saved(page: Page): Promise<void> {
  await page.getByRole("button", { name: "Saved work" }).click();
  await expect(page.getByRole("dialog").getByText("open now")).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Saved work" })).toHaveAttribute("data-state", "saved");
}

/** Opens an address in another tab of the same browser. */
export async function anotherTab(beside: Page, address = beside.url()): Promise<Playground> {
  const tab = new Playground(await beside.context().newPage());
  await tab.page.goto(address);
  await tab.ready();
  return tab;
}

/** Clicks a button that downloads, and gives the file's path. */
export async function downloaded(page: Page, button: string): Promise<string> {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: button }).click();
  return (await download).path();
}

export async function pickFile(page: Page, button: string, path: string): Promise<void> {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: button }).click();
  await (await chooser).setFiles(path);
}

/** The solution to the one task of the course's first lesson. */
export const firstSolution = `CREATE TABLE stations (id INT, name STRING, docks INT) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
LOAD DATA LOCAL INPATH '/data/*.csv' INTO TABLE stations;`;

export async function expectLessonDone(page: Page): Promise<void> {
  await expect(page.getByRole("region", { name: /Your turn/ }).getByText("Done", { exact: true })).toBeVisible();
}
