import { availableParallelism } from "node:os";
import { defineConfig } from "@playwright/test";
import { launchOptions } from "./support/chromium";

export default defineConfig({
  outputDir: process.env.HIVELAB_TEST_OUTPUT ?? "../../test-results",
  fullyParallel: true,
  // A test waits on its browser for much of its time, so even two cores have room for two.
  workers: Math.max(2, availableParallelism() >> 1),
  forbidOnly: Boolean(process.env.CI),
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: launchOptions(),
    contextOptions: { reducedMotion: "reduce" },
    // A spec about offline use allows them again.
    serviceWorkers: "block",
    actionTimeout: 20_000,
    screenshot: "only-on-failure",
  },
  projects: [
    { name: "chromium", testMatch: "*.spec.ts" },
    { name: "screenshots", testMatch: "screenshots.ts" },
  ],
});
