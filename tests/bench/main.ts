// make bench. docs/performance.md describes the method and the flags.
import { readFileSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { runChores, runGrowth, runMemory } from "./alone";
import { runInterfaces } from "./interfaces";
import { runRaces } from "./races";
import { publish, Table } from "./report";
import type { Run } from "./run";
import { runCancel, runKeypress, runLongTasks } from "./screen";
import { duckdbDirectory, openStage } from "./stage";
import { runDownload, runFirstVisit, runStart } from "./starting";
import { runStorage } from "./storage";
import { runTpc } from "./tpc";

async function main(): Promise<void> {
  const { values: flags } = parseArgs({
    options: {
      only: { type: "string" },
      full: { type: "boolean" },
      alone: { type: "boolean" },
      profile: { type: "boolean" },
    },
  });
  const only = new RegExp(flags.only ?? "");
  const stage = await openStage(Boolean(flags.profile));
  const run: Run = {
    stage,
    goals: [],
    full: Boolean(flags.full || flags.only),
    alone: Boolean(flags.alone || flags.profile),
    wants: (id) => only.test(id),
    failed(table, cells, error) {
      table.add(...cells, `failed: ${error.message.replace(/^page.evaluate: (Error: )?/, "").split("\n")[0]}`);
      process.exitCode = 1;
    },
  };
  try {
    await runStart(run);
    runDownload(run);
    await runFirstVisit(run);
    for (const part of [runRaces, runTpc, runStorage, runGrowth, runChores, runInterfaces]) await part(run);
    await runMemory(run);
    await runKeypress(run);
    await runLongTasks(run);
    await runCancel(run);
    const goals = new Table(["Work", "Goal", "Measured", "Met"], 4);
    for (const [work, goal, measured, met] of run.goals) goals.add(work, goal, measured, met ? "yes" : "**no**");
    if (!flags.only && !run.alone) await publish(goals, conditions(stage.browser.version(), run.full));
  } finally {
    await stage.close();
  }
}

function conditions(chromium: string, full: boolean): string {
  const duckdb: { version: string } = JSON.parse(readFileSync(join(duckdbDirectory, "../package.json"), "utf8"));
  const machine = `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}`;
  return `\`make bench${full ? " FULL=1" : ""}\` on ${machine}; headless Chromium ${chromium}; DuckDB-Wasm ${duckdb.version}.`;
}

void main();
