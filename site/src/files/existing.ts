import { useEffect, useState } from "preact/hooks";
import type { Disk } from "../protocol";
import type { LabStore } from "../store";

const mostChecked = 50;

/** Those of the paths that are taken, so that nobody replaces a file unawares. */
export function useExisting(lab: LabStore, disk: Disk, paths: string[]): string[] {
  const [existing, setExisting] = useState<string[]>([]);
  useEffect(() => {
    let wanted = true;
    const check = (path: string) =>
      lab.call("file", { disk, path, limit: 1 }).then(
        () => [path],
        () => [],
      );
    void Promise.all(paths.slice(0, mostChecked).map(check)).then((found) => wanted && setExisting(found.flat()));
    return () => {
      wanted = false;
    };
  }, [disk, paths.join("\n")]);
  return existing;
}
