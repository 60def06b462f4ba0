import type { HiveVersion } from "../protocol";

export const hiveVersions: HiveVersion[] = ["2.3", "3.1", "4"];
