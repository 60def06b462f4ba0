// hivelab alone: how its costs grow, and the paths that nobody tunes.
import { expectSameRows, time } from "./contender";
import { type Columns, columnsOf, type Dataset, lines } from "./data";
import { createCopy, Hivelab, insertCopy, settings } from "./hivelab";
import { salesOf, using } from "./race";

/** Sets up, untimed, and returns the work to time. */
type Scenario = (engine: Hivelab) => Promise<() => Promise<unknown>>;

const million: Dataset = { shape: "narrow", rows: 1_000_000 };

async function addSales(engine: Hivelab, dataset = million): Promise<() => Promise<unknown>> {
  await engine.addTable("sales", columnsOf(dataset), salesOf(dataset));
  await engine.query(settings + createCopy(columnsOf(dataset), { partitionBy: "day" }));
  return () => engine.query(insertCopy(columnsOf(dataset), { partitionBy: "day" }, 0));
}

async function addKeys(engine: Hivelab, count: number): Promise<void> {
  const columns: Columns = [
    ["id", "INT"],
    ["label", "STRING"],
  ];
  await engine.addTable(
    "numbers",
    columns,
    lines(count, (row) => `${row},item${row}`),
  );
  await engine.query(settings);
}

async function partitions(engine: Hivelab, count: number): Promise<() => Promise<unknown>> {
  await addKeys(engine, count);
  await engine.query("CREATE TABLE many (label STRING) PARTITIONED BY (id INT)");
  return () => engine.query("INSERT OVERWRITE TABLE many PARTITION (id) SELECT label, id FROM numbers");
}

/** Inserts and queries by turns, over so many partitions. */
async function statements(engine: Hivelab, count: number, partitions: number): Promise<() => Promise<unknown>> {
  await engine.query("CREATE TABLE log (n INT) PARTITIONED BY (part INT)");
  const statement = (n: number) =>
    n % 2
      ? `SELECT sum(n) FROM log WHERE part = ${(n >> 1) % partitions};`
      : `INSERT OVERWRITE TABLE log PARTITION (part = ${(n >> 1) % partitions}) VALUES (${n});`;
  const script = Array.from({ length: count }, (_, n) => statement(n)).join("\n");
  return async () => expectSameRows(await engine.query(script), [[count - 2]], "the last statement");
}

/** Does the first scenario's work as set-up for the second's. */
function after(first: Scenario, then: Scenario): Scenario {
  return async (engine) => {
    await (await first(engine))();
    return then(engine);
  };
}

const withCopy = (then: Scenario) => after(addSales, then);
const withPartitions = (then: Scenario) => after((engine) => partitions(engine, 50_000), then);

const restoring: Scenario = async ({ lab }) => {
  const saved = await lab.download("checkpoint", {});
  return () => lab.upload("resume", {}, saved);
};

export const chores = {
  "Add a 100 MB file": async ({ lab }) => {
    const file = new Blob([salesOf(million), salesOf(million), salesOf(million)]).slice(0, 100_000_000);
    return () => lab.put("/big.csv", file);
  },
  "Import a CSV file of 1,000,000 rows as a table": async (engine) => {
    const file = new Blob(["id,customer,city,quantity,price,store,day\n", salesOf(million)]);
    return async () => {
      await engine.lab.upload("importAdd", { path: "sales.csv" }, file);
      await engine.lab.call("importPlan", {});
      await engine.query((await engine.lab.call("importApply", {})).script);
    };
  },
  "Export a 1,000,000-row table and its copy as a zip": withCopy(
    async ({ lab }) =>
      () =>
        lab.download("bundleZip", {}),
  ),
  "Save a 1,000,000-row table and its copy": withCopy(
    async ({ lab }) =>
      () =>
        lab.download("checkpoint", {}),
  ),
  "Restore them": withCopy(restoring),
  "Save 50,000 partitions": withPartitions(
    async ({ lab }) =>
      () =>
        lab.download("checkpoint", {}),
  ),
  "Save one more statement beside them": withPartitions(async (engine) => {
    await engine.lab.download("checkpoint", {});
    await engine.query("INSERT INTO many PARTITION (id = '-1') VALUES ('late')");
    return () => engine.lab.download("checkpoint", {});
  }),
  "Restore 50,000 partitions": withPartitions(restoring),
  "Undo an insert into 50,000 partitions": withPartitions(async ({ lab }) => {
    const { step } = await lab.call("status", {});
    return () => lab.call("goto", { step: step - 1 });
  }),
  "`MSCK REPAIR` of 50,000 partitions": withPartitions(async (engine) => {
    await engine.query(
      "CREATE EXTERNAL TABLE found (label STRING) PARTITIONED BY (id INT) LOCATION '/user/hive/warehouse/many'",
    );
    return () => engine.query("MSCK REPAIR TABLE found");
  }),
  "`DROP TABLE` of 50,000 partitions": withPartitions(async (engine) => () => engine.query("DROP TABLE many")),
  "A page of the tree at 50,000 partitions": withPartitions(async ({ lab }) => {
    const expanded = { "/user/hive/warehouse/many": true };
    return () => lab.call("tree", { disk: "hdfs", expanded, offset: 25_000, limit: 100 });
  }),
  "Completion at 50,000 partitions": withPartitions(async ({ lab }) => {
    const script = "ALTER TABLE many DROP PARTITION (id = ";
    return () => lab.call("complete", { script, cursor: script.length });
  }),
  "The map of 50,000 partitions": withPartitions(
    async ({ lab }) =>
      () =>
        lab.call("map", {}),
  ),
  "The advisor on 1,000,000 rows, two layouts": async (engine) => {
    await addSales(engine);
    const layouts = [{ partitionBy: ["day"] }, { partitionBy: ["city"], bucketBy: ["customer"], buckets: 16 }];
    return () => engine.lab.call("advise", { table: "sales", layouts, queries: ["city = 'Lima'"] });
  },
  "A script of 10,000 statements over 100 partitions": (engine) => statements(engine, 10_000, 100),
  "A script of 10,000 statements that makes 5,000 partitions": (engine) => statements(engine, 10_000, 5000),
} satisfies Record<string, Scenario>;

export function chore(name: keyof typeof chores): Promise<number> {
  return using(Hivelab.start(), async (engine) => time(await chores[name](engine)));
}

/** Each is run at its size and at ten times that. */
export const dimensions = {
  rows: { size: 100_000, at: (engine, rows) => addSales(engine, { shape: "narrow", rows }) },
  partitions: { size: 5000, at: partitions },
  files: {
    size: 5000,
    async at(engine, count) {
      await addKeys(engine, count * 4);
      await engine.query(`CREATE TABLE many (id INT, label STRING) CLUSTERED BY (id) INTO ${count} BUCKETS`);
      return () => engine.query("INSERT OVERWRITE TABLE many SELECT * FROM numbers; SELECT max(label) FROM many");
    },
  },
  statements: { size: 1000, at: (engine, size) => statements(engine, size, 100) },
} satisfies Record<string, { size: number; at(engine: Hivelab, size: number): ReturnType<Scenario> }>;

/** Leaves its engine running, so that the driver can read the worker's memory. */
export async function growth(name: keyof typeof dimensions, factor: number): Promise<number> {
  const engine = await Hivelab.start();
  return time(await dimensions[name].at(engine, dimensions[name].size * factor));
}

/** As `growth`; it answers with the size of the input. */
export async function holdInsert(): Promise<number> {
  await growth("rows", 10);
  return salesOf(million).length;
}
