// Files from the user's computer, picked or dropped.

/** A file's name, after its path within the folder that brought it. */
export const pathOf = (file: File) => file.webkitRelativePath || file.name;

export function pickFiles(
  onPicked: (files: File[]) => void,
  options?: { accept?: string; multiple?: boolean; webkitdirectory?: boolean },
): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true }, options);
  input.onchange = () => input.files?.length && onPicked([...input.files]);
  input.click();
}

export async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const found = [...items].map((item) => {
    const entry = item.webkitGetAsEntry();
    return entry?.isDirectory ? filesUnder(entry) : (item.getAsFile() ?? []);
  });
  return (await Promise.all(found)).flat();
}

async function filesUnder(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    // As the folder picker would have named it.
    return [Object.defineProperty(file, "webkitRelativePath", { value: entry.fullPath.slice(1) })];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: File[][] = [];
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return files.flat();
    files.push(...(await Promise.all(entries.map(filesUnder))));
  }
}
