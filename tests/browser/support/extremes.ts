// A seeded generator of scripts that are very deep or very large. Each must be answered, or refused for a named limit.
import type * as Module from "../../../site/src/engine";

const list = (count: number, item: (n: number) => string, between = ",") =>
  Array.from({ length: count }, (_, n) => item(n)).join(between);
const wrap = (depth: number, before: string, core: string, after: string) =>
  before.repeat(depth) + core + after.repeat(depth);
const numbers = (count: number) => `(SELECT posexplode(split(space(${count - 1}), ' ')) AS (n, v))`;
const path = (depth: number) => "/a".repeat(depth);
const transactional = `SET hive.support.concurrency=true; SET hive.txn.manager=org.apache.hadoop.hive.ql.lockmgr.DbTxnManager;
  CREATE TABLE t (n INT, s STRING) STORED AS ORC TBLPROPERTIES ('transactional'='true');`;

/** Each clause computes `a` from the one before. */
function chained(clauses: number, expression: string, last = "SELECT a FROM $"): string {
  const rest = list(clauses, (n) => `c${n + 1} AS (SELECT ${expression} AS a FROM c${n})`);
  return `WITH c0 AS (SELECT n AS a FROM one), ${rest} ${last.replaceAll("$", `c${clauses}`)}`;
}

function views(count: number, expression: string): string {
  const rest = list(count, (n) => `CREATE VIEW v${n + 1} AS SELECT ${expression} AS a FROM v${n};`, "");
  return `CREATE VIEW v0 AS SELECT n AS a FROM one; ${rest} SELECT a FROM v${count} WHERE a IS NOT NULL`;
}

/** Gives a size up to a limit: often the limit itself or just below, where a fault is likeliest, and sometimes beyond. */
export type Size = (limit: number) => number;
export type Family = Record<string, (size: Size) => string>;

/** These strain the stack. */
export const deep: Family = {
  "a chain of operators": (size) => `SELECT n${"+1".repeat(size(995))} FROM one WHERE n${"+1".repeat(size(995))} > 0`,
  "a chain in a view, filtered": (size) =>
    `CREATE VIEW v AS SELECT n${"+1".repeat(size(990))} AS a FROM one; SELECT a FROM v WHERE a${"+1".repeat(size(990))} > 0`,
  "chains through WITH": (size) => chained(size(95), `a${"+1".repeat(size(900))}`, "SELECT a FROM $ WHERE a > 0"),
  "chains through views": (size) => views(size(30), `a${"*1".repeat(size(300))}`),
  "a chain on a partition column": (size) => `SELECT * FROM parts WHERE p${"+1".repeat(size(995))} > 0`,
  "a chain that is grouped and sorted on": (size) => {
    const key = `n${"+1".repeat(size(990))}`;
    return `SELECT ${key}, count(*) FROM one GROUP BY ${key} ORDER BY 1; EXPLAIN SELECT ${key} FROM one`;
  },
  "chains with casts between": (size) => `SELECT n${"+1.5||'1'".repeat(size(495))} FROM one`,
  brackets: (size) => `SELECT ${wrap(size(198), "(", "n", ")")}, ${wrap(size(198), "abs(", "n", ")")} FROM one`,
  CASE: (size) => `SELECT ${wrap(size(198), "CASE WHEN n = 1 THEN ", "n", " END")} FROM one`,
  "AND within OR": (size) => `SELECT * FROM parts WHERE ${wrap(size(99), "(p = 1 OR (n = 1 AND ", "p = 2", "))")}`,
  NOT: (size) => `SELECT n FROM one WHERE ${wrap(size(198), "NOT (", "n = 1", ")")}`,
  "subqueries in FROM": (size) => wrap(size(49), "SELECT n + 1 AS n FROM (", "SELECT n FROM one", ") t"),
  "subqueries with brackets": (size) =>
    wrap(size(49), "SELECT n FROM one WHERE ((n IN (", `SELECT n${"+0".repeat(size(700))} FROM one`, ")))"),
  "subqueries through WITH": (size) => {
    const inner = (n: number) => wrap(size(150), "(", `n${"+0".repeat(size(500))} IN (SELECT n FROM c${n})`, ")");
    const count = size(40);
    const rest = list(count, (n) => `c${n + 1} AS (SELECT n FROM one WHERE ${inner(n)})`);
    return `WITH c0 AS (SELECT n FROM one), ${rest} SELECT * FROM c${count}`;
  },
  joins: (size) => `SELECT count(*) FROM one t ${list(size(195), (n) => `JOIN one t${n} ON t${n}.n = t.n`, " ")}`,
  "subqueries side by side": (size) =>
    ["n IN (SELECT n FROM one)", "n NOT IN (SELECT 2)", "EXISTS (SELECT 1 FROM one o WHERE o.n = t.n)"]
      .map((test) => `SELECT count(*) FROM one t WHERE ${list(size(590), () => test, " AND ")}`)
      .join(";"),
  unions: (size) => list(size(995), () => "SELECT n FROM one", " UNION ALL "),
  intersections: (size) => list(size(195), () => "SELECT n FROM one", " INTERSECT "),
  "lateral views": (size) =>
    `SELECT n${"+1".repeat(size(400))} FROM one ${list(size(195), (n) => `LATERAL VIEW explode(array(n)) t${n} AS x${n}`, " ")}`,
  windows: (size) => `SELECT ${list(size(590), (n) => `rank() OVER (ORDER BY n + ${n})`)} FROM one`,
  "named windows": (size) => {
    const count = size(20_000);
    return `SELECT sum(n) OVER w${count} FROM one WINDOW w0 AS (ORDER BY n), ${list(count, (n) => `w${n + 1} AS (w${n})`)}`;
  },
  "types through WITH": (size) => chained(size(90), wrap(size(100), "array(", "a", ")")),
  "types that double": (size) => chained(size(60), "struct(a, a)"),
  "values that double": (size) => chained(size(60), "array(a, a)", "SELECT size(a) FROM $"),
  "a deep value, grouped, sorted and stored": (size) => {
    const value = wrap(size(198), "array(", "n", ")");
    return `SELECT DISTINCT ${value} AS a FROM one ORDER BY a; CREATE TABLE j STORED AS ORC AS SELECT ${value} AS a FROM one`;
  },
  "a deep Parquet column": (size) =>
    `CREATE TABLE t STORED AS PARQUET AS SELECT ${wrap(size(50), "array(", "1", ")")} AS a; SELECT a FROM t`,
  "deep JSON": (size) => `SELECT get_json_object('${wrap(size(100_000), "[", "1", "]")}', '$[0]')`,
  "a deep pattern": (size) => `SELECT 'a' RLIKE '${wrap(size(199), "(", "a", ")*")}'`,
  "braces within braces": (size) => `echo ${wrap(size(20_000), "{a,", "b", "}")}`,
  "a chain in a MERGE": (size) => {
    const chain = "+1".repeat(size(300));
    return `${transactional} INSERT INTO t VALUES (1, 'a'); MERGE INTO t USING one o ON o.n${chain} = t.n${chain}
      WHEN MATCHED THEN UPDATE SET s = o.n${chain}`;
  },
  "a deep directory": (size) => {
    const deepest = path(size(998));
    return `dfs -mkdir -p ${deepest}; dfs -cp /a /b; dfs -ls -R /b; dfs -chmod -R 700 /b; dfs -du /; dfs -rm -r /a`;
  },
  "directories moved beneath one another": (size) => {
    const deepest = path(size(990));
    return `dfs -mkdir -p ${deepest}; dfs -mkdir -p /b${deepest}; dfs -mv /b ${deepest}/c; dfs -rm -r /a`;
  },
};

const words = (count: number) =>
  `(SELECT repeat('word ', ${count}) AS t FROM one) d LATERAL VIEW explode(split(t, ' ')) e AS w`;
const longRows = (size: Size) =>
  `(SELECT n, repeat(concat(n, 'x'), ${size(200)}) AS t FROM ${numbers(size(1_000_000))} s) r`;
const stored = (layout: string) => (size: Size) =>
  `CREATE TABLE t (t STRING, w STRING) ${layout}; INSERT INTO t SELECT t, w FROM ${words(size(200_000))}`;

const doubledFile = (times: number) => `echo aaaaaaaaaaaaaaa > /a\n${"cat /a /a > /b && mv /b /a\n".repeat(times)}`;
const longVariable = `A=aaaaaaaa\n${"A=$A$A\n".repeat(20)}`;

/** These strain the memory. */
export const large: Family = {
  "a long row exploded into text": stored(""),
  "a long row exploded into ORC": stored("STORED AS ORC"),
  "a long row exploded into Parquet": stored("STORED AS PARQUET"),
  "a long row exploded into Avro": stored("STORED AS AVRO"),
  "a long row exploded into a SequenceFile": stored("STORED AS SEQUENCEFILE"),
  "a long row exploded into an RCFile": stored("STORED AS RCFILE"),
  "long rows that differ, in ORC and Parquet with no compression": (size) =>
    `CREATE TABLE o (t STRING) STORED AS ORC TBLPROPERTIES ('orc.compress'='NONE'); CREATE TABLE p (t STRING) STORED AS PARQUET;
     FROM ${longRows(size)} INSERT INTO o SELECT t INSERT INTO p SELECT t`,
  "a long row exploded into sorted buckets": stored("CLUSTERED BY (w) SORTED BY (t) INTO 4 BUCKETS"),
  "a long row exploded and collected": (size) => `SELECT size(collect_list(t)) FROM ${words(size(200_000))}`,
  "a long row exploded and shown": (size) => `SELECT t FROM ${words(size(200_000))}`,
  "a long row joined to many": (size) =>
    `CREATE TABLE t AS SELECT CASE WHEN s.n > 0 THEN t END AS t FROM (SELECT repeat('x', n * ${size(2_000_000)}) AS t FROM one) d, ${numbers(10_000)} s`,
  "a sort": (size) => `SELECT n, t FROM ${longRows(size)} ORDER BY t`,
  "a sort of many short rows": (size) =>
    `SELECT a.n * b.n AS m FROM ${numbers(size(10_000))} a, ${numbers(5000)} b ORDER BY m`,
  "a grouping": (size) => `SELECT count(*) FROM (SELECT t FROM ${longRows(size)} GROUP BY t) g`,
  "many distinct pairs": (size) =>
    `SELECT count(DISTINCT a.n * 7919, b.n) FROM ${numbers(size(10_000))} a, ${numbers(5000)} b`,
  "a window": (size) => `SELECT max(l) FROM (SELECT lag(t) OVER (ORDER BY t) AS l FROM ${longRows(size)}) w`,
  "many long results": (size) => `SELECT ${list(size(100), (n) => `length(repeat(n, ${30_000_000 + n}))`)} FROM one`,
  "many long arrays": (size) =>
    `SELECT ${list(size(20), (n) => `size(split(space(n + ${3_000_000 + n}), ' '))`)} FROM one`,
  "a long LIKE pattern": (size) => `SELECT 'a' LIKE repeat('%_', ${size(33_000_000)})`,
  "a long date pattern": (size) => `SELECT length(date_format('2020-01-01', repeat('d-', ${size(30_000_000)})))`,
  "a long JSON array": (size) => `SELECT get_json_object(concat('[', repeat('1,', ${size(20_000_000)}), '1]'), '$[0]')`,
  "a long set": (size) => `SELECT find_in_set('b', repeat(',', ${size(60_000_000)}))`,
  "a long text made a map": (size) => `SELECT size(str_to_map(repeat('a:1,', ${size(9_000_000)})))`,
  "many expressions": (size) => `SELECT ${list(size(30_000), (n) => `sum(n + ${n})`)} FROM ${numbers(4096)} s`,
  "copies of directories": (size) =>
    `dfs -mkdir -p /a/x; ${list(size(24), (n) => `dfs -cp /a /b; dfs -mv /b /a/d${n};`, "")}`,
  "a large directory copied and removed again and again": (size) =>
    `dfs -mkdir -p /a/x; ${list(16, (n) => `dfs -cp /a /b; dfs -mv /b /a/d${n};`, "")}
     ${"dfs -cp /a /b; dfs -rm -r /b;".repeat(size(10))}`,
  "a file that doubles": (size) =>
    `CREATE TABLE t AS SELECT repeat('x', 1000000) AS s; ${"INSERT INTO t SELECT * FROM t;".repeat(size(12))}`,
  "many large results": (size) => `SELECT n, repeat('x', 1000 + n % 2) FROM ${numbers(200_000)} s;`.repeat(size(8)),
  "a row too long to show": (size) => `SELECT ${list(size(5), (n) => `repeat(n, ${40_000_000 + n})`)} FROM one`,
  "a compaction of long rows": (size) =>
    `${transactional} ${`INSERT INTO t SELECT n, repeat('x', 1000000) FROM ${numbers(50)} s;`.repeat(size(8))}
     ALTER TABLE t COMPACT 'major'`,
  "many stages of many reducers": (size) =>
    `SET mapreduce.job.reduces=100000; ${list(size(300), () => "SELECT n FROM one GROUP BY n", " UNION ALL ")}`,
  "many jobs of many reducers": (size) =>
    `SET mapreduce.job.reduces=100000; ${"SELECT n FROM one GROUP BY n;".repeat(size(100))}`,
  "many keys in a skewed table": (size) =>
    `CREATE TABLE t (k STRING) SKEWED BY (k) ON ('a') STORED AS DIRECTORIES;
     INSERT OVERWRITE TABLE t SELECT a.n * 5000 + b.n FROM ${numbers(size(3000))} a, ${numbers(5000)} b`,
  "an export of many wide partitions": (size) =>
    `CREATE TABLE t (${list(size(2000), (n) => `c${n} INT`)}) PARTITIONED BY (p INT);
     ALTER TABLE t ADD ${list(size(2000), (n) => `PARTITION (p = ${n})`, " ")}; EXPORT TABLE t TO '/e'`,
  "a line that is one long array": (size) =>
    `printf aaaaaaaaaaaaaaaa > /a\n${"cat /a /a > /b && mv /b /a\n".repeat(size(21))}
     CREATE TABLE t (a ARRAY<STRING>) ROW FORMAT DELIMITED COLLECTION ITEMS TERMINATED BY 'a';
     LOAD DATA LOCAL INPATH '/a' INTO TABLE t; SELECT size(a) FROM t`,
  "a file that the shell doubles and prints": (size) => `${doubledFile(size(24))}cat /a /a | tail -n +2 | wc\ncat /a`,
  "many long variables": (size) => longVariable + list(size(300), (n) => `B${n}=x$A`, "\n"),
  "many long words of the shell": (size) => `${longVariable}echo ${"x$A ".repeat(size(300))} > /f`,
  "rows that the client prints": (size) =>
    `hive -e "SELECT a.n, b.n FROM ${numbers(size(3000))} a, ${numbers(3000)} b" > /f`,
  "made-up rows": (size) =>
    `CREATE TABLE t (id INT, name STRING, email STRING);\n!make-up --into t --rows ${size(15_000_000)};`,
  "a long list of values": (size) => `INSERT INTO one VALUES (1)${",(1)".repeat(size(3_900_000))}`,
  "a long condition": (size) =>
    `SELECT * FROM parts WHERE ${list(size(100_000), (n) => `(n = ${n} AND p = ${n})`, " OR ")}`,
};

/** Those that are tried without SEEDS. */
export const quick = [
  "a long row exploded into text",
  "a long row exploded and collected",
  "a sort",
  "many long results",
  "a long LIKE pattern",
  "a long date pattern",
  "an export of many wide partitions",
  "many stages of many reducers",
];

/** Seed 0 puts every size at its limit. */
export function sizes(seed: number): Size {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
  return (limit) => {
    const shares = [1, 1, 0.9 + random() / 10, random(), 1 + random()];
    return seed === 0 ? limit : Math.ceil(limit * (shares[Math.floor(random() * shares.length)] ?? 1));
  };
}

/** Runs in a page that has loaded hivelab.js. It returns what went wrong, or "". */
export async function survives(script: string): Promise<string> {
  const { hivelab } = globalThis as unknown as { hivelab: typeof Module };
  const lab = await hivelab.open();
  try {
    await lab.run(`CREATE TABLE one AS SELECT 1 AS n;
      CREATE TABLE parts (n INT) PARTITIONED BY (p INT); INSERT INTO parts PARTITION (p = 1) VALUES (1)`);
    const { error } = (await lab.run(script, { pageRows: 1 })).at(-1) ?? {};
    if (error && error.kind !== "limit") return `${error.kind}: ${error.message.slice(0, 300)}`;
    await lab.call("tree", { disk: "hdfs" });
    await lab.download("checkpoint", {});
    const answer = (await lab.run("SELECT n FROM one"))[0]?.rows?.[0]?.[0];
    return answer === "1" ? "" : `the lab then answered ${answer}`;
  } catch (stopped) {
    return String(stopped);
  } finally {
    lab.close();
  }
}

/** Each runs for seconds unless it is cancelled: in a call, in the second module, in the parser, and in the splitter. */
export const slow = [
  "SELECT repeat('a', 1000000) LIKE concat('%', repeat('a_', 50000), 'b%')",
  "SELECT repeat('a', 50000000) RLIKE '(a|aa)*b'",
  `SELECT 1${" OR 1 = 1".repeat(100_000)} FROM`,
  "SELECT 1;".repeat(190_000),
];

/** Runs in such a page too. It cancels a script at its first report of progress, and returns the kind of its last error. */
export async function cancelled(script: string): Promise<string | undefined> {
  const { hivelab } = globalThis as unknown as { hivelab: typeof Module };
  const [lab, stop] = [await hivelab.open(), new AbortController()];
  try {
    const results = await lab.run(script, { signal: stop.signal, onProgress: () => stop.abort() });
    const answer = (await lab.run("SELECT 1"))[0]?.rows?.[0]?.[0];
    return answer === "1" ? results.at(-1)?.error?.kind : `the lab then answered ${answer}`;
  } finally {
    lab.close();
  }
}
