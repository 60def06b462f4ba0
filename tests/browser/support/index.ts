import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";
import { Playground } from "./playground";
import { type Server, serve, siteDirectory } from "./server";

export * from "./playground";
export * from "./server";
export { expect };

interface Fixtures {
  /** Not yet opened. */
  playground: Playground;
  /** Uncaught errors and breaches of the content security policy. Any left in it fails the test. */
  faults: string[];
}

export const test = base.extend<Fixtures, { site: Server }>({
  site: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await serve(siteDirectory);
      await use(server);
      await server.close();
    },
    { scope: "worker" },
  ],
  baseURL: ({ site }, use) => use(site.url),
  playground: ({ page }, use) => use(new Playground(page)),
  faults: [
    async ({ context }, use) => {
      const faults: string[] = [];
      context.on("weberror", (fault) => faults.push(String(fault.error().stack ?? fault.error())));
      context.on("console", (message) => {
        if (message.text().includes("Content Security Policy")) faults.push(message.text());
      });
      await use(faults);
      expect(faults).toEqual([]);
    },
    { auto: true },
  ],
});

/** Runs axe on the page as it is, in the light theme and in the dark. */
export async function expectAccessible(page: Page): Promise<void> {
  for (const colorScheme of ["dark", "light"] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id} at ${node.target}: ${node.failureSummary}`),
    );
    expect.soft(found, `axe, ${colorScheme}`).toEqual([]);
  }
}
