import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** $CHROMIUM, or the system's Chromium. Undefined leaves it to Playwright's own, which `make test-browser` downloads. */
export function chromiumPath(): string | undefined {
  const directories = process.env.PATH?.split(delimiter) ?? [];
  const candidates = ["chromium", "google-chrome"].flatMap((name) => directories.map((path) => join(path, name)));
  return process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
}

/** Without a graphics card, emulating one costs more than drawing in software. */
export function launchOptions() {
  return { executablePath: chromiumPath(), args: ["--disable-gpu"] };
}
