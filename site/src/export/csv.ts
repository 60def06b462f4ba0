import type { Result } from "../protocol";
import type { LabStore } from "../store";
import { download } from "../ui";

export async function downloadResult(lab: LabStore, result: Result): Promise<void> {
  download("result.csv", await (await lab.lab).download("resultCsv", { result: result.id }));
}
