import type { Result } from "../protocol";
import type { LabStore } from "../store";

export async function downloadResult(_lab: LabStore, _result: Result): Promise<void> {}
