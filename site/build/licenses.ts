// The licences of everything that is linked into the command or bundled into the site.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { wasmTarget } from "./engine";
import { goRoot, root, run, siteRoot } from "./project";

interface LockedPackage {
  version?: string;
  dev?: boolean;
  optional?: boolean;
  devOptional?: boolean;
}

export async function licenses(): Promise<string> {
  const parts = new Map([["hivelab", root], ["Go", await goRoot()], ...(await goModules()), ...(await npmPackages())]);
  const sections = await Promise.all([...parts].map(async ([name, directory]) => section(name, directory)));
  return sections.join("\n\n");
}

async function goModules(): Promise<[string, string][]> {
  const format = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}";
  const lists = await Promise.all([
    run("go", ["list", "-e", "-deps", "-f", format, "./cmd/hivelab"]),
    run("go", ["list", "-e", "-deps", "-f", format, "./cmd/hivelab"], { GOOS: "windows" }),
    run("go", ["list", "-e", "-deps", "-f", format, "./wasm/..."], wasmTarget),
  ]);
  const lines = lists.join("\n").split("\n").filter(Boolean).sort();
  return lines.map((line) => line.split("\t") as [string, string]);
}

async function npmPackages(): Promise<[string, string][]> {
  const lock: { packages: Record<string, LockedPackage> } = JSON.parse(
    await readFile(join(siteRoot, "package-lock.json"), "utf8"),
  );
  return Object.entries(lock.packages)
    .filter(([path, { dev, optional, devOptional }]) => path && !dev && !optional && !devOptional)
    .map(([path, { version }]) => [`${path.split("node_modules/").at(-1)} ${version}`, join(siteRoot, path)]);
}

async function section(name: string, directory: string): Promise<string> {
  const entries = await readdir(directory, { withFileTypes: true });
  const notices = entries.filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name));
  if (notices.length === 0) throw new Error(`${name} has no licence file in ${directory}.`);
  const texts = await Promise.all(notices.map((notice) => readFile(join(directory, notice.name), "utf8")));
  return [name, "=".repeat(name.length), "", ...texts.map((text) => text.trim())].join("\n");
}
