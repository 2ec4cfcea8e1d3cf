// The files of a drop, with those in its folders.

import type { NamedFile } from "./collect";

type Handle =
  FileSystemFileHandle | (FileSystemDirectoryHandle & { values(): AsyncIterable<Handle> });
type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<Handle> };

const isVisible = ({ name }: { name: string }) => !name.startsWith(".");

/** Call this while the drop event lasts: its items are gone afterwards. */
export async function droppedFiles(transfer: DataTransfer): Promise<NamedFile[]> {
  const found = [...transfer.items].map((item: Item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return Promise.resolve(file ? [{ name: file.name, file }] : []);
    // Chromium refuses to read entries for a page on file://, and only Chromium has handles.
    return (
      item.getAsFileSystemHandle?.().then((handle) => underHandle(handle)) ?? underEntry(entry)
    );
  });
  return (await Promise.all(found)).flat();
}

async function underHandle(handle: Handle, folder = ""): Promise<NamedFile[]> {
  const name = folder + handle.name;
  if (handle.kind === "file") return [{ name, file: await handle.getFile() }];
  const files: Promise<NamedFile[]>[] = [];
  for await (const child of handle.values()) {
    if (isVisible(child)) files.push(underHandle(child, `${name}/`));
  }
  return (await Promise.all(files)).flat();
}

async function underEntry(entry: FileSystemEntry): Promise<NamedFile[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
    return [{ name: entry.fullPath.slice(1), file }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const files: NamedFile[][] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) return files.flat();
    files.push(...(await Promise.all(batch.filter(isVisible).map(underEntry))));
  }
}
