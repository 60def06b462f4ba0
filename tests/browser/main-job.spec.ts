import { expect, test } from "./support";

test("a load and static, dynamic and bucketed inserts make Hive's tree", async ({ playground, page, baseURL }) => {
  const foreign: string[] = [];
  page.context().on("request", (request) => {
    if (/^https?:/.test(request.url()) && !request.url().startsWith(baseURL ?? "")) foreign.push(request.url());
  });
  await playground.open();
  await playground.choose(/^Hive/, "Hive 2.3");
  await playground.createFile("/data/crew.csv", "1,Asha,Pune\n2,Bo,Oslo\n3,Chen,Pune\n4,Dara,Pune\n");

  await playground.run(`
    CREATE TABLE crew (id INT, name STRING, city STRING) ROW FORMAT DELIMITED FIELDS TERMINATED BY ',';
    LOAD DATA LOCAL INPATH '/data/crew.csv' INTO TABLE crew;`);
  await expect(playground.node("crew/crew.csv")).toContainText("4 rows");

  await playground.run(`
    CREATE TABLE by_city (id INT, name STRING) PARTITIONED BY (city STRING);
    INSERT INTO by_city PARTITION (city = 'Lima') VALUES (9, 'Inti');`);
  await expect.poll(() => playground.pathsIn("by_city")).toEqual(["city=Lima", "city=Lima/000000_0"]);

  await playground.run(`
    SET hive.exec.dynamic.partition.mode=nonstrict;
    INSERT INTO by_city PARTITION (city) SELECT id, name, city FROM crew;`);
  await expect(playground.node("by_city/city=Oslo/000000_0")).toContainText("1 row");
  await expect(playground.node("by_city/city=Pune/000000_0")).toContainText("3 rows");

  await playground.run(`
    CREATE TABLE by_id (id INT, name STRING) CLUSTERED BY (id) INTO 3 BUCKETS;
    INSERT INTO by_id SELECT id, name FROM crew;`);
  await expect.poll(() => playground.pathsIn("by_id")).toEqual(["000000_0", "000001_0", "000002_0"]);
  await playground.node("by_id/000001_0").click();
  // Hive 2 hashes an INT to itself, so bucket 1 of 3 holds 1 and 4.
  await expect
    .poll(async () => (await playground.cells("File contents")).map((row) => row[2]).sort())
    .toEqual(["1", "4"]);

  await playground.run("SELECT city, count(*) FROM by_city GROUP BY city ORDER BY city;");
  expect(await playground.cells()).toEqual([
    ["Lima", "1"],
    ["Oslo", "1"],
    ["Pune", "3"],
  ]);
  expect(foreign).toEqual([]);
});

test("the first visit is readable before the engine arrives, and Run waits for it", async ({ playground, page }) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.context().route("**/hivelab.wasm*", (route) => released.then(() => route.continue()));
  await page.goto("./");
  await expect(page.getByRole("region", { name: "Lesson" }).getByRole("heading").first()).toBeVisible();
  await expect(playground.editor).toContainText(";");
  await expect(page.getByText("Starting the engine…").first()).toBeVisible();
  await playground.running(async () => {
    await playground.runButton.click();
    release();
  });
  await expect(playground.results.locator(".outcome")).toBeVisible();
});

test("an engine that cannot be downloaded is reported", async ({ page }) => {
  await page.context().route("**/hivelab.wasm*", (route) => route.fulfill({ status: 404 }));
  await page.goto("./#/playground");
  await expect(page.locator(".results")).toContainText("engine");
  await expect(page.getByRole("button", { name: "Reload" }).first()).toBeVisible();
});

test("the playground's own script runs with no warning", async ({ playground }) => {
  await playground.open();
  await playground.run();
  await expect(playground.node("staff")).toContainText("6 rows");
  await expect(playground.results.locator(".callout.tone-warning")).toHaveCount(0);
});

test("a look at a lesson leaves the playground as it was", async ({ playground, page }) => {
  await playground.open();
  await playground.run();
  await page.getByRole("link", { name: "Lessons" }).click();
  await expect(page.getByRole("region", { name: "Lesson" })).toBeVisible();
  await expect(playground.node("staff/city=Oslo")).toBeHidden();
  await page.goBack();
  await expect(playground.node("staff/city=Oslo")).toBeVisible();
  await expect(playground.timeline.getByRole("button", { name: "Undo" })).toBeEnabled();
});
