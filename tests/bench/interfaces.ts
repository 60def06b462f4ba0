// The same scripts through the page, the element, the module and the command, small and large.
import type { Page } from "@playwright/test";
import type * as Module from "../../site/src/engine";
import { command, execute } from "../browser/support/command";
import { Playground } from "../browser/support/playground";
import { digits, numbers } from "../browser/support/scripts";
import { expectSameRows, type Rows, time } from "./page/contender";
import { count, milliseconds, Table } from "./report";
import type { Run } from "./run";
import { timeKey } from "./screen";

const source = (power: number) => `${digits}
CREATE TABLE sales AS SELECT n AS id, n * 7 % 1000 AS store, concat('d', n % 20) AS day FROM ${numbers(power)};`;
const columns = "(id BIGINT, store BIGINT, day STRING)";
const stored = (format: string) => `CREATE TABLE t STORED AS ${format} AS SELECT * FROM sales;`;
const joined = "SELECT count(*), sum(a.id) FROM t a JOIN t b ON a.id = b.id";

/** Each follows `source`. One that has no query of its own is followed by a count and a sum of `t`. */
const features = {
  rows: "CREATE VIEW t AS SELECT * FROM sales;",
  shuffle: `SET hive.auto.convert.join=false; CREATE VIEW t AS SELECT * FROM sales; ${joined}`,
  buckets: `CREATE TABLE t ${columns} CLUSTERED BY (id) SORTED BY (id) INTO 8 BUCKETS;
    INSERT INTO t SELECT * FROM sales; ${joined}`,
  tasks: `SET hive.exec.dynamic.partition.mode=nonstrict; SET hive.execution.engine=mr;
    SET mapreduce.input.fileinputformat.split.maxsize=200000;
    CREATE TABLE t (id BIGINT) PARTITIONED BY (day STRING); INSERT INTO t PARTITION (day) SELECT id, day FROM sales;`,
  transactions: `SET hive.support.concurrency=true; SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
    ${stored("ORC TBLPROPERTIES ('transactional'='true')")}
    UPDATE t SET store = 0 WHERE id % 100 = 0; DELETE FROM t WHERE id % 100 = 1; ALTER TABLE t COMPACT 'major';`,
  skew: `CREATE TABLE t ${columns} SKEWED BY (day) ON ('d1', 'd2') STORED AS DIRECTORIES; INSERT INTO t SELECT * FROM sales;`,
  avro: stored("AVRO"),
  sequencefile: stored("SEQUENCEFILE"),
  rcfile: stored("RCFILE"),
  export: "EXPORT TABLE sales TO '/tmp/out'; IMPORT TABLE t FROM '/tmp/out';",
  shell: `
hdfs dfs -mkdir -p /in
hdfs dfs -cp /user/hive/warehouse/sales/* /in
CREATE EXTERNAL TABLE t ${columns} LOCATION '/in';`,
  fix: `CREATE TABLE t (id BIGINT) PARTITIONED BY (day STRING);
    INSERT INTO t PARTITION (day) SELECT id, day FROM sales; SELECT 'not reached'`,
};

/** What a script took at first and when run again, and its last rows. A script that is refused has none. */
interface Timed {
  times: number[];
  rows: Rows;
}

async function throughPage(page: Page, script: string): Promise<Timed> {
  const playground = new Playground(page);
  await playground.ready();
  await playground.write(script);
  await page.waitForTimeout(400); // the editor's own questions about the new text
  const times = [await timeKey(page, "ControlOrMeta+Enter"), await timeKey(page, "ControlOrMeta+Enter")];
  return { times, rows: await playground.cells() };
}

async function throughElement(page: Page, script: string): Promise<Timed> {
  await page.addScriptTag({ url: "site/embed.js" });
  return page.evaluate(async (text) => {
    document.body.innerHTML = "<hive-lab><pre>SELECT 1</pre></hive-lab>".repeat(2);
    type Block = { run(script?: string): Promise<Module.Result[]> };
    const [starter, block] = [...document.querySelectorAll("hive-lab")] as unknown as [Block, Block];
    await starter.run();
    const timed: Timed = { times: [], rows: [] };
    while (timed.times.length < 2) {
      const start = performance.now();
      timed.rows = (await block.run(text)).at(-1)?.rows ?? [];
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      timed.times.push(performance.now() - start);
    }
    return timed;
  }, script);
}

function throughModule(page: Page, script: string): Promise<Timed> {
  return page.evaluate(async (text) => {
    const { open }: typeof Module = await import(new URL("site/hivelab.js", location.href).href);
    const lab = await open();
    await lab.run("SELECT 1");
    const timed: Timed = { times: [], rows: [] };
    while (timed.times.length < 2) {
      const start = performance.now();
      timed.rows = (await lab.call("run", { script: text, rerun: "always" })).results.at(-1)?.rows ?? [];
      timed.times.push(performance.now() - start);
    }
    return timed;
  }, script);
}

async function throughCommand(script: string): Promise<Timed> {
  let printed = "";
  const taken = await time(async () => {
    printed = await execute(command, ["run", "--json", "-e", script]).catch((error: Error) => error.message);
  });
  const last: Module.Result = JSON.parse(printed.trim().split("\n").at(-1) ?? "");
  return { times: [taken], rows: last.rows ?? [] };
}

export async function runInterfaces({ stage, wants, full, failed }: Run): Promise<void> {
  const table = new Table(["Script", "Rows", "Page", "Element", "Module", "Command"]);
  for (const [name, feature] of Object.entries(features)) {
    for (const power of [3, 6].filter((each) => full && wants(`interface/${name}/${10 ** each}`))) {
      const script = `${source(power)}\n${feature}${feature.endsWith(";") ? "\nSELECT count(*), sum(id) FROM t" : ""}`;
      const work = [name, count(10 ** power)];
      try {
        const all = [
          await stage.visit((page) => throughPage(page, script), "site/#/playground"),
          await stage.visit((page) => throughElement(page, script)),
          await stage.visit((page) => throughModule(page, script)),
          await throughCommand(script),
        ];
        for (const { rows } of all) {
          if (name !== "fix") expectSameRows(rows, all[0]?.rows, `${name} through each interface`);
          else if (rows.length > 0) throw new Error("The insert was not refused, so no fix was tried.");
        }
        table.add(...work, ...all.map(({ times }) => times.map(milliseconds).join(", ")));
      } catch (error) {
        failed(table, work, error as Error);
      }
    }
  }
}
