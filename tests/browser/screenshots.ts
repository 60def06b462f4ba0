// Retakes the pictures in docs/images: make screenshots
import { join } from "node:path";
import type { Locator, Page } from "@playwright/test";
import { expect, type Playground, repositoryRoot, test, warehouse } from "./support";
import { digits, numbers, rawStaff } from "./support/scripts";

test.use({ contextOptions: { reducedMotion: "reduce" }, deviceScaleFactor: 1.5 });

async function take(subject: Page | Locator, name: string): Promise<void> {
  const page = "mouse" in subject ? subject : subject.page();
  await page.mouse.move(0, 0);
  await expect(page.locator(".spinner, .toast")).toHaveCount(0);
  // The editor colours key columns a moment after a run.
  await page.waitForTimeout(400);
  await subject.screenshot({ path: join(repositoryRoot, "docs/images", `${name}.png`) });
}

const warehousePane = (page: Page) => page.getByRole("region", { name: "Files and tables" });

const overwrite = `CREATE TABLE staff (id INT, name STRING)
PARTITIONED BY (city STRING)
CLUSTERED BY (id) INTO 2 BUCKETS;

SET hive.exec.dynamic.partition.mode=nonstrict;

INSERT INTO staff PARTITION (city)
VALUES (98, 'Inti', 'Lima'), (99, 'Jon', 'Pune');

INSERT OVERWRITE TABLE staff PARTITION (city)
SELECT id, name, city FROM raw_staff;
`;

/** 10,000 orders, with one country far busier than the rest. */
const orders = `${digits}
CREATE TABLE orders (id INT, customer INT, amount INT) PARTITIONED BY (country STRING) CLUSTERED BY (customer) INTO 6 BUCKETS;
SET hive.exec.dynamic.partition.mode=nonstrict;
INSERT INTO orders PARTITION (country)
SELECT n, IF(n % 7 < 2, 1, n % 397), n * 37 % 500,
  CASE WHEN n % 20 < 10 THEN 'IN' WHEN n % 20 < 14 THEN 'NO' WHEN n % 20 < 17 THEN 'PE' WHEN n % 20 < 19 THEN 'KE' ELSE 'NZ' END
FROM ${numbers(4)};
DROP TABLE digits;`;

async function fillStaff(playground: Playground): Promise<void> {
  await playground.open();
  await playground.run(rawStaff);
  await playground.run(overwrite);
}

test("the playground", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1440, height: 940 });
  await fillStaff(playground);
  await page.getByRole("row", { name: /Dara/ }).click();
  await take(page, "playground");
});

test("a query", async ({ playground, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await page.setViewportSize({ width: 1280, height: 760 });
  await playground.open();
  await playground.run(orders);
  await playground.run(
    "SELECT customer, sum(amount) AS total\nFROM orders\nWHERE country = 'PE'\nGROUP BY customer\nORDER BY total DESC\nLIMIT 3;",
  );
  await take(page, "reads");
});

test("bytes beside rows", async ({ playground, page }) => {
  await playground.open();
  await playground.createFile("/data/pay.csv", "id,name,pay\n1,Asha,5200\n2,Bo,n/a\n3,Chen\n4,Dara,4800,extra\n");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await playground.run(`CREATE TABLE pay (id INT, name STRING, pay INT) PARTITIONED BY (yr INT)
    ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' TBLPROPERTIES ('skip.header.line.count' = '1');
    LOAD DATA LOCAL INPATH '/data/pay.csv' INTO TABLE pay PARTITION (yr = 2024);`);
  await playground.node("pay/yr=2024/pay.csv").click();
  await page.getByRole("row", { name: /n\/a/ }).click();
  await take(playground.inspector, "bytes");
});

test("the metastore", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1440, height: 720 });
  await fillStaff(playground);
  await playground.run(`dfs -mkdir ${warehouse}/staff/city=Rome;`);
  await playground.showTab("Metastore");
  await take(warehousePane(page), "metastore");
});

test("the map and the advisor", async ({ playground, page }) => {
  await page.setViewportSize({ width: 1440, height: 800 });
  await playground.open();
  await playground.run(orders);
  await playground.showTab("Map");
  await page.getByRole("button", { name: /^orders:/ }).click();
  await take(warehousePane(page), "map");

  await page.setViewportSize({ width: 1440, height: 900 });
  await playground.choose("Tools", "Layout advisor");
  await playground.dialog.getByRole("combobox", { name: "Add a partition key" }).last().selectOption("customer");
  await playground.dialog.getByRole("spinbutton", { name: "Its rows stand for" }).fill("20");
  await playground.dialog.getByRole("textbox", { name: /^Queries/ }).fill("country = 'PE'");
  await expect(page.locator(".advised-query")).toHaveCount(2);
  await take(playground.dialog, "advisor");
});

test("two versions", async ({ playground }) => {
  await playground.open();
  await playground.choose("Tools", "Compare versions");
  await playground.dialog
    .getByRole("group", { name: "Second version" })
    .getByRole("button", { name: "Hive 4" })
    .click();
  await take(playground.dialog, "compare");
});
